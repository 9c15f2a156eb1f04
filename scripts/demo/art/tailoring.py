"""Details of clothes: buttons, ribbing, cable knit and bows."""

from art.colour import GOLD, darker, faded, lighter
from art.pen import Pen
from art.shapes import evenly, oval


def button(pen: Pen, x: float, y: float, radius: float = 13, colour: str = GOLD) -> None:
    pen.solid(oval(x, y, radius), colour, radius * 0.35, cast=5)
    pen.fill(oval(x - radius * 0.3, y - radius * 0.35, radius * 0.28), "#ffffffd0")


def ribbing(pen: Pen, colour: str, top: str, bottom: str, count: int) -> None:
    for start, end in zip(evenly(top, count), evenly(bottom, count), strict=True):
        pen.line(f"{start[0]},{start[1]} {end[0]},{end[1]}", faded(darker(colour), 0.38), 5)


def stitches(pen: Pen, colour: str, seam: str, count: int) -> None:
    points = evenly(seam, count * 2)
    for index in range(0, len(points), 2):
        pen.stroke(points[index : index + 2], colour, 2.6)


def cable(pen: Pen, colour: str, spine: str, twists: int, scale: float = 1) -> None:
    for x, y in evenly(spine, twists):
        with pen.at(x, y, scale):
            twist = "24,-44 2,-12 -22,12 -22,42"
            pen.line(twist, faded(darker(colour), 0.42), 8)
            with pen.at(12, 8):
                pen.line(twist, faded(lighter(colour, 0.5), 0.55), 12)
            pen.line("25,-40 30,-16 22,8", faded(darker(colour), 0.3), 5)


def bow(pen: Pen, colour: str) -> None:
    for _ in pen.both_sides():
        pen.solid("-2,4! 14,70 30,140! 48,118! 72,128! 46,62 14,0!", colour, cast=8)
        with pen.piece("6,-8! 48,-32 88,-28 94,8 78,42 40,30 6,10!", colour, cast=8):
            pen.folds(colour, "12,0 40,-4 66,4", width=16)
    pen.solid("-14,-16 14,-16 16,16 -16,16", colour)
