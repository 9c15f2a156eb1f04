"""Things that appear in more than one background."""

from random import Random

from art.colour import CREAM, GOLD, darker, faded, lighter, mix, radial
from art.pen import Pen
from art.scenery import LAMPLIGHT, WINDOW_LIGHT
from art.shapes import Curve, box, evenly, oval, polyline, shape, star, star_points

TASSEL = "#d5503f"


def star_lantern(
    pen: Pen, x: float, y: float, radius: float, turn: float = 0, paper: str = "#ffa53c"
) -> None:
    pen.glow(x, y, radius * 3.4, paper, 0.6)
    with pen.at(x, y, radius / 100, turn):
        pen.stroke("0,50 2,100 -2,128", TASSEL, 3)
        pen.fill("-2,116! 12,172! -2,177 -16,170!", TASSEL)
        pen.fill(oval(-2, 118, 7), GOLD)
        corners = star_points(0, 0, 100, 0.54)
        for index, corner in enumerate(corners):
            rim = mix(paper, "#e2582c", 0.4) if index % 2 else lighter(paper, 0.2)
            facet = polyline([(0, 0), corners[index - 1], corner], closed=True)
            pen.fill(facet, radial((0, 0), 92, "#fffbe0", mix(rim, "#ffe68c", 0.6), rim))
            pen.stroke(f"0,0 {corner[0]},{corner[1]}", faded("#e08a3c", 0.5), 1.6)
        for tip_x, tip_y in corners[::2]:
            pen.fill(star(tip_x * 0.56, tip_y * 0.56, 8), "#fffdf0")
        pen.stroke(star(0, 0, 100, 0.54), mix(paper, "#b8502c", 0.45), 3)
    pen.glow(x, y, radius * 0.9, "#fff2c0", 0.7)


def clock(pen: Pen, x: float, y: float, radius: float, frame: str, hour: float) -> None:
    with pen.at(x, y, radius / 70):
        pen.solid(oval(0, 0, 82), frame, 8)
        pen.solid(oval(0, 0, 70), GOLD, 4)
        pen.fill(oval(0, 0, 64), radial((0, 0), 64, "#fffaea", "#fbe7b8"))
        for mark in range(12):
            with pen.at(turn=mark * 30):
                pen.stroke("0,-57 0,-49", "#5a4050", 2.5 if mark % 3 else 5)
        for angle, length in ((hour * 30, 33), (hour % 1 * 360, 50)):
            with pen.at(turn=angle):
                pen.line(f"0,10 0,{-length}", "#3c2c44", 8, (0.6, 1, 0.2))
        pen.fill(oval(0, 0, 5), TASSEL)


def tag(pen: Pen, x: float, y: float, turn: float = 0) -> None:
    with pen.at(x, y, turn=turn):
        pen.solid("0,14! 12,25! 12,56! -12,56! -12,25!", "#f8e6b8", 0, 4)
        pen.stroke("0,0 2,12 0,24", TASSEL, 2)
        pen.stroke("-6,36 6,36", "#a98455", 2)
        pen.stroke("-6,45 3,45", "#a98455", 2)


def _travel_sticker(pen: Pen, rng: Random) -> None:
    ink = rng.choice(("#5c7fb0", "#5c9484", "#d8904c"))
    pen.fill(rng.choice((oval(0, 0, 20), box(-22, -15, 44, 30, 3))), faded(CREAM, 0.85))
    mountain, heart = "-14,9! -4,-10! 3,1! 7,-4! 15,9!", "0,-4! 8,-10 12,-2 0,11! -12,-2 -8,-10"
    pen.fill(rng.choice((mountain, heart, oval(0, 0, 14, 5))), ink)


