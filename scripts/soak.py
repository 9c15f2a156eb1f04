"""Plays 100,000 stops with 10,000 character switches offscreen, and counts what is held."""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from support.endless_story import holdings, play_on, write_round  # noqa: E402
from support.games import GameFolder  # noqa: E402
from support.whole_player import Seat  # noqa: E402

from webgal_py.app.platform.opengl import open_hidden  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stops", type=int, default=100_000)
    parser.add_argument("--frame-every", type=int, default=97, help="stops between drawn frames")
    parser.add_argument("--cache-mib", type=int, help="a smaller cache, which keeps overflowing")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(open_hidden()):
        write_round(game := GameFolder(Path(folder) / "game"))
        with closing(Seat(game.root, Path(folder) / "home")) as seat:
            cache = seat.ui.library.game.cache
            cache.budget = flags.cache_mib * 2**20 if flags.cache_mib else cache.budget
            for tenth in range(1, 11):
                play_on(seat, flags.stops // 10, flags.frame_every)
                row = {
                    "stops": tenth * (flags.stops // 10),
                    "switches": int(seat.state.variables["n"]),
                    "cpu_seconds": round(time.process_time()),
                    "cache_mib": cache.used // 2**20,
                    **holdings()._asdict(),
                }
                print("  ".join(f"{name} {value}" for name, value in row.items()), flush=True)
            sys.exit("\n".join(map(str, seat.problems)) or None)


if __name__ == "__main__":
    main()
