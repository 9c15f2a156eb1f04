"""The unclaimed things on the office's shelves; each stands on the origin."""

from random import Random

from art.colour import CREAM, GOLD, darker, faded, lighter
from art.pen import Pen
from art.props import tag
from art.shapes import box, evenly, oval, symmetric, union
from art.tailoring import bow, ribbing

RED, BLUE, GREEN, YELLOW, PLUM, TAN = (
    "#c45a58",
    "#5c7fb0",
    "#5c9484",
    "#e0ac58",
    "#93648f",
    "#c08a5c",
)
DYES = (RED, BLUE, GREEN, YELLOW, PLUM)


def teddy(pen: Pen) -> None:
    pen.solid("0,-104 44,-76 50,-16 0,0 -50,-16 -44,-76", TAN)
    pen.fill(oval(0, -42, 26, 30), lighter(TAN, 0.45))
    for _ in pen.both_sides():
        pen.solid("32,-90 58,-76 72,-40 54,-32 38,-58", TAN)
        pen.solid(oval(44, -20, 25, 22), TAN)
        pen.fill(oval(46, -19, 14), lighter(TAN, 0.55))
    with pen.at(4, -130, turn=9):
        for _ in pen.both_sides():
            pen.solid(oval(38, -36, 18), TAN)
            pen.fill(oval(39, -37, 9), "#e8b098")
        pen.solid("0,-44 42,-28 50,14 0,42 -50,14 -42,-28", TAN, 8, 6)
        pen.fill(oval(0, 14, 21, 17), lighter(TAN, 0.6))
        for _ in pen.both_sides():
            pen.fill(oval(21, -4, 4.5), "#3c2430")
            pen.stroke("0,10 0,18! 5,22 10,19", "#3c2430", 2)
        pen.fill(oval(0, 8, 7, 5), "#3c2430")
    with pen.at(0, -88, 0.3):
        bow(pen, RED)
    tag(pen, 62, -44, -16)


def books(pen: Pen, rng: Random, count: int) -> None:
    left = 0.0
    for index in range(count):
        width, height = rng.uniform(20, 34), rng.uniform(96, 146)
        leaning = index == count - 1
        with (
            pen.at(left + 22 * leaning, 0, turn=-11 * leaning),
            pen.piece(box(0, -height, width, height, 3), rng.choice((*DYES, TAN))),
        ):
            for level in (14, 22, height - 16):
                pen.stroke(f"0,{-level} 40,{-level}", faded(GOLD, 0.8), 2.5)
            pen.fill(box(5, 28 - height, width - 10, 24, 2), faded(CREAM, 0.6))
        left += width


def umbrella(pen: Pen, colour: str) -> None:
    pen.stroke("0,0 0,-330! 0,-350 16,-372 38,-358 40,-338", "#5a3834", 9)
    with pen.piece("0,-16! 20,-170 32,-280! 12,-270! 0,-288! -14,-270! -30,-282! -19,-170", colour):
        pen.folds(colour, "12,-270 6,-150 0,-30", "-14,-270 -8,-150 0,-30", width=8)
        pen.stroke("-30,-200 30,-214", lighter(colour, 0.5), 8)
    tag(pen, 2, -326, 24)


def hat(pen: Pen, colour: str, crown: float = 66) -> None:
    pen.solid(oval(0, -12, 76, 13), darker(colour, 0.12))
    with pen.piece(symmetric(f"0,{-crown - 12} 38,{-crown} 46,-16! 0,-9"), colour):
        pen.stroke("-50,-28 0,-22 50,-28", RED, 15)
    tag(pen, 40, -34, -60)


def hat_box(pen: Pen, colour: str) -> None:
    with pen.piece(box(-72, -84, 144, 84, 6), CREAM):
        for left in range(-66, 72, 28):
            pen.fill(box(left, -84, 14, 84), colour)
    pen.solid(box(-78, -98, 156, 24, 5), colour, cast=6)


def bobble_hat(pen: Pen, colour: str) -> None:
    with pen.piece(symmetric("0,-92 38,-72 50,-20! 0,-20"), colour):
        pen.stroke("-50,-46 -33,-58! -17,-46! 0,-58! 17,-46! 33,-58! 50,-46", CREAM, 5)
    with pen.piece(box(-54, -28, 108, 28, 9), CREAM):
        ribbing(pen, CREAM, "-50,-28 50,-28", "-50,0 50,0", 9)
    pen.solid(oval(4, -102, 17), CREAM)