def suitcase(pen: Pen, x: float, y: float, width: float, height: float, colour: str) -> None:
    """Draw a case standing with the middle of its base on x, y."""
    with pen.at(x, y - height):
        pen.stroke("-26,2 -20,-15 20,-15 26,2", darker(colour, 0.45), 8)
        with pen.piece(box(-width / 2, 0, width, height, 12), colour, cast=8):
            pen.stroke(f"{-width},{height * 0.3} {width},{height * 0.3}", darker(colour, 0.4), 2.5)
            for _ in pen.both_sides():
                pen.solid(box(width * 0.25, -4, 15, height + 8), "#7a4c3c", 0)
                pen.solid(box(width * 0.25 - 3, height * 0.3 - 8, 21, 17, 3), GOLD, 0)
                for corner in (0, height):
                    pen.solid(oval(width / 2, corner, 22), darker(colour, 0.3), 0)
            stickers = Random(f"{x},{y}")
            for place in stickers.sample((-0.38, -0.1, 0.1, 0.38), 2):
                with pen.at(
                    width * place,
                    height * stickers.uniform(0.55, 0.72),
                    height / 130,
                    stickers.uniform(-25, 25),
                ):
                    _travel_sticker(pen, stickers)
        tag(pen, 20, -8, -14)


def fairy_lights(pen: Pen, wire: str, count: int) -> None:
    pen.stroke(wire, "#3a2c44", 2.5)
    for index, (x, y) in enumerate(evenly(wire, count)):
        colour = (LAMPLIGHT, "#ff8f78", LAMPLIGHT, "#a8e6c8")[index % 4]
        pen.glow(x, y + 10, 54, colour, 0.7)
        pen.fill(oval(x, y + 10, 6, 9), lighter(colour, 0.7))


def garland(pen: Pen, rng: Random, swag: Curve, count: int) -> None:
    spots = evenly(swag, count)
    for green in ("#24484a", "#39695a"):
        for x, y in spots:
            for _ in range(4):
                tip = f"{x + rng.uniform(-24, 24)},{y + rng.uniform(-20, 24)}"
                pen.line(f"{x},{y} {tip}", green, 8, (1, 0.8, 0))
    for x, y in spots[2::5]:
        pen.solid(oval(x, y + rng.uniform(-8, 8), 6), TASSEL, 2)


def street_lamp(pen: Pen, x: float, y: float, scale: float) -> None:
    iron = "#2f3a5c"
    with pen.at(x, y, scale):
        pen.fill(oval(0, 10, 260, 56), faded("#ffcf8c", 0.5), 34)
        pen.fill("-30,-640! 30,-640! 240,0! -240,0!", faded(LAMPLIGHT, 0.09), 22)
        pen.solid(
            "-7,-600! 7,-600! 11,-170! 20,-150 20,-40 34,0! -34,0! -20,-40 -20,-150 -11,-170!", iron
        )
        for level in (-170, -520, -590):
            pen.solid(box(-19, level - 6, 38, 13, 6), iron)
        for _ in pen.both_sides():
            pen.stroke("6,-526 34,-548 42,-578 24,-584 22,-568", iron, 5)
        glass = shape("-26,-604! 26,-604! 46,-700! -46,-700!")
        pen.fill(glass, radial((0, -650), 66, "#fffdf0", WINDOW_LIGHT, LAMPLIGHT))
        pen.stroke(glass, iron, 6)
        pen.stroke("-10,-604 -17,-700! 17,-700! 10,-604", faded(iron, 0.6), 3)
        pen.solid("-60,-698! -24,-724 0,-764! 24,-724 60,-698!", iron)
        pen.fill("-58,-704 -28,-734 0,-754 28,-734 58,-704 20,-712 -14,-708", "#dfe5fb")
        pen.glow(0, -650, 330, LAMPLIGHT, 0.8)


def bench(pen: Pen, x: float, y: float, scale: float) -> None:
    with pen.at(x, y, scale):
        pen.shade(oval(10, 4, 220, 22), 1, 8)
        for _ in pen.both_sides():
            pen.stroke("140,-196 146,-90! 140,-40 156,0", "#2f3a5c", 12)
        for top in (-190, -156, -122):
            pen.solid(box(-176, top, 352, 25, 5), "#85575c", 5)
        pen.solid(box(-190, -80, 380, 22, 6), "#96635f", 5)
        for _ in pen.both_sides():
            pen.stroke("172,-140 200,-128 200,-96 182,-78", "#2f3a5c", 9)
        for top in (-192, -84):
            with pen.at(0, top):
                pen.fill("-178,2! -140,-11 -30,-11 80,-14 176,0! 130,5 40,3 -80,6", "#dfe5fb")
