"""The workload's pictures: the demo's drawings, enlarged and given the grain of painted art."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops

from measure import ROOT
from measure.benchmark.protocol import POSES
from webgal_py.project.game import open_game
from webgal_py.story.library import Library

CANVAS, BACKGROUND = (1600, 3000), (2560, 1440)
FACE_AT, FACE_EDGE = (544, 420), 512
FACES = ("calm", "smile", "laugh", "sad", "surprised", "pout", "shy")
CAST = {"ann": ("yuki", "clerk"), "bo": ("rin", "driver"), "cy": ("yuki", "coat")}
POSED = "dee"  # She has small parts, cut from a drawing of the cast for each pose.
ENCODINGS = {"png": {}, "webp": {"quality": 90}}

_DEMO = ROOT / "game"
_ENLARGEMENT = 1.35  # The most at which the eyes and the mouth still fit in a face's square.
_GRAIN = 3.0
_PIECES_DOWN, _PIECES_ACROSS, _OVERLAP = 12, 5, 24


def pictures() -> Iterator[tuple[str, Image.Image]]:
    """Each with its path in a game, less the suffix."""
    chance = np.random.default_rng(0)
    room = Image.open(_DEMO / "background/office.webp").convert("RGB").resize(BACKGROUND)
    yield "background/room", _grained(room, chance)
    for name, (model, outfit) in CAST.items():
        for part, image in _parts(model, outfit):
            yield f"figure/{name}/{part}", _grained(image, chance)


def pieces() -> Iterator[tuple[str, tuple[int, int], Image.Image]]:
    """The small parts of the posed character, each with its pose and its corner."""
    chance = np.random.default_rng(1)
    for pose, (model, outfit) in zip(POSES, CAST.values(), strict=False):
        items = ("body", f"outfit.{outfit}", "head", f"face.{FACES[0]}", "fringe")
        whole = _grained(_drawn(model, *items), chance)
        _, top, _, bottom = whole.getbbox()
        for upper, lower in _overlapping(top, bottom, _PIECES_DOWN):
            left, _, right, _ = whole.crop((0, upper, whole.width, lower)).getbbox()
            for start, end in _overlapping(left, right, _PIECES_ACROSS):
                yield pose, (start, upper), whole.crop((start, upper, end, lower))


def _overlapping(start: int, end: int, count: int) -> list[tuple[int, int]]:
    cuts = (start + (end - start) * number // count for number in range(count + 1))
    return [(max(start, a - _OVERLAP), min(end, b + _OVERLAP)) for a, b in pairwise(cuts)]


def _parts(model: str, outfit: str) -> Iterator[tuple[str, Image.Image]]:
    yield "body", _drawn(model, "body", "head", "fringe")
    # The demo draws the head over the collar; here the outfit lies over both.
    clothes, head = _drawn(model, f"outfit.{outfit}"), _drawn(model, "head", "fringe")
    clothes.putalpha(ImageChops.subtract(clothes.getchannel("A"), head.getchannel("A")))
    yield "outfit", clothes
    left, top = FACE_AT
    square = (left, top, left + FACE_EDGE, top + FACE_EDGE)
    for face in FACES:
        yield face, _drawn(model, "head", f"face.{face}", "fringe", area=square)


def _drawn(model: str, *items: str, area: tuple[int, ...] = (0, 0, *CANVAS)) -> Image.Image:
    """An area of the canvas, after enlarging about the middle of its top edge."""
    folder = _DEMO / "figure" / model
    parts = Library(open_game(_DEMO)).template(model).value.parts
    canvas = Image.new("RGBA", CANVAS)
    for item in items:
        # Her first pose: a body is the part "body", or else the template's first.
        layer = (parts.get(item) or next(iter(parts.values())))[0].layer
        image = Image.open(folder / layer.src).convert("RGBA")
        canvas.alpha_composite(image, (int(layer.x), int(layer.y)))
    left, top, right, bottom = area
    margin = CANVAS[0] / 2 * (_ENLARGEMENT - 1)
    source = tuple(edge / _ENLARGEMENT for edge in (left + margin, top, right + margin, bottom))
    return canvas.resize((right - left, bottom - top), Image.Resampling.BICUBIC, source)


def _grained(image: Image.Image, chance: np.random.Generator) -> Image.Image:
    pixels = np.array(image)
    grain = chance.standard_normal((image.height, image.width, 1), np.float32) * _GRAIN
    pixels[..., :3] = np.clip(pixels[..., :3] + grain, 0, 255)
    if image.mode == "RGBA":
        pixels[pixels[..., 3] == 0] = 0
    return Image.fromarray(pixels)
