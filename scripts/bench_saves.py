"""Measures saving and loading, on a game that it builds. See docs/saves.md."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from webgal_py.project.game import open_game
from webgal_py.storage.store import Store
from webgal_py.story.library import Library
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save

RUNS, BACKLOG = 40, 200
CAST = {"ann": "left", "bo": "center", "cy": "right"}
TEMPLATE = {
    "Version": 1,
    "canvas": {"width": 100, "height": 200},
    "components": {"face": {"calm": {"src": "a.png"}, "sad": {"src": "a.png"}}},
}


def build(root: Path) -> Library:
    lines = [f"character:{name}/face.calm -{place} -next;" for name, place in CAST.items()]
    for number in range(3000):
        name, face = list(CAST)[number % 3], ("calm", "sad")[number % 2]
        if number % 5 == 0:
            lines.append(f'setTransform:{{"position":{{"x":{number}}}}} -target={name} -next;')
        if number % 4 == 0:
            lines.append(f"setVar:v{number % 100}={number};")
        lines.append(f"{name}:Line {number}, 一个发生在岁末最后一夜的故事。 -wear=face.{face};")
    files = {"scene/start.txt": "\n".join(lines)}
    for name in CAST:
        files |= {f"figure/{name}/figure.json": json.dumps(TEMPLATE), f"figure/{name}/a.png": ""}
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    return Library(open_game(root))


def measure(
    name: str, work: Callable[[int], object], rest: Callable[[], object] = lambda: None
) -> None:
    times = []
    for run in range(RUNS + 1):
        start = time.perf_counter()
        work(run)
        times.append((time.perf_counter() - start) * 1000)
        rest()
    print(f"| {name} | {min(times[1:]):.1f} | {statistics.median(times[1:]):.1f} |")


def main(folder: Path) -> None:
    library = build(folder / "game")
    batches = tuple(leg.batch for leg in walk(Story(library, Start()), Route(stop=2900)))
    with closing(Store(library, print, folder / "home")) as store:

        def save(first: int) -> None:
            backlog = batches[first : first + BACKLOG]
            store.save("1", Save(backlog, {}), lambda: bytes(30_000)).result()

        def read_a_line(run: int) -> None:
            profile.read["0"].add(f"new {run}")
            store.keep_profile(profile)

        print("| Measure | Least (ms) | Median (ms) |\n|---|---|---|")
        measure("Encode and write it", lambda run: save(run % 10 * BACKLOG))
        measure("The same, a line after the last save", save)
        measure("Read its card", lambda run: store.card("1").result())
        measure("Load it", lambda run: store.load("1"))
        profile = store.read_profile()
        profile.read = {str(n): {f"{n:05x}{m:05x}" for m in range(500)} for n in range(200)}
        name = "The frame thread's part in keeping 100,000 read marks of 200 scenes"
        measure(name, read_a_line, lambda: store.card("2").result())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
