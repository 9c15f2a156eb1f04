"""Hair, built from pointed locks that share one gradient and one band of shine."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import skia

from art.colour import SKIN_SHADE, Ink, faded
from art.pen import Pen
from art.shapes import band, edges, evenly, moved, shape

Lock = tuple[str, float]

LOCK_PROFILE = (0.3, 0.74, 0.97, 1, 0.86, 0.54, 0)
LOCK_LINE = (0, 0.45, 0.9, 1, 0.6)


@dataclass(frozen=True)
class Hair:
    """The inks of a head of hair."""

    base: Ink
    shadow: str
    shine: str
    line: str

    def mass(self, pen: Pen, outline: str, shadowed: float = 0) -> None:
        pen.stroke(shape(outline), self.line, 8)
        pen.fill(outline, self.base)
        pen.fill(outline, faded(self.shadow, shadowed))

    def locks(self, pen: Pen, locks: Sequence[Lock]) -> None:
        """Lay locks over each other; their lines fade out at the roots so that they merge."""
        for spine, width in locks:
            widths = [width * k for k in LOCK_PROFILE]
            outline = band(spine, widths)
            left, right = edges(spine, widths)
            under = band(evenly(spine)[18:], (0, width * 1.12, width * 0.95, 0))
            pen.tint(moved(under, 4, 9), faded(self.shadow, 0.55))
            pen.fill(outline, self.base)
            with pen.within(outline):
                pen.line(left[6:], faded(self.shine, 0.16), width * 0.4)
                pen.line(right[14:], faded(self.shadow, 0.42), width * 0.5)
                pen.line((left * 0.6 + right * 0.4)[22:56], faded(self.shadow, 0.6), 2.6)
            for edge in (left, right):
                pen.line(edge[8:], self.line, 3.8, LOCK_LINE)

    def gleam(
        self, pen: Pen, arc: str, crown: tuple[float, float], height: float = 50, flecks: int = 32
    ) -> None:
        """Draw the band of shine as flecks that point at the crown."""
        rng = random.Random(arc)
        pen.tint(band(arc, (20, height * 1.3, height * 1.3, 20)), faded(self.shine, 0.36), 15)
        pen.tint(band(arc, (0, 22, 26, 22, 0)), faded(self.shine, 0.3), 4)
        for spot in evenly(arc, flecks)[1:-1]:
            ray = (spot - crown) * (0.55, 1)
            ray *= height * rng.uniform(0.3, 0.8) / np.linalg.norm(ray)
            fleck = np.array([spot - ray * rng.uniform(0.5, 1), spot + ray])
            pen.tint(band(fleck, (0, rng.uniform(6, 15), 0)), faded(self.shine, 0.55))

    def backlight(self, pen: Pen, *contours: str) -> None:
        """Light the outer edge, which parts dark hair from a night sky."""
        for contour in contours:
            pen.tint(band(contour, (0, 26, 30, 20, 0)), faded(self.shine, 0.3), 7)
            pen.tint(band(contour, (0, 7, 9, 6, 0)), faded(self.shine, 0.75))

    def strays(self, pen: Pen, *curves: str) -> None:
        for curve in curves:
            pen.line(curve, self.line, 6)
            pen.line(curve, self.base, 3.6)


def shadow_on_skin(pen: Pen, locks: Sequence[Lock]) -> None:
    for spine, width in locks:
        pen.fill(moved(band(spine, [width * k for k in LOCK_PROFILE]), 6, 17), SKIN_SHADE, 1)


def thin_over_brows(pen: Pen, brows: str) -> None:
    """Let the brows show through a fringe, as they carry much of each expression."""
    pen.fill(brows, "#00000030", blur=14, blend=skia.BlendMode.kDstOut)
