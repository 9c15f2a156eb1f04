"""Faces, drawn about the point between the eyes from a few numbers per expression."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from art.colour import SKIN_LINE, WHITE, darker, faded, mix, vertical
from art.pen import FAR_END, Pen
from art.shapes import Points, band, evenly, oval, shape, written

EYE_SPACING = 96
EYE_Y = 14
MOUTH_Y = 133
SHUT_LID = "-50,14 -26,27 4,31 36,25 60,8"
HAPPY_LID = "-50,22 -28,-3 4,-13 36,-3 58,22"


@dataclass(frozen=True)
class Features:
    """What makes a face one person's. Lids run from the nose outwards."""

    upper_lid: str
    lower_lid: str
    iris: tuple[str, str, str]
    lash: str
    brow: str
    brow_width: float
    talk_width: float


@dataclass(frozen=True)
class Expression:
    """Openness runs from 0 (shut) to 1; a positive worry lifts the brows' inner ends."""

    eyes_open: float = 1
    happy_eyes: bool = False
    squint: float = 0
    gaze: tuple[float, float] = (0, 0)
    iris_size: float = 1
    brow_lift: float = 0
    worry: float = 0
    mouth_open: float = 0
    mouth_width: float = 22
    smile: float = 0
    blush: float = 0.3
    tears: bool = False
    puffed: bool = False

    @property
    def is_shut(self) -> bool:
        return self.eyes_open < 0.3


def _iris(pen: Pen, features: Features) -> None:
    deep, middle, bright = features.iris
    disc = oval(0, 0, 40, 50)
    pen.fill(disc, vertical(-40, 44, deep, middle, bright))
    with pen.within(disc):
        pen.fill(oval(0, -6, 26, 30), faded(deep, 0.3), blur=2)
        pen.fill(oval(0, 36, 26, 16), faded(mix(bright, WHITE, 0.4), 0.9), blur=3)
        pen.fill(oval(0, -3, 14, 20), darker(deep, 0.45))
        pen.fill(oval(0, -46, 52, 34), faded(darker(deep, 0.4), 0.55))
    pen.stroke(disc, darker(deep, 0.3), 3.5)


def _lashes(pen: Pen, lid: Points, colour: str, weight: float) -> None:
    spine = lid - (0, weight * 0.3)
    widths = [weight * k for k in (0.08, 0.62, 0.92, 1, 1.05, 0.5)]
    pen.fill(band(np.add(spine, (0, 2)), widths), "#c9666e99", blur=1.5)
    pen.fill(band(spine, widths), colour)
    for index, reach in ((-9, (25, 0)), (-17, (23, -9)), (-27, (13, -13))):
        flick = spine[index] + np.array([(0, 0), (reach[0] * 0.6, reach[1] * 0.55 + 3), reach])
        pen.line(flick, colour, weight * 0.6, FAR_END)


def _lids(features: Features, mood: Expression) -> tuple[Points, Points]:
    shut = evenly(SHUT_LID)
    across = np.linspace(-1, 1, len(shut))
    upper = shut + (evenly(features.upper_lid) - shut) * mood.eyes_open
    upper[:, 1] += across * mood.worry * 7
    lower = evenly(features.lower_lid)
    lower += (shut - lower) * max(0, 0.6 - mood.eyes_open)
    lower[:, 1] -= mood.squint * 13 * (1 - across**2)
    return upper, lower


def _eyeball(pen: Pen, features: Features, mood: Expression, side: int) -> None:
    upper, lower = _lids(features, mood)
    white = shape(np.vstack([upper, lower[::-1]]))
    pen.fill(white, "#fffdfc", blur=0.8)
    with pen.within(white):
        pen.fill(band(upper, (26, 36, 26)), "#b9b2dc99")
        with pen.at(mood.gaze[0] * side - 3, mood.gaze[1] + 2, mood.iris_size, side=side):
            _iris(pen, features)
            with pen.at(-15, max(-17, upper[:, 1].min() + 19), turn=25):
                pen.fill(oval(0, 0, 11, 13), WHITE)
            pen.fill(oval(19, 19, 5), "#ffffffe6")
            pen.fill(oval(-18, 24, 3), "#ffffffb0")
            pen.fill(oval(21, -10, 6, 9), "#d8c8ff55")
        if mood.tears:
            pen.fill(band(lower - (0, 3), (4, 16, 20, 8)), "#e4f6ffaa")


def _rims(pen: Pen, features: Features, mood: Expression) -> None:
    upper, lower = _lids(features, mood)
    if mood.is_shut:
        _lashes(pen, evenly(HAPPY_LID) if mood.happy_eyes else upper, features.lash, 11)
        return
    pen.line(lower[16:58], mix(features.lash, SKIN_LINE, 0.55), 4.5)
    corner = written([upper[-7] - (0, 3), upper[-1] * 0.65 + lower[-1] * 0.35, lower[-8]])
    pen.line(corner, features.lash, 10, FAR_END)
    pen.line(upper[8:42] - (0, 18), faded(SKIN_LINE, 0.55), 3)
    _lashes(pen, upper, features.lash, 14)


def _tear(pen: Pen) -> None:
    """On the cheek, where a blink leaves it be."""
    with pen.at(42, 64):
        drop = "0,-9! 9,6 0,16 -9,6"
        pen.fill(drop, "#dff3ffe0")
        pen.stroke(shape(drop), "#8fb6d8", 1.8)
        pen.fill(oval(-2, 5, 3), WHITE)


