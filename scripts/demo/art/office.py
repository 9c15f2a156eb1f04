"""The lost-property office at night."""

from itertools import pairwise
from random import Random

import numpy as np
import skia

from art import lost_things as things
from art.colour import CREAM, GOLD, darker, faded, lighter, mix, radial, vertical
from art.lost_things import BLUE, DYES, GREEN, PLUM, RED, TAN, YELLOW
from art.pen import Blend, Pen
from art.props import clock, fairy_lights, garland, star_lantern, suitcase, tag
from art.scenery import HEIGHT, LAMPLIGHT, WIDTH, forest, house, moon, mountains, snowfall
from art.shapes import box, oval, polygon, shape, symmetric

WOOD = "#9a6446"
IRON = "#4a4258"
FLOOR_Y = 1130
VANISHING_POINT = (1280, 640)


def _timber(pen: Pen, rng: Random, rect: tuple[float, ...], colour: str = WOOD) -> None:
    x, y, width, height = rect
    with pen.piece(box(x, y, width, height, 3), colour, 5, 12):
        for _ in range(int(width * height / 1500)):
            gx, gy = x + rng.uniform(0, width), y + rng.uniform(0, height)
            dx, dy = (rng.uniform(60, 220), 1) if width > height else (1, rng.uniform(60, 220))
            pen.line(f"{gx - dx},{gy - dy} {gx + dx},{gy + dy}", faded(darker(colour), 0.16), 3)


def _room(pen: Pen, rng: Random) -> None:
    pen.wash("#dcb88e")
    for x in range(0, WIDTH, 72):
        pen.fill(box(x, 0, 30, 860), "#cfa67e70")
        for y in range(150, 850, 70):
            pen.fill(oval(x + 51, y + x % 144 / 2, 3, 5), "#b0746070")
    pen.fill(box(0, 850, WIDTH, 300), "#58847c")
    for x in range(14, WIDTH, 150):
        pen.solid(box(x, 900, 122, 176, 4), "#527c76", 5)
    _timber(pen, rng, (-9, 840, WIDTH + 18, 26))
    _timber(pen, rng, (-9, FLOOR_Y - 30, WIDTH + 18, 32))
    for x in range(-1200, WIDTH + 1200, 110):
        far = np.array([(x, FLOOR_Y), (x + 110, FLOOR_Y)])
        near = far + (far - VANISHING_POINT) * 0.7
        board = shape(np.vstack([far, near[::-1]]))
        pen.fill(board, mix("#8c5a44", "#a87250", rng.random()))
        pen.stroke(board, "#5c383470", 2.5)
    for radius, colour in (
        (700, RED),
        (650, "#e8cfa0"),
        (626, "#a84a52"),
        (480, YELLOW),
        (462, RED),
    ):
        pen.fill(oval(1380, 1340, radius, radius * 0.19), colour)
    _timber(pen, rng, (-9, -9, WIDTH + 18, 84), darker(WOOD, 0.25))
    pen.fill(polygon("260,1140 700,1140 900,1440 150,1440"), "#9cb4ff28", 16)
    pen.shade(box(850, 1140, 1240, 60), 1, 14)
    pen.shade(oval(820, 1420, 460, 70), 1, 24)


def _notice_board(pen: Pen, rng: Random) -> None:
    with pen.at(2108, 470):
        pen.solid(box(0, 0, 200, 250, 5), WOOD, 5, 10)
        pen.fill(box(12, 12, 176, 226), "#b88a60")
        for x, y, paper in (
            (58, 28, CREAM),
            (140, 40, "#f0c8c0"),
            (64, 134, "#c8dce8"),
            (142, 142, CREAM),
        ):
            with pen.at(x, y, turn=rng.uniform(-9, 9)):
                pen.solid(box(-32, 0, 64, 84), paper, 0, 4)
                for row in range(24, 76, 13):
                    pen.stroke(f"-22,{row} {rng.uniform(4, 22)},{row}", "#8c748080", 2.5)
                pen.solid(oval(0, 6, 5), RED, 0)


