"""Writes and reads saves with a busy backlog, on a game that it builds."""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from measure.benchmark import Samples
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.workload import write
from webgal_py.project.game import open_game
from webgal_py.storage.store import Store
from webgal_py.story.library import Library
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save

RUNS, BACKLOG = 10, 200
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
        write(root / path, text)
    return Library(open_game(root))


def repeat(work: Callable[[int], object], rest: Callable[[], object] = lambda: None) -> list[float]:
    times = []
    for run in range(RUNS + 1):
        times.append(milliseconds(work, run))
        rest()
    return times[1:]


def measure(game: Path, scratch: Path) -> Samples:
    library = build(scratch / "game")
    batches = tuple(leg.batch for leg in walk(Story(library, Start()), Route(stop=2900)))
    with closing(Store(library, print, scratch / "home")) as store:

        def save(first: int) -> None:
            backlog = batches[first : first + BACKLOG]
            store.save("1", Save(backlog, {}), lambda: bytes(30_000)).result()

        def read_a_line(run: int) -> None:
            profile.read["0"].add(f"new {run}")
            store.save_profile(profile)

        found = {
            "save-cold": repeat(lambda run: save(run % 10 * BACKLOG)),
            "save-warm": repeat(save),
            "card": repeat(lambda run: store.summary("1").result()),
            "load": repeat(lambda run: store.load("1")),
        }
        profile = store.read_profile()
        profile.read = {str(n): {f"{n:05x}{m:05x}" for m in range(500)} for n in range(200)}
        return found | {"marks": repeat(read_a_line, lambda: store.summary("2").result())}
