"""A long session, printing what the player holds. docs/dev/growth.md has the full run."""

import sys
import time

import pytest
from support.endless_story import play_on, resource_usage, write_round

from webgal_py.ui.text.glyph_images import mask_of


@pytest.mark.skipif(sys.platform != "linux", reason="counts in /proc")
def test_a_long_session_has_no_fault(game, launch, pytestconfig):
    write_round(game)
    app, tenth = launch(), pytestconfig.getoption("soak_stops") // 10
    cache = app.ui.library.game.cache
    cache.budget = pytestconfig.getoption("soak_cache_mib") * 2**20 or cache.budget
    languages = set()
    for done in range(1, 11):
        languages |= play_on(app, tenth, frame_every=97)
        row = {
            "stops": done * tenth,
            "switches": int(app.state.variables["n"]),
            "cpu_seconds": round(time.process_time()),
            "cache_mib": cache.used // 2**20,
            "words": mask_of.cache_info().currsize,
            **resource_usage()._asdict(),
        }
        print("  ".join(f"{name} {value}" for name, value in row.items()), flush=True)
    assert (app.problems, languages) == ([], {"", "ja"})
