"""The title picture and the CGs: the demo's own scenery and characters, relit by the lantern."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from art import figure, hill, office
from art.colour import WHITE, faded, linear, radial, vertical
from art.lettering import NIGHT, draw_title
from art.pen import Blend, Pen
from art.props import star_lantern, tag
from art.scenery import HEIGHT, LAMPLIGHT, WIDTH, snowfall
from art.shapes import Point, oval
from webgal_py import compose_character

_CANDLE = np.array([1.04, 0.97, 0.88])
_RIM = np.array([255, 214, 150])
_MOONLIGHT, _FIRELIGHT = (0.66, 0.66, 0.88), (0.66, 0.54, 0.6)


class Pose(NamedTuple):
    """Where a character's eyes are, her size, and how she leans."""

    look: str
    x: float
    y: float
    scale: float
    turn: float = 0


def write_still(draw: Callable[[Pen, Random, Path], None], game: Path, file: Path) -> None:
    pen = Pen(WIDTH, HEIGHT, weight=2.6, depth=14)
    draw(pen, Random(file.stem), game)
    pixels = np.asarray(pen.image().convert("RGB"), dtype=float)
    pixels += np.random.default_rng(0).normal(0, 1.0, (HEIGHT, WIDTH, 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, quality=88, method=6)


def _backdrop(
    pen: Pen,
    draw: Callable[[Pen, Random], None],
    seed: str,
    corner: Point,
    zoom: float,
    blur: float,
) -> None:
    """Draw a closer view of a background, out of focus; `corner` comes to the top left."""
    with pen.layer(blur), pen.at(-corner[0] * zoom, -corner[1] * zoom, zoom):
        draw(pen, Random(seed))


def _character(
    pen: Pen, game: Path, pose: Pose, lamp: Point, ambient: tuple[float, float, float] = _MOONLIGHT
) -> None:
    cel = Pen(WIDTH, HEIGHT)
    with (
        cel.at(pose.x, pose.y, pose.scale, pose.turn),
        cel.at(-figure.WIDTH / 2, -figure.EYE_LEVEL),
    ):
        cel.paste(compose_character(game, pose.look))
    picture = cel.image()
    pixels = np.asarray(picture, dtype=np.float32)
    down, across = np.mgrid[:HEIGHT, :WIDTH]
    distance = np.hypot(across - lamp[0], down - lamp[1]) + 1
    near = np.exp(-((distance / (1350 * pose.scale)) ** 2))[..., None]
    lit = pixels[..., :3] * (np.array(ambient) * (1 - near) + _CANDLE * near)
    # An edge catches the light where the outline faces the lamp.
    soft = np.asarray(picture.getchannel("A").filter(ImageFilter.GaussianBlur(7)), np.float32) / 255
    slope_down, slope_across = np.gradient(soft)
    facing = (slope_across * (across - lamp[0]) + slope_down * (down - lamp[1])) / distance
    rim = (facing * 18).clip(0, 0.8)[..., None] * (0.35 + 0.65 * near)
    colours = (lit + (_RIM - lit).clip(0) * rim).clip(0, 255)
    pen.paste(Image.fromarray(np.dstack([colours, pixels[..., 3]]).astype(np.uint8)))


def _far_lanterns(pen: Pen, rng: Random, count: int, area: tuple[int, int, int, int]) -> None:
    placed: list[tuple[float, float]] = []
    for _ in range(count):
        x, y = rng.uniform(area[0], area[2]), rng.uniform(area[1], area[3])
        if all(np.hypot(x - px, y - py) > 110 for px, py in placed):
            placed.append((x, y))
            radius, paper = 7 + rng.random() ** 3 * 30, rng.choice(hill.LANTERN_PAPERS)
            star_lantern(pen, x, y, radius, rng.uniform(-18, 18), paper)


def _sparks(pen: Pen, rng: Random, around: Point, spread: float, count: int) -> None:
    for _ in range(count):
        x, y = rng.gauss(around[0], spread * 0.6), rng.gauss(around[1], spread)
        size = 1.5 + rng.random() ** 4 * 6
        pen.glow(x, y, size * 5, LAMPLIGHT, 0.5)
        pen.fill(oval(x, y, size), faded("#fff0c0", rng.uniform(0.4, 0.95)), size * 0.3)


def _vignette(pen: Pen, centre: Point) -> None:
    pen.wash(radial(centre, 1750, WHITE, WHITE, "#e4def4", "#8884c0"), Blend.kModulate)


def title(pen: Pen, rng: Random, game: Path) -> None:
    _backdrop(pen, hill.draw_view, "hill", (60, 8), 1.2, 2.5)
    # The menu stands on the left, and the lettering needs a quiet sky behind it.
    dusk = [faded(NIGHT, strength) for strength in (0.88, 0.8, 0.42, 0)]
    pen.wash(linear((0, 0), (2000, 0), *dusk, at=(0, 0.3, 0.6, 1)))
    with pen.layer(1.2):
        _far_lanterns(pen, rng, 12, (2200, 40, 2520, 380))
        _far_lanterns(pen, rng, 9, (1100, 900, 1600, 1080))
    lamp = (1990, 250)
    _character(pen, game, Pose("rin/work,face.laugh", 2215, 730, 0.7, -3), (2100, 600))
    _character(pen, game, Pose("yuki/winter,face.smile", 1835, 800, 0.7, 2), (2000, 600))
    pen.wash(vertical(1150, HEIGHT, faded(NIGHT, 0), faded(NIGHT, 0.45)))
    star_lantern(pen, *lamp, 124, 8)
    _sparks(pen, rng, lamp, 150, 30)
    with pen.at(750, 120, 0.96, -3):
        draw_title(pen)


def lantern(pen: Pen, rng: Random, game: Path) -> None:
    _backdrop(pen, hill.draw_view, "hill", (420, 250), 1.5, 8)
    with pen.layer(5):
        _far_lanterns(pen, rng, 50, (0, 0, WIDTH, 800))
    lamp = (1280, 830)
    _character(pen, game, Pose("yuki/winter,face.shy", 770, 560, 1.25, 5), lamp)
    _character(pen, game, Pose("rin/casual,face.shy", 1760, 550, 1.25, -5), lamp)
    _vignette(pen, lamp)
    star_lantern(pen, *lamp, 205, 8)
    _sparks(pen, rng, lamp, 330, 50)
    snowfall(pen, rng, 90)


def new_year(pen: Pen, rng: Random, game: Path) -> None:
    _backdrop(pen, hill.draw_view, "hill", (330, 20), 1.35, 5)
    with pen.layer(2.5):
        _far_lanterns(pen, rng, 190, (0, 0, WIDTH, 1150))
    lamp = (1270, 175)
    _character(pen, game, Pose("rin/casual,face.laugh", 1550, 730, 1.0, -6), lamp)
    _character(pen, game, Pose("yuki/winter,face.laugh", 1000, 770, 1.0, 6), lamp)
    _vignette(pen, (1280, 600))
    star_lantern(pen, *lamp, 135, -12)
    _sparks(pen, rng, lamp, 170, 36)
    snowfall(pen, rng, 90)


def another_year(pen: Pen, rng: Random, game: Path) -> None:
    # This view has the window and the edge of the shelves, without the lantern that hangs there.
    _backdrop(pen, office.draw, "office", (20, 150), 2.3, 9)
    pen.wash("#a898c8", Blend.kModulate)
    lamp = (1780, 520)
    pen.glow(*lamp, 1200, LAMPLIGHT, 0.3)
    _character(pen, game, Pose("yuki/work,face.sad", 1030, 560, 1.4, 4), lamp, _FIRELIGHT)
    _vignette(pen, (1400, 620))
    pen.stroke(f"{lamp[0]},-10 {lamp[0]},300", "#e8c890", 5)
    star_lantern(pen, *lamp, 235)
    with pen.at(lamp[0] + 128, lamp[1] + 172, 2.4):
        tag(pen, 0, 0, -10)
    _sparks(pen, rng, lamp, 420, 40)
