"""Measures processor time and memory for each job at one size and at ten times that size.

Each runs in a process of its own, after a small run that pays for the imports. Memory is what the
job adds to the process's peak. Linux only.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # For `measure`.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # For this checkout's `webgal_py`.

from measure.games.folder import GameFolder
from measure.games.saving import library_of
from webgal_py import compose_character
from webgal_py.storage.store import Store
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save

Job = Callable[[], None]


def read_through(game: GameFolder, save_every: int = 0) -> None:
    """As the player does: with rollback and read marks, which are kept every hundred stops."""
    library = library_of(game.root)
    with closing(Store(library, print, Path(tempfile.mkdtemp(dir=game.root.parent)))) as store:
        play = Playthrough(Story(library, Start(), store.read_profile()))
        stops = 0
        while not play.go_on().halt.is_final:
            stops += 1
            if stops % 100 == 0:
                store.save_profile(play.story.profile)
            if save_every and stops % save_every == 0:
                save = Save((play.batch,), {})
                store.save(str(stops // save_every), save).result()
        store.save("continue", play.save()).result()
        store.load("continue")


def scenes(game: GameFolder, count: int) -> Job:
    for n in range(count):
        # In another case than on the disk, as in games written on Windows.
        onward = f"changeScene:PART{n + 1}.txt" * (n + 1 < count)
        game.write(f"scene/part{n}.txt", f"Ann:Scene {n}\nBob:Yes\n{onward}")
    game.scene("changeScene:part0.txt")
    return lambda: read_through(game)


def lines(game: GameFolder, count: int) -> Job:
    game.scene(*(f"Ann:This is line {n}." for n in range(count)))
    return lambda: read_through(game)


def variables(game: GameFolder, count: int) -> Job:
    game.scene(*(f"setVar:v{n}={n}+1\n:It is {{v{n}}}." for n in range(count)))
    return lambda: read_through(game)


def parts(game: GameFolder, count: int) -> Job:
    faces = {str(n): {"src": f"Face{n}.png"} for n in range(count)}
    game.doll(components={"body": {"src": "body.png"}, "face": faces}, presets={})
    face = (game.root / "figure/yuki/calm.png").read_bytes()
    for n in range(count):
        game.write(f"figure/yuki/face{n}.png", face)
    game.scene("character:yuki/body", *(f"character:yuki/+face.{n}" for n in range(count)))
    return lambda: read_through(game)


def layers(game: GameFolder, count: int) -> Job:
    hats = {f"p{n}": {"src": "hat.png", "x": n % 40, "y": n // 40} for n in range(count)}
    game.doll(components=hats, presets={"default": list(hats)})
    return lambda: compose_character(game.root, "yuki/default").close()


def saves(game: GameFolder, count: int) -> Job:
    game.scene(*(f"Ann:This is line {n}." for n in range(count)))
    return lambda: read_through(game, save_every=1)


JOBS = {
    job.__name__: (job, size)
    for job, size in (
        *((scenes, 200), (lines, 10_000), (variables, 2000)),
        *((parts, 300), (layers, 100), (saves, 200)),
    )
}


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(name: str, count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        build = JOBS[name][0]
        build(GameFolder(Path(folder) / "small"), 2)()
        before = peak_mib()
        job = build(GameFolder(Path(folder) / "game"), count)
        began = time.process_time()
        job()
        return time.process_time() - began, peak_mib() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of these: {', '.join(JOBS)}")
    parser.add_argument("--count", type=int, help="measure one job at only this size")
    flags = parser.parse_args()
    if flags.count:
        print(*measure(flags.names[0], flags.count))
        return
    for name in flags.names or JOBS:
        size = JOBS[name][1]
        commands = ([sys.executable, __file__, name, f"--count={n}"] for n in (size, 10 * size))
        small, large = (list(map(float, subprocess.check_output(c).split())) for c in commands)
        print(
            f"{name:10}{size:>7,} to {10 * size:<8,}"
            f"{small[0]:5.2f} to {large[0]:5.2f} s ({large[0] / small[0]:4.1f}x)  "
            f"{small[1]:5.1f} to {large[1]:5.1f} MiB",
            flush=True,
        )


if __name__ == "__main__":
    main()