def _window(pen: Pen, rng: Random) -> None:
    with pen.at(470, 0):
        pen.solid(symmetric("0,140 190,210 272,400! 272,830! 0,830!"), WOOD, 8, 14)
        glass = shape(symmetric("0,168 170,230 244,404! 244,806! 0,806!"))
        with pen.within(glass), pen.at(-470):
            pen.wash(vertical(160, 760, "#1f2a68", "#4c62b0", "#8c8cc8"))
            moon(pen, 296, 346, 30)
            mountains(
                pen, rng, "150,620 330,450 470,580 620,480 800,620", 740, "#a9b8ec", "#6672b8"
            )
            forest(pen, rng, "200,740 740,730", 14, 110, "#38508c", "#9cade4")
            pen.fill("180,760! 470,736 760,756! 760,830! 180,830!", "#b4c0ee")
            house(pen, rng, 330, 776, 1)
            house(pen, rng, 590, 770, 0.8)
            snowfall(pen, rng, 1800)
        pen.rim(glass, 0, -26, "#eef2ffc0", 12)
        for bar in (
            "0,168 0,806",
            "-244,410 244,410",
            "-244,610 244,610",
            "-170,232 0,410! 170,232",
        ):
            pen.stroke(bar, darker(WOOD, 0.4), 16)
            pen.stroke(bar, WOOD, 11)
        for _ in pen.both_sides():
            curtain = (
                "190,126! 340,126! 336,400 322,600! 346,900! 290,912 240,896! 274,600! 222,400"
            )
            with pen.piece(curtain, "#b8545a", cast=14):
                pen.folds(
                    RED,
                    "226,130 250,400 288,596",
                    "270,130 284,400 300,596",
                    "310,130 312,400 312,596",
                    "292,610 280,760 274,900",
                    "308,610 314,760 316,900",
                )
            pen.solid(box(266, 590, 64, 18, 8), GOLD)
        pen.solid(box(-366, 116, 732, 14, 7), GOLD)
    _timber(pen, rng, (216, 812, 508, 30), lighter(WOOD, 0.1))


def _shelves(pen: Pen, rng: Random) -> None:
    pen.shade(box(900, 230, 1190, 930), 1, 18)
    for left, right in ((880, 1110), (1110, 1470), (1470, 2050)):
        levels = (230, 660, 890, 1120) if left == 1110 else (230, 440, 660, 890, 1120)
        for top, bottom in pairwise(levels):
            _cubby(pen, left, top, right, bottom)
    _stock(pen, rng)
    for x, width in ((880, 230), (1470, 580)):
        _timber(pen, rng, (x, 440, width, 20))
    for y in (660, 890):
        _timber(pen, rng, (880, y, 1170, 22))
    for x in (868, 1098, 1458, 2038):
        _timber(pen, rng, (x, 230, 24, 920))
    _timber(pen, rng, (850, 208, 1230, 34))
    _timber(pen, rng, (858, 1120, 1214, 44))
    for x, y in (
        (970, 442),
        (1600, 442),
        (1880, 442),
        (970, 663),
        (1260, 663),
        (1740, 663),
        (1260, 893),
    ):
        pen.solid(box(x, y, 46, 15, 2), "#f3dfae", 0)
    with pen.at(1500, 660):
        things.scarf(pen, GREEN)
    garland(
        pen,
        rng,
        "860,226 980,262 1110,226! 1290,268 1470,226! 1620,266 1760,226! 1910,266 2066,226",
        110,
    )


def _cubby(pen: Pen, left: float, top: float, right: float, bottom: float) -> None:
    front = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], dtype=float)
    back = front + (VANISHING_POINT - front) * 0.07
    with pen.within(front):
        pen.wash("#855440")
        pen.fill(back, vertical(top, bottom, "#4e3038", "#70463e"))
        for x in range(int(left), int(right), 58):
            pen.stroke(f"{x},{back[0, 1]} {x},{back[2, 1]}", "#3c243038", 2)


