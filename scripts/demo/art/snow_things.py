"""What is made of snow in the duel. Each is drawn about the middle of its picture."""

import math
from random import Random

import skia

from art.anatomy import draw_boot
from art.colour import CREAM, GOLD, WHITE, faded
from art.lost_things import BLUE, GREEN, RED, hat, umbrella
from art.pen import Blend, Pen
from art.shapes import box, oval, shape, star, union, written

PACKED, EDGE, COAL, TWIG = "#f4f7ff", "#6a74b4", "#2c2440", "#5a3834"


def _lump(x: float, y: float, radius: float, squash: float = 1) -> skia.Path:
    rng = Random(f"{x},{y},{radius}")
    turns = [(step * math.tau / 13, radius * rng.uniform(0.96, 1.03)) for step in range(13)]
    return shape(written((x + math.cos(a) * r, y + math.sin(a) * r * squash) for a, r in turns))


def _ball(pen: Pen, x: float, y: float, radius: float, squash: float = 1, cast: float = 0) -> None:
    rng = Random(radius)
    with pen.piece(_lump(x, y, radius, squash), PACKED, radius * 0.26, cast, EDGE):
        for _ in range(3 + int(radius / 20)):
            dx, dy = (rng.uniform(-0.65, 0.65) * radius for _ in "xy")
            with pen.at(x + dx, y + dy, 0.5 + radius / 130, rng.uniform(-40, 40)):
                pen.line("-12,0 0,5 12,0", faded(EDGE, 0.4), 4)


def snowball(pen: Pen) -> None:
    _ball(pen, 0, 0, 36)


def boulder(pen: Pen) -> None:
    """It has picked up some lost property on the way."""
    with pen.at(60, -40, 0.85, 48):
        umbrella(pen, GREEN)
    with pen.at(-168, -128, 0.85, -53):
        hat(pen, BLUE)
    with pen.at(-104, 282, 0.42, 22):
        draw_boot(pen, RED)
    _ball(pen, 0, 0, 220)


def snowman(pen: Pen) -> None:
    """The relief driver, who faces left. His nose is the half sandwich."""
    pen.stroke("-84,10 -160,-30! -196,-96", TWIG, 10)
    pen.stroke("-160,-30 -206,-34", TWIG, 8)
    pen.stroke("84,10 150,-20! 96,-112", TWIG, 10)
    _ball(pen, 0, 140, 132, 0.8)
    _ball(pen, 0, 14, 100, 0.86, 10)
    _ball(pen, -4, -104, 76, 0.92, 8)
    for y in (0, 40, 116):
        pen.solid(oval(-22, y, 10), GOLD, 3)
    pen.solid("34,-44! 68,-48! 88,40! 52,46!", GREEN, cast=6)
    pen.solid("-70,-60! 0,-46 64,-62! 70,-36 0,-18 -76,-34", GREEN, cast=6)
    for side, x in ((1, -44), (-1, 14)):
        pen.fill(oval(x, -118, 9, 11), COAL)
        pen.fill(oval(x - 3, -122, 3), WHITE)
        pen.stroke(f"{x - 15 * side},-144 {x + 13 * side},-133", TWIG, 6)
    for x, y in ((-36, -68), (-20, -71), (-4, -71), (12, -67)):
        pen.fill(oval(x, y, 4.5), COAL)
    with pen.piece("-12,-112! -12,-80! -112,-90!", CREAM, 3, 5, "#b07c44"):
        pen.stroke("-10,-98 -30,-93 -50,-98 -70,-91 -104,-92", "#6cb060", 7)
        pen.stroke("-10,-92 -84,-89", "#e07068", 4)
    with pen.at(6, -160, turn=10):
        with pen.piece("-62,0! -46,-76! 46,-76! 62,0!", "#7c90b8", cast=8):
            pen.fill(box(-70, -26, 140, 12), RED)
        pen.solid(box(-68, -6, 136, 13, 6), "#a4b4d4")
        pen.solid(star(-8, -46, 16), GOLD, 0)


def heap(pen: Pen) -> None:
    mound = union("-240,120! -170,50 -70,-6 50,-10 160,44 240,120! 0,136", _lump(-150, 84, 44))
    with pen.piece(mound, PACKED, 30, line=EDGE):
        for dent in ("-90,60 -50,72 -10,62", "60,84 100,94 130,84", "10,24 40,32 66,26"):
            pen.line(dent, faded(EDGE, 0.45), 5)


def loser(pen: Pen, legs: str, boots: str, fur: str = "") -> None:
    """A heap with somebody in it, head first."""
    for side in (-1, 1):
        with pen.at(side * 30, 30, 0.3, 180 + side * 15, side), pen.at(0, 620):
            pen.weight *= 3
            pen.solid(box(-58, -700, 116, 400), legs)
            draw_boot(pen, boots, fur)
            pen.weight /= 3
    heap(pen)


def _cloud(pen: Pen, puffs: list[tuple[float, float, float]]) -> None:
    cloud = union(*(oval(*puff) for puff in puffs if puff[2] > 1))
    pen.fill(cloud, WHITE)
    pen.rim(cloud, -7, -11, "#c4cff2")


def splat(pen: Pen, passed: float) -> None:
    """A burst of snow that opens fast and crumbles from the middle."""
    rng, opened = Random(4), 1 - (1 - passed) ** 3
    puffs, crumbs = [], []
    for step in range(11):
        angle, reach = step * math.tau / 11, rng.uniform(70, 115) * (0.3 + 0.7 * opened)
        size = rng.uniform(34, 54) * (1 - passed**1.6)
        puffs.append((math.cos(angle) * reach, math.sin(angle) * reach + 24 * passed**2, size))
    _cloud(pen, [*puffs, (0, 0, 60 * (1 - 4 * passed))])
    for _ in range(14):
        angle, reach = rng.uniform(0, math.tau), rng.uniform(110, 165) * (0.4 + 0.6 * opened)
        x, y = math.cos(angle) * reach, math.sin(angle) * reach + 30 * passed**2 - 12
        crumbs.append((x, y, rng.uniform(6, 13) * (1 - passed**2)))
    _cloud(pen, crumbs)
    if passed < 0.2:
        pen.fill(star(0, 0, 130 + 200 * passed, 0.3, 8), "#fffbe0", blend=Blend.kDstOver)


def avalanche(pen: Pen, passed: float) -> None:
    """A branchful falls for the first third of the time, and then billows along the ground."""
    rng, puffs = Random(7), []
    for _ in range(46):
        x, size = rng.uniform(-1, 1), rng.uniform(26, 74)
        fall = (passed - rng.uniform(0, 0.24)) / 0.3
        if 0 < fall <= 1:
            puffs.append((x * 270, -400 + 790 * fall**2, size * min(1, 0.4 + fall * 2)))
        elif fall > 1:
            spread = 1 - (1 - min(1, (fall - 1) / 1.55)) ** 2
            rise = (size - 20) * 3.6 * spread * (1.2 - abs(x))
            puffs.append((x * (270 + 150 * spread), 390 - rise, size * 1.25 * (1 - spread**4)))
    _cloud(pen, puffs)
