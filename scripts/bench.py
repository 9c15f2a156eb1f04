#!/usr/bin/env python3
"""Measure the parser, the runner, the compositor and the stage. Run it with .venv's Python."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from webgal_py import parse_scene, run_story
from webgal_py.app.display import open_hidden
from webgal_py.character.template import Template
from webgal_py.compositor.parts import load_part
from webgal_py.compositor.picture import Picture, View, character_recipe
from webgal_py.compositor.service import Compositor
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.runner import Start, Story

RUNS = 9
LOOK = "body,outfit,face.first"
FACES = {"first": "RGB", "opaque": "RGB", "sheer": "RGBA"}
DEMO = Path(__file__).parent.parent / "game"
SCREEN = (1280, 720)
Samples = tuple[str, list[float]]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def build_game(root: Path) -> None:
    """Three characters, each an opaque 1600x3000 body, a full-size outfit and 512x512 faces."""
    chance = np.random.default_rng(0)

    def detailed(path: Path, size: tuple[int, int], mode: str = "RGB") -> None:
        noise = chance.integers(0, 256, (size[1] // 8, size[0] // 8, len(mode)), dtype=np.uint8)
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC).save(path, compress_level=1)

    detailed(root / "background/room.png", (2560, 1440))
    faces = {face: {"src": f"{face}.png", "x": 544, "y": 260} for face in FACES}
    parts = {"body": {"src": "body.png"}, "outfit": {"src": "outfit.webp"}, "face": faces}
    lines = ["changeBg:room.png -next"]
    for name, side in zip("abc", ("left", "center", "right"), strict=True):
        folder = root / "figure" / name
        detailed(folder / "body.png", (1600, 3000))
        detailed(folder / "outfit.webp", (1600, 3000), "RGBA")
        for face, mode in FACES.items():
            detailed(folder / f"{face}.png", (512, 512), mode)
        template = {"Version": 1, "canvas": {"width": 1600, "height": 3000}, "components": parts}
        (folder / "figure.json").write_text(json.dumps(template))
        lines.append(f"character:{name}/{LOOK} -{side} -next")
    lines += ["Ann:Three characters are on stage.", "wait:0"]
    lines += [f"setAnimation:shake -target={name} -keep -next" for name in "abc"]
    (root / "scene").mkdir()
    (root / "scene/start.txt").write_text("\n".join([*lines, "Ann:And now they move."]))


def script_speed(root: Path) -> Iterator[Samples]:
    block = ["Ann:It was a quiet evening, and the last tram was late. -v.ogg;"] * 14
    block += ['changeFigure:a.png -left -transform={"position":{"x":9}} -next;'] * 3
    block += ["setVar:n=1+2;", "setVar:m=n*2;", "choose:Stay|Go;"]
    text = "\n".join(block * 5000)
    yield "Parse 100,000 lines", [milliseconds(lambda: parse_scene(text)) for _ in range(5)]
    for file in ("vocal/v.ogg", "figure/a.png"):
        (root / file).parent.mkdir(exist_ok=True)
        (root / file).touch()
    (root / "scene/long.txt").write_text("\n".join(block * 250))
    runs = [milliseconds(lambda: run_story(root, scene="long.txt")) for _ in range(5)]
    yield "Run 5,000 such lines with no window", runs


def request(compositor: Compositor, template: Template, items: str) -> Future[Picture]:
    recipe = character_recipe(template, tuple(items.split(",")))
    return compositor.request(recipe, View(*SCREEN)).future


def new_character(root: Path) -> tuple[float, float]:
    """How long it took, and the longest that this thread was kept waiting meanwhile."""
    game = open_game(root)
    template = Library(game).template("a").value
    with closing(Loader()) as loader:
        start, naps = time.perf_counter(), [0.0]
        job = request(Compositor(game, loader), template, LOOK)
        while not job.done():
            naps.append(milliseconds(lambda: time.sleep(0.001)) - 1)
        return (time.perf_counter() - start) * 1000, max(naps)


def face_change(root: Path, name: str, look: str, face: str) -> float:
    game = open_game(root)
    template = Library(game).template(name).value
    load_part(game, template.folder, template.parts[face], template.canvas)
    with closing(Loader()) as loader:
        compositor = Compositor(game, loader)
        request(compositor, template, look).result()
        return milliseconds(lambda: request(compositor, template, f"{look},{face}").result())


def compositor_speed(root: Path) -> Iterator[Samples]:
    times, stalls = zip(*(new_character(root) for _ in range(RUNS)), strict=True)
    yield "Decode and compose a new character", list(times)
    yield "Longest stall of the frame thread meanwhile", list(stalls)
    for label, case in {
        "Face change, opaque face": (root, "a", LOOK, "face.opaque"),
        "Face change, translucent face and outfit": (root, "a", LOOK, "face.sheer"),
        "Face change, the demo's Yuki": (DEMO, "yuki", "work", "face.sad"),
    }.items():
        yield label, [face_change(*case) for _ in range(RUNS)]


def frame_speed(root: Path) -> Iterator[Samples]:
    with closing(open_hidden()), closing(Loader()) as loader:
        from pyglet import gl

        from webgal_py.app.screen import Screen
        from webgal_py.stage.surfaces import Texture

        library = Library(open_game(root))
        story = Story(library, Start())
        screen = Screen(library, loader, Texture(*SCREEN).surface, print)
        for _ in range(3):
            screen.finish()
            screen.show(story.run_batch(), 0.0)
            screen.load(0.0)

        def frame(now: float) -> float:
            return milliseconds(lambda: (screen.update(now), screen.draw(now), gl.glFinish()))

        yield "Draw three moving characters and the text box", [frame(n * 10) for n in range(90)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build_game(Path(folder))
        print(f"{'ms':48}{'least':>8}{'median':>8}")
        for measure in (script_speed, compositor_speed, frame_speed):
            for name, samples in measure(Path(folder)):
                print(f"{name:48}{min(samples):8.1f}{statistics.median(samples):8.1f}")


if __name__ == "__main__":
    main()