def _stock(pen: Pen, rng: Random) -> None:
    placed = (
        (985, 440, lambda: things.hat_box(pen, BLUE)),
        (985, 346, lambda: things.hat(pen, "#d8b478", 44)),
        (996, 660, lambda: things.teddy(pen)),
        (900, 890, lambda: things.books(pen, rng, 6)),
        (1496, 440, lambda: things.books(pen, rng, 5)),
        (1750, 440, lambda: things.hat(pen, "#5a5478", 100)),
        (1950, 440, lambda: things.kettle(pen, GREEN)),
        (1590, 660, lambda: things.bobble_hat(pen, RED)),
        (1700, 660, lambda: things.violin(pen)),
        (1810, 660, lambda: things.skate(pen)),
        (1850, 660, lambda: things.skate(pen)),
        (1980, 660, lambda: things.snow_globe(pen)),
        (1368, 890, lambda: things.books(pen, rng, 2)),
        (1640, 890, lambda: things.parcel(pen, 150, 96)),
        (1650, 794, lambda: things.parcel(pen, 96, 62, PLUM)),
        (1420, 660, lambda: things.parcel(pen, 56, 50, BLUE)),
        (1560, 208, lambda: things.hat_box(pen, RED)),
        (1700, 208, lambda: things.parcel(pen, 90, 70)),
    )
    for x, y, draw in placed:
        with pen.at(x, y):
            draw()
    for case in (
        (1244, 890, 220, 96, BLUE),
        (1238, 794, 176, 72, YELLOW),
        (1890, 890, 250, 140, RED),
        (996, 1120, 180, 150, GREEN),
        (1284, 1120, 290, 160, TAN),
        (1630, 1120, 240, 130, PLUM),
        (1900, 1120, 220, 170, BLUE),
        (1010, 208, 230, 86, TAN),
        (1900, 208, 240, 92, GREEN),
    ):
        suitcase(pen, *case)


def _stove(pen: Pen) -> None:
    clock(pen, 2190, 330, 62, WOOD, 10.17)
    with pen.at(2380, 1210):
        pen.shade(oval(0, 0, 190, 30), 1, 10)
        pen.solid(box(4, -1220, 62, 890), IRON, cast=20)
        for y in (-560, -860):
            pen.solid(box(-2, y, 74, 18, 4), IRON)
        for _ in pen.both_sides():
            pen.solid("60,-70! 104,-70! 108,-30 128,0! 100,0! 82,-36", IRON)
        pen.solid(symmetric("0,-350! 104,-350! 128,-220 112,-60! 0,-60!"), IRON, 30)
        for y in (-368, -78):
            pen.solid(box(-134, y, 268, 24, 9), lighter(IRON, 0.08))
        door = shape(symmetric("0,-300 54,-282 72,-230! 72,-120! 0,-120!"))
        pen.fill(door, radial((0, -130), 180, "#fff0a8", "#ff9a3c", "#b83c30"))
        pen.fill("-50,-120! -44,-190! -22,-166! 0,-246! 22,-176! 42,-206! 52,-120!", "#fff3b8", 3)
        with pen.within(door):
            for x in (-38, 0, 38):
                pen.stroke(f"{x},-310 {x},-110", IRON, 7)
        pen.stroke(door, darker(IRON, 0.3), 11)
        with pen.at(-56, -368):
            things.kettle(pen, "#d08450")
        pen.stroke("-140,-456 -160,-510 -134,-560 -156,-630", "#ffffff70", 16, 9)


