"""A long session, printing what the player holds. docs/dev/growth.md has the full run."""

import sys
import time

import pytest
from support.endless_story import holdings, play_on, write_round


@pytest.mark.skipif(sys.platform != "linux", reason="counts in /proc")
def test_a_long_session_has_no_fault(game, sit, pytestconfig):
    write_round(game)
    seat, tenth = sit(), pytestconfig.getoption("soak_stops") // 10
    cache = seat.ui.library.game.cache
    cache.budget = pytestconfig.getoption("soak_cache_mib") * 2**20 or cache.budget
    for done in range(1, 11):
        play_on(seat, tenth, frame_every=97)
        row = {
            "stops": done * tenth,
            "switches": int(seat.state.variables["n"]),
            "cpu_seconds": round(time.process_time()),
            "cache_mib": cache.used // 2**20,
            **holdings()._asdict(),
        }
        print("  ".join(f"{name} {value}" for name, value in row.items()), flush=True)
    assert seat.problems == []
