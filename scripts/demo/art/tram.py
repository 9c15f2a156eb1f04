"""Rin's tram, seen from a front corner so that its side runs into the distance."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import skia

from art.colour import GOLD, darker, faded, lighter, vertical
from art.pen import Pen
from art.props import TASSEL, garland
from art.scenery import LAMPLIGHT, WINDOW_LIGHT, snow_cap
from art.shapes import box, oval, star, symmetric, trace
from art.tailoring import bow

PAINT = "#3a8088"
IVORY = "#e4d2b8"
CHASSIS = "#2c2e4c"
HALF_WIDTH = 200
LENGTH = 1100


@contextmanager
def _along_side(pen: Pen) -> Iterator[None]:
    flat = [(0, -560), (LENGTH, -560), (LENGTH, 0), (0, 0)]
    seen = [(HALF_WIDTH - 6, -560), (860, -440), (860, -62), (HALF_WIDTH - 6, 0)]
    perspective = skia.Matrix()
    perspective.setPolyToPoly([skia.Point(*p) for p in flat], [skia.Point(*p) for p in seen])
    with pen.at():
        pen.canvas.concat(perspective)
        yield


def _window(pen: Pen, x: float, width: float) -> None:
    pane = box(x, -484, width, 196, 18)
    pen.stroke(pane, "#8a5a48", 12)
    pen.fill(pane, vertical(-484, -288, "#fff2c4", WINDOW_LIGHT, "#f5a858"))
    with pen.within(pane):
        pen.fill(box(x + 14, -330, width - 28, 60, 16), "#c8604c90")
        pen.stroke(f"{x + width / 2},-440 {x + width / 2},-410", "#b87848", 3)
        pen.stroke(oval(x + width / 2, -399, 11), "#b87848", 3)
        pen.stroke(f"{x},-442 {x + width},-442", "#8a5a48", 6)
        pen.stroke(f"{x},-310 {x + width},-450", "#ffffff30", 26)


def _side(pen: Pen, rng: Random) -> None:
    pen.fill(box(0, -90, LENGTH - 40, 56), CHASSIS)
    for x in (200, 360, 780, 940):
        pen.solid(oval(x, -46, 58, 50), CHASSIS)
        pen.stroke(oval(x, -46, 36, 30), lighter(CHASSIS, 0.2), 5)
    pen.solid(box(0, -520, LENGTH, 270), IVORY, 0)
    pen.solid(box(0, -256, LENGTH, 180, 8), PAINT, 0)
    for x in range(220, LENGTH - 100, 174):
        _window(pen, x, 146)
        pen.stroke(box(x, -220, 146, 104, 10), faded(GOLD, 0.7), 3)
    pen.fill(box(0, -264, LENGTH, 13), GOLD)
    pen.solid(box(30, -504, 160, 420, 10), darker(PAINT, 0.15), 0)
    _window(pen, 52, 116)
    pen.stroke("204,-380 204,-170", GOLD, 6)
    pen.solid(box(20, -70, 180, 16, 4), lighter(CHASSIS, 0.15))
    pen.shade(box(0, -520, LENGTH, 444), 0.55)
    pen.solid(f"-60,-514! -60,-580! {LENGTH - 40},-580! {LENGTH + 24},-514!", "#7c4454", 0)
    snow_cap(pen, rng, f"-120,-570 500,-574 {LENGTH + 10},-556", 44)


def _front(pen: Pen, rng: Random) -> None:
    pen.solid(symmetric("0,-90! 180,-90! 150,4! 0,16"), CHASSIS)
    for x in range(-140, 141, 28):
        pen.stroke(f"{x},-60 {x * 0.9},2", lighter(CHASSIS, 0.2), 5)
    pen.solid(symmetric("0,-530 200,-520! 200,-250! 0,-240"), IVORY, 24)
    with pen.piece(symmetric("0,-246 200,-256! 202,-130 194,-76! 0,-62"), PAINT, 30):
        pen.stroke(
            "-176,-224 0,-214 176,-224! 174,-106! 0,-94 -174,-106! -176,-224", faded(GOLD, 0.7), 3
        )
    pen.stroke("-200,-258 0,-247 200,-258", GOLD, 12)
    pen.stroke("-204,-74 0,-58 204,-74", "#8c4450", 20)
    for x, width in ((-180, 84), (-76, 152), (96, 84)):
        _window(pen, x, width)
    pen.solid(symmetric("0,-606 140,-590 222,-514! 0,-520"), "#8c4c58", 14, 14)
    snow_cap(pen, rng, "-214,-546 -130,-594 0,-610 130,-596 214,-560", 36)
    pen.solid(box(-84, -584, 168, 54, 12), CHASSIS, 0)
    pen.fill(box(-75, -576, 150, 38, 7), WINDOW_LIGHT)
    for x, size in ((-42, 9), (0, 15), (42, 9)):
        pen.fill(star(x, -556, size), TASSEL)
    with pen.at(0, -166):
        garland(pen, rng, trace("0,-54 54,0 0,54 -54,0", closed=True), 34)
        pen.solid(oval(0, 0, 40), GOLD)
        pen.fill(oval(0, 0, 30), "#fffbe6")
        with pen.at(0, 58, 0.42):
            bow(pen, TASSEL)


def draw_tram(pen: Pen, rng: Random) -> None:
    """Draw the tram with the middle of its front standing on the origin."""
    pen.fill("-230,16! 240,30! 890,-50! 400,-110!", "#34387890", 12)
    pen.stroke("340,-550 430,-670! 350,-760! 270,-670! 360,-550", CHASSIS, 6)
    pen.stroke("290,-756 350,-764 410,-756", CHASSIS, 8)
    with _along_side(pen):
        _side(pen, rng)
    _front(pen, rng)
    for x, y in ((0, -390), (380, -370), (680, -330)):
        pen.glow(x, y, 340, LAMPLIGHT, 0.25)
    pen.glow(0, -166, 240, "#ffd890", 0.85)