def _umbrella_stand(pen: Pen) -> None:
    pen.shade(oval(190, 1210, 150, 24), 1, 8)
    for index, colour in enumerate((*DYES, "#e8d8c0")):
        with pen.at(
            140 + index * 16, 1190 - index % 2 * 26, 1.1, index * 7 - 17, index % 2 * 2 - 1
        ):
            things.umbrella(pen, colour)
    with pen.piece(
        "80,1020! 180,1032 280,1020! 284,1110 266,1206! 180,1218 94,1206! 76,1110", WOOD, 26
    ):
        for x in range(104, 280, 32):
            pen.stroke(f"{x},1020 {x},1220", faded(darker(WOOD), 0.5), 2)
        for y in (1054, 1172):
            pen.stroke(f"70,{y} 180,{y + 14} 290,{y}", IRON, 13)


def _desk(pen: Pen, rng: Random) -> None:
    _timber(pen, rng, (370, 1130, 760, 330), darker(WOOD, 0.12))
    for x in (400, 640, 880):
        pen.solid(box(x, 1180, 220, 110, 6), WOOD, 6)
        pen.solid(box(x + 80, 1222, 60, 20, 9), GOLD, cast=5)
        pen.solid(box(x, 1310, 220, 140, 6), WOOD, 6)
    pen.solid(polygon("430,1050 1160,1050 1160,1124 340,1124"), lighter(WOOD, 0.2), 0)
    _timber(pen, rng, (340, 1122, 820, 28))
    pen.solid(
        "600,1108! 630,1062! 690,1054 740,1066! 800,1054 856,1062! 866,1108! 736,1112!", CREAM, 4, 8
    )
    pen.stroke("740,1066 736,1110", TAN, 2)
    for y in (1074, 1085, 1096):
        pen.stroke(f"640,{y} 720,{y}", faded(BLUE, 0.6), 2)
        pen.stroke(f"756,{y} 840,{y}", faded(BLUE, 0.6), 2)
    pen.stroke("490,1086 484,980 510,916", GOLD, 9)
    pen.solid(oval(490, 1088, 50, 13), GOLD)
    pen.fill(oval(540, 936, 60, 13), "#fff6d0")
    pen.solid("452,936! 470,890 540,878 608,890 626,936!", "#3f8a70")
    with pen.at(1010, 1092, 1.05):
        things.sleeping_cat(pen)


def _light_map() -> skia.Shader:
    """Return the light that falls on the room: violet dusk, with a pool around each lamp."""
    light = Pen(WIDTH, HEIGHT)
    light.wash("#7a6898")
    light.glow(1284, 480, 2000, "#ffe08c")
    light.glow(1284, 480, 700, "#fff0c8")
    light.glow(1060, 1020, 380, "#ffe0a0", 0.7)
    light.glow(540, 1020, 760, "#ffe0a0")
    light.glow(2320, 1020, 900, "#ffb060")
    light.fill(box(240, 180, 460, 620, 160), "#d8dcff", 40)
    return light.surface.makeImageSnapshot().makeShader()


def draw(pen: Pen, rng: Random) -> None:
    _room(pen, rng)
    _shelves(pen, rng)
    _notice_board(pen, rng)
    _stove(pen)
    _window(pen, rng)
    _umbrella_stand(pen)
    _desk(pen, rng)
    pen.wash(_light_map(), Blend.kModulate)
    pen.glow(470, 520, 460, "#6c8cff", 0.15)
    pen.glow(540, 980, 260, LAMPLIGHT, 0.5)
    pen.glow(2380, 1020, 380, "#ff8a3c", 0.55)
    pen.glow(1284, 470, 700, LAMPLIGHT, 0.16)
    fairy_lights(
        pen, "-20,60 300,112 640,66! 960,124 1280,66! 1600,124 1920,66! 2260,130 2580,60", 37
    )
    pen.stroke("1284,262 1284,350", "#e8c890", 3)
    star_lantern(pen, 1284, 456, 116, 0)
    tag(pen, 1350, 544, -14)
    for _ in range(70):
        mote = oval(rng.gauss(1284, 380), rng.gauss(560, 260), rng.uniform(1, 3.5))
        pen.fill(mote, faded("#ffe8b0", rng.uniform(0.2, 0.7)), 1)
