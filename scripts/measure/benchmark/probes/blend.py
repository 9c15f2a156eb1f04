"""Changes the face by turns on a plain character, and on a copy with a clipped multiply layer."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

from measure.benchmark import WINDOW, Samples
from measure.benchmark.art import FACE_AT, FACE_EDGE, FACES
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.scenes import LOOK, REGULARS
from webgal_py.compositor.parts import load_part
from webgal_py.compositor.picture import DisplaySize, character_spec
from webgal_py.compositor.service import Compositor
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.story.library import Library

_LOOKS = {"plain": LOOK, "blushing": (*LOOK, "blush")}


def measure(folder: Path, scratch: Path) -> Samples:
    _write_game(folder / "figure" / REGULARS[0], scratch)
    game = open_game(scratch)
    templates = {name: Library(game).template(name).value for name in _LOOKS}
    times: dict[str, list[float]] = {name: [] for name in _LOOKS}
    with closing(Loader()) as loader:
        compositor = Compositor(game, loader)

        def compose(name: str, *items: str) -> None:
            spec = character_spec(templates[name], (*_LOOKS[name], *items))
            if problems := compositor.request(spec, DisplaySize(*WINDOW)).future.result().problems:
                raise RuntimeError(problems)

        for name in _LOOKS:
            compose(name)
        for face in (f"face.{face}" for face in FACES[1:]):
            for name, template in templates.items():
                load_part(game, character_spec(template, (face,)), template.parts[face][0].layer)
                times[name].append(milliseconds(compose, name, face))
    plain, blushing = times.values()
    return {"blend": blushing, "plain": plain, "blend-ratio": [median(blushing) / median(plain)]}


def _write_game(character: Path, game: Path) -> None:
    (game / "scene").mkdir()
    for name in _LOOKS:
        shutil.copytree(character, game / "figure" / name)
    home, size = game / "figure/blushing", (FACE_EDGE, FACE_EDGE)
    blush = Image.new("RGBA", size, "#ff9aa2")
    fade = ImageOps.invert(Image.radial_gradient("L")).resize(size)
    blush.putalpha(fade.point(lambda level: max(level, 1)))  # It covers the whole face.
    blush.save(home / "blush.png")
    template = json.loads((home / "figure.json").read_text("utf-8"))
    place = dict(zip("xy", FACE_AT, strict=True))
    keys = {"blend": "multiply", "opacity": 0.8, "clip": "body"}
    template["components"]["blush"] = {"src": "blush.png", **place, **keys}
    (home / "figure.json").write_text(json.dumps(template), "utf-8")