def violin(pen: Pen) -> None:
    body = "0,-132 28,-124 35,-98 24,-84! 22,-70 32,-58! 43,-30 30,-6 0,0"
    pen.solid(symmetric(body), "#c06c3c", cast=8)
    pen.solid(union(box(-6, -190, 12, 110), oval(0, -196, 10)), "#4c3038", 0)
    pen.fill("-9,-44! 9,-44! 0,-4!", "#4c3038")
    for _ in pen.both_sides():
        pen.stroke("13,-78 15,-62 20,-48", "#4c3038", 3)
        pen.stroke("2,-186 4,-44", CREAM, 1)
    tag(pen, 6, -168, -30)


def kettle(pen: Pen, colour: str) -> None:
    pen.stroke("-36,-66 -28,-112 28,-112 36,-66", darker(colour, 0.45), 7)
    pen.solid("-40,-16! -70,-38 -88,-78! -72,-78! -58,-54 -40,-48!", colour)
    with pen.piece(symmetric("0,-78 40,-66 56,-26 46,0! 0,0"), colour):
        pen.stroke("-40,-64 0,-58 40,-64", darker(colour), 2.5)
        pen.line("-30,-50 -38,-32 -36,-14", faded(CREAM, 0.7), 8)
    pen.solid(oval(0, -84, 8), GOLD)


def parcel(pen: Pen, width: float, height: float, paper: str = "#d2a878") -> None:
    with pen.piece(box(-width / 2, -height, width, height, 4), paper, cast=6):
        pen.stroke(f"0,0 0,{-height}", CREAM, 3)
        pen.stroke(f"{-width},{-height / 2} {width},{-height / 2}", CREAM, 3)
    tag(pen, 0, -height * 0.7, -28)


def snow_globe(pen: Pen) -> None:
    with pen.piece(oval(0, -66, 46), "#6f92c8"):
        pen.fill(oval(0, -24, 46, 20), CREAM)
        pen.fill("0,-96! 14,-68! 7,-68! 21,-42! -21,-42! -7,-68! -14,-68!", "#2f6460")
        pen.line("-34,-66 -28,-88 -10,-102", "#ffffffc0", 6)
    pen.solid("-32,-28! 32,-28! 42,0! -42,0!", RED)


def skate(pen: Pen) -> None:
    pen.stroke("-36,-3 56,-3! 66,-12", "#b8c0d4", 5)
    pen.stroke("-22,-3 -22,-18! 40,-18! 40,-3", "#b8c0d4", 4)
    with pen.piece("-34,-112! 8,-116! 14,-66 52,-44 58,-18! -36,-18! -30,-66", CREAM):
        for y in range(-104, -56, 12):
            pen.stroke(f"-4,{y + 3} 16,{y}", RED, 2.5)


def scarf(pen: Pen, colour: str) -> None:
    """Draw a scarf that hangs from the origin."""
    for x, y in (*evenly("7,172 39,168", 6), *evenly("-25,120 11,122", 6)):
        pen.stroke(f"{x},{y} {x + 1},{y + 18}", colour, 4)
    for outline in (
        "-2,-4! 30,-4! 32,90 42,170! 4,174!",
        "-26,-2! 12,-6! 10,60 14,124! -28,122! -28,60",
    ):
        with pen.piece(outline, colour, cast=6):
            for y in range(24, 190, 34):
                pen.stroke(f"-40,{y} 50,{y + 3}", faded(CREAM, 0.85), 10)


def sleeping_cat(pen: Pen) -> None:
    fur, stripe = "#eaa862", "#c47840"
    with pen.piece("-70,0! -76,-56 -10,-98 76,-88 116,-36 100,0!", fur):
        for x in (-6, 26, 58):
            pen.line(f"{x},-104 {x + 12},-78 {x + 10},-54", stripe, 13)
    pen.solid("108,-34 112,2 40,12 -22,6 -20,-14 50,-14", fur, cast=4)
    with pen.at(-74, -36, turn=-10):
        for _ in pen.both_sides():
            pen.solid("12,-34! 44,-64! 48,-14!", fur, 0)
            pen.fill("24,-32! 40,-50! 42,-24!", "#f0a8a0")
        with pen.piece("0,-40 42,-28 56,12 0,38 -56,12 -42,-28", fur, 6):
            pen.fill("0,-6! 30,22 0,42 -30,22", CREAM)
            for x in (-12, 0, 12):
                pen.line(f"{x},-44 {x * 0.8},-18", stripe, 7)
        for _ in pen.both_sides():
            pen.line("13,1 24,8 37,1", "#5a3030", 4)
            pen.stroke("0,14 5,22 12,20", "#5a3030", 2)
            pen.stroke("38,16 68,12", CREAM, 1.5)
        pen.fill(oval(0, 13, 5, 3.5), "#d87878")
