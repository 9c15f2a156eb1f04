"""The head, neck, hands and feet that both characters share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

import skia

from art.colour import SKIN, SKIN_LINE, SKIN_SHADE, darker, faded, lighter, vertical
from art.hair import Lock, shadow_on_skin
from art.pen import Pen
from art.shapes import box, knots, oval, shape, symmetric, trace, tube, union

FINGERS = (
    ("-30,70 -36,130 -28,186", 28),
    ("-8,76 -8,140 1,200", 28),
    ("14,74 17,134 24,189", 27),
    ("32,66 42,116 50,160", 24),
)


def skin(pen: Pen, outline: str | skia.Path, cast: float = 0) -> AbstractContextManager[None]:
    return pen.piece(outline, SKIN, 9, cast, SKIN_LINE, SKIN_SHADE)


def draw_neck(pen: Pen) -> None:
    with skin(pen, symmetric("0,580! 52,580! 49,690 62,738 130,775! 0,860!")):
        pen.fill("-70,580! 70,580! 70,712! 6,742 -70,704!", SKIN_SHADE)


def draw_head(pen: Pen, jaw: str, turn: float, fringe: Sequence[Lock]) -> None:
    for _ in pen.both_sides():
        with skin(pen, "176,-10 204,-22 217,8 203,56 172,76"):
            pen.line("188,10 202,-2 203,24 188,50", SKIN_LINE, 3)
    contour = trace(symmetric(f"0,-290 140,-240 {jaw}"), closed=True)
    contour[:, 0] += turn * (contour[:, 1].clip(0) / 200) ** 2
    outline = shape(contour)
    pen.fill(outline, vertical(-100, 200, "#ffe4d4", "#fff0e4", SKIN))
    pen.rim(outline, -10, -3, "#f7c9c488", 3)
    with pen.within(outline):
        pen.fill(box(-220, -320, 440, 170), SKIN_SHADE)
        shadow_on_skin(pen, fringe)
    pen.stroke(outline, SKIN_LINE, 4.2)


def draw_hand(pen: Pen, glove: str = "") -> None:
    """Draw the back of a resting hand: wrist at the origin, fingers down, thumb to the left."""
    outline = union(
        "-32,-30! -33,10 -45,60 -44,104! 46,96! 44,55 32,8 32,-30!",
        tube("-18,14 -54,62 -70,116", (46, 35, 23)),
        *(tube(spine, (width, width * 0.95, width * 0.72)) for spine, width in FINGERS),
    )
    line = darker(glove, 0.55) if glove else SKIN_LINE
    with pen.piece(outline, glove, 8, 12, line) if glove else skin(pen, outline, 12):
        for gap in ("-22,104 -21,140 -16,178", "4,106 6,142 11,180", "27,98 31,125 37,156"):
            pen.line(gap, line, 3.4, (0.1, 0.9, 1, 1))
        if glove:
            for x in (-18, 0, 18):
                pen.line(f"{x * 0.7},30 {x},76", line, 2.6)


def draw_flat_hand(pen: Pen, glove: str) -> None:
    """Draw the back of a gloved hand with its fingers together, placed as in `draw_hand`."""
    line = darker(glove, 0.55)
    pen.solid(tube("-16,16 -42,62 -44,122", (44, 35, 23)), glove, 8, line=line)
    fingers = (
        ("-24,70 -22,140 -15,198", 27),
        ("-2,76 0,150 4,214", 27),
        ("19,74 21,142 22,200", 26),
        ("34,60 39,116 38,168", 22),
    )
    outline = union(
        "-32,-30! -33,10 -38,60 -36,110! 48,104! 45,55 33,8 32,-30!",
        *(tube(spine, (width, width * 0.97, width * 0.76)) for spine, width in fingers),
    )
    with pen.piece(outline, glove, 9, 6, line):
        for gap in ("-11,112 -10,156 -5,200", "11,114 12,160 13,204", "30,108 31,140 30,176"):
            pen.line(gap, line, 3.4, (0.1, 0.9, 1, 1))
        for x in (-14, 4, 22):
            pen.line(f"{x * 0.7},30 {x},78", line, 2.6)


def draw_open_hand(pen: Pen) -> None:
    """Draw a raised palm: wrist at the origin, fingers up and spread, thumb to the right."""
    fingers = (
        ("27,-76 42,-140 50,-196", 29),
        ("3,-84 5,-154 4,-216", 29),
        ("-19,-80 -29,-144 -38,-200", 28),
        ("-35,-64 -58,-112 -76,-156", 24),
    )
    outline = union(
        "-31,40! -32,0 -47,-44 -50,-92! 0,-114 46,-104! 46,-50 36,-4 31,40!",
        tube("14,-12 58,-48 96,-96", (52, 37, 24)),
        *(tube(spine, (width, width * 0.95, width * 0.74)) for spine, width in fingers),
    )
    with skin(pen, outline):
        pen.fill(oval(-4, -58, 24, 26), "#f7b9b466", blur=9)
        for spine, _ in fingers:
            pen.fill(oval(*knots(spine)[-1], 15), "#f9a8a266", blur=8)
        pen.line("36,-72 12,-48 6,-14", faded(SKIN_LINE, 0.75), 3)
        pen.line("-38,-70 -10,-80 16,-92", faded(SKIN_LINE, 0.5), 2.6)
        pen.line("-18,4 0,8 18,4", faded(SKIN_LINE, 0.45), 2.6)


def draw_boot(pen: Pen, colour: str, fur: str = "") -> None:
    """Draw a laced boot, toe to the right, standing on the origin."""
    pen.solid("-50,-40! -48,0! 10,12 80,14 112,-6! 108,-30!", darker(colour, 0.5))
    upper = "-60,-330! -50,-200 -46,-130 -56,-60 -48,-22! 20,-8 84,-8 108,-36 84,-84 50,-140"
    with pen.piece(f"{upper} 50,-220 62,-330! 0,-318", colour):
        pen.line("16,-30 40,-66 88,-74", darker(colour), 4)
        pen.fill(oval(70, -46, 18, 8), lighter(colour), 3)
        for y in range(-290, -120, 36):
            pen.stroke(f"-4,{y} 36,{y + 26}", lighter(colour, 0.6), 5)
            pen.stroke(f"36,{y} -4,{y + 26}", lighter(colour, 0.6), 5)
    if fur:
        pen.solid("-70,-360 0,-354 72,-360 74,-310 0,-296 -72,-310", fur, cast=10)
