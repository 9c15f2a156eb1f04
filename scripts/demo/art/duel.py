"""Writes the duel's pictures: props, effects and icons in skill/, and the snowman."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from art import snow_things
from art.colour import CREAM, GOLD, darker, faded, lighter
from art.lost_things import RED
from art.pen import Pen
from art.props import tag
from art.shapes import box, oval, star, symmetric

Size = tuple[int, int]
INK, CHINA = "#d8304c", "#6cb4dc"


def _stamp(pen: Pen) -> None:
    """The largest that the office owns."""
    with pen.piece(symmetric("0,-150 44,-126 40,-78 20,-44 30,24! 0,24"), "#b0703c"):
        pen.line("-22,-128 -30,-108 -24,-88", faded(CREAM, 0.7), 9)
    pen.solid(box(-40, 10, 80, 22, 6), GOLD)
    pen.solid(box(-112, 96, 224, 30, 6), INK)
    with pen.piece(box(-124, 30, 248, 72, 10), "#c88c50"):
        pen.solid(box(-52, 46, 104, 38, 5), CREAM, 0)
        pen.stroke("-12,66 -3,75! 13,56", INK, 6)


def _seal(pen: Pen) -> None:
    with pen.at(turn=-14):
        pen.stroke(oval(0, 0, 40), INK, 7)
        pen.stroke("-18,2 -5,16! 20,-16", INK, 9)


def _umbrella(pen: Pen) -> None:
    pen.stroke("0,-214 0,170! 0,190 -16,212 -38,198 -40,178", "#5a3834", 10)
    hem = "220,-50! 165,-68 110,-44! 55,-64 0,-40! -55,-64 -110,-44! -165,-68 -220,-50!"
    with pen.piece(f"{hem} -150,-152 0,-192 150,-152", RED, 22):
        pen.fill("0,-192! -76,-140 -110,-30! 0,-30!", CREAM)
        pen.fill("0,-192! 76,-140 110,-30! 240,-30! 160,-170", CREAM)
        for rib in ("0,-192 -76,-140 -110,-40", "0,-192 0,-40", "0,-192 76,-140 110,-40"):
            pen.stroke(rib, darker(RED), 3)
    tag(pen, 110, -56, -8)


def _umbrella_icon(pen: Pen) -> None:
    with pen.at(scale=0.21):
        _umbrella(pen)


def _tea_icon(pen: Pen) -> None:
    for x in (-16, 4):
        pen.line(f"{x},-18 {x + 6},-27 {x - 2},-36 {x + 4},-46", CREAM, 7)
    pen.stroke("20,-2 38,2 36,22 18,26", lighter(CHINA), 8)
    with pen.piece("-36,-12! 24,-12! 22,24 12,40! -24,40! -34,24", CHINA):
        pen.stroke("-40,8 30,8", CREAM, 6)
    pen.solid(oval(-6, -12, 30, 7), "#a05c34", 0)


def _warmth(pen: Pen, passed: float) -> None:
    """Warm motes rise and fade, in a loop."""
    for index, x in enumerate((-96, 70, -40, 104, 20, -110, 88)):
        age = (passed + index / 7) % 1
        across, y = x + 12 * math.sin(age * math.tau + index), 130 - 260 * age
        size = math.sin(age * math.pi)
        pen.fill(star(across, y, 30 * size, 0.36, 4), "#ffb85c")
        pen.fill(star(across, y, 19 * size, 0.3, 4), "#fff6d8")


STILL: dict[str, tuple[Size, Callable[[Pen], None]]] = {
    "skill/snowball": ((88, 88), snow_things.snowball),
    "skill/boulder": ((680, 680), snow_things.boulder),
    "skill/heap": ((500, 290), snow_things.heap),
    "skill/rin-sunk": (
        (500, 360),
        partial(snow_things.loser, legs="#48699c", boots="#5c3430", fur=CREAM),
    ),
    "skill/yuki-sunk": ((500, 360), partial(snow_things.loser, legs="#2c2848", boots="#8c5434")),
    "skill/stamp": ((270, 320), _stamp),
    "skill/seal": ((96, 96), _seal),
    "skill/umbrella": ((460, 450), _umbrella),
    "skill/umbrella-icon": ((96, 96), _umbrella_icon),
    "skill/tea-icon": ((96, 96), _tea_icon),
    "figure/snowman": ((440, 510), snow_things.snowman),
}
# The size, the scale, the drawing, its frames and the ms of each.
MOVING: dict[str, tuple[Size, float, Callable[..., None], int, int]] = {
    "skill/splat": ((380, 380), 1, snow_things.splat, 12, 35),
    "skill/avalanche": ((500, 490), 0.5, snow_things.avalanche, 26, 40),
    "skill/warmth": ((300, 320), 1, _warmth, 14, 80),
}


def _render(size: Size, draw: Callable[[Pen], None], scale: float = 1) -> Image.Image:
    pen = Pen(*size, weight=3.4, depth=16)
    with pen.at(size[0] / 2, size[1] / 2, scale):
        draw(pen)
    return pen.image()


def _in_few_colours(frame: Image.Image) -> Image.Image:
    """Flat colours pack far better this way than lossy, which keeps every level of alpha."""
    return frame.point(lambda level: round(level / 17) * 17).quantize(12).convert("RGBA")


def write_pictures(game: Path) -> None:
    (game / "skill").mkdir(exist_ok=True)
    for name, (size, draw) in STILL.items():
        _render(size, draw).save(game / f"{name}.webp", quality=88, method=6)
    for name, (size, scale, move, count, ms) in MOVING.items():
        frames = (_render(size, partial(move, passed=n / count), scale) for n in range(count))
        first, *rest = map(_in_few_colours, frames)
        options = {"duration": ms, "lossless": True, "quality": 100}
        first.save(game / f"{name}.webp", save_all=True, append_images=rest, **options)