def _brow(pen: Pen, features: Features, mood: Expression) -> None:
    brow = evenly("-46,-80 -8,-91 28,-90 58,-79")
    outward = np.linspace(0, 1, len(brow))
    brow[:, 1] += mood.worry * (12 - 28 * (1 - outward) ** 1.8) - mood.brow_lift
    pen.line(brow, features.brow, features.brow_width, (0.45, 1, 0.9, 0.55, 0.05))


def _mouth(pen: Pen, features: Features, mood: Expression) -> None:
    across = -np.cos(np.linspace(0, np.pi, 41))
    bulge = np.sqrt((1 - across**2).clip(0))
    lip = np.column_stack([across * mood.mouth_width, mood.smile * (5 - 13 * across**2)])
    if mood.mouth_open < 0.05:
        if mood.puffed:
            lip[:, 1] = np.abs(across) ** 1.3 * 11 - 5
        pen.line(lip, "#9a4a4c", 5, (0.45, 0.9, 0.9, 0.9, 0.45))
        pen.fill(oval(0, 15, 11, 4), "#f0909066", blur=2.5)
        return
    gap, roundness = mood.mouth_open * 52, 1 - min(1, max(0, mood.smile))
    upper, lower = lip.copy(), lip.copy()
    upper[:, 1] -= bulge * (gap * 0.45 * roundness + 4) + gap * 0.1
    lower[:, 1] += bulge * gap * (0.8 - 0.3 * roundness) - gap * 0.1
    opening = shape(np.vstack([upper, lower[::-1]]))
    pen.fill(opening, "#c2505c")
    with pen.within(opening):
        pen.fill(oval(2, lower[:, 1].max(), mood.mouth_width * 0.9, gap * 0.55), "#f48d8f")
        if mood.smile > 0.5 and mood.mouth_open > 0.5:
            pen.line(upper, WHITE, gap * 0.36, (0.2, 1, 1, 1, 0.2))

    pen.stroke(opening, "#8e4044", 3.2)


def _cheeks(pen: Pen, mood: Expression) -> None:
    for _ in pen.both_sides():
        pen.fill(oval(106, 0, 42, 21), faded("#ff7d86", 0.2 + mood.blush * 0.5), blur=13)
    if mood.blush > 0.8:
        pen.fill(oval(0, -10, 90, 15), "#ff7d8640", blur=12)
    for x in (-124, -108, -92, 92, 108, 124):
        pen.line(f"{x + 5},-9 {x - 5},9", faded("#e2626e", mood.blush * 0.8), 3)
    if mood.puffed:
        pen.line("54,34 46,50 52,66", faded(SKIN_LINE, 0.7), 3.5)


def _each_eye(pen: Pen, turn: float) -> Iterator[int]:
    for side in (-1, 1):
        with pen.at(side * EYE_SPACING + turn * 0.7, EYE_Y, side=side):
            pen.canvas.scale(1 - side * turn / 450, 1)
            yield side


def draw_cheeks(pen: Pen, _: Features, mood: Expression, turn: float) -> None:
    with pen.at(turn * 0.5, EYE_Y + 70):
        _cheeks(pen, mood)


def draw_eyeballs(pen: Pen, features: Features, mood: Expression, turn: float) -> None:
    for side in _each_eye(pen, turn):
        if not mood.is_shut:
            _eyeball(pen, features, mood, side)


def draw_lids(pen: Pen, features: Features, mood: Expression, turn: float) -> None:
    for _ in _each_eye(pen, turn):
        _rims(pen, features, mood)


def _brows(pen: Pen, features: Features, mood: Expression, turn: float) -> None:
    for _ in _each_eye(pen, turn):
        _brow(pen, features, mood)


def draw_mouth(pen: Pen, features: Features, mood: Expression, turn: float) -> None:
    with pen.at(turn * 1.15, MOUTH_Y):
        _mouth(pen, features, mood)


def draw_face(pen: Pen, features: Features, mood: Expression, turn: float) -> None:
    """Draw a face that looks `turn` pixels to the right; what stands out most moves most."""
    for draw in (draw_cheeks, draw_eyeballs, draw_lids, _brows, draw_mouth):
        draw(pen, features, mood, turn)
    for _ in _each_eye(pen, turn):
        if mood.tears:
            _tear(pen)
    with pen.at(turn * 1.5, EYE_Y + 72):
        pen.fill(oval(0, 0, 9, 7), "#f5a09a55", blur=4)
        pen.line(f"0,-8 {turn * 0.25},1 0,7", faded(SKIN_LINE, 0.85), 3.8)
        pen.fill(oval(-turn * 0.4, -6, 3, 4), "#ffffffcc")


def draw_blush(pen: Pen, turn: float) -> None:
    """To be multiplied and clipped to the head, so it may run past the cheeks and the ears."""
    with pen.at(turn * 0.6, EYE_Y + 68):
        pen.fill(oval(0, 0, 250, 50), "#ffb0b488", blur=22)
        for _ in pen.both_sides():
            pen.fill(oval(112, 4, 62, 28), "#ff9aa290", blur=16)
            pen.fill(oval(204, -56, 26, 48), "#ff9aa2b0", blur=10)
        for x in (-66, -48, -30, 30, 48, 66):
            pen.line(f"{x + 5},-17 {x - 5},1", "#ec8089c0", 3)
