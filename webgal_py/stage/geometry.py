"""The coordinates of all drawing: layout units (see `StageSize`), origin top left, y down.

The stage's own rectangle is `brush.stage`, `painter.stage` or `surface.stage`. A length that a
scene gives is in stage pixels: multiply it by `painter.zoom` or `brush.zoom`.
"""

import math
from typing import NamedTuple

from webgal_py.motion.transform import Transform
from webgal_py.project.stage_size import StageSize


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def is_upright(self) -> bool:
        return self.height > self.width

    @property
    def size_text(self) -> str:
        return f"{self.width:.0f} x {self.height:.0f}"

    def centered(self, width: float, height: float) -> "Rect":
        """A rectangle of that size in its middle."""
        x, y = self.center
        return Rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def clipped(self, outer: "Rect") -> "Rect":
        left, top = max(self.left, outer.left), max(self.top, outer.top)
        right, bottom = min(self.right, outer.right), min(self.bottom, outer.bottom)
        return Rect(left, top, max(left, right), max(top, bottom))

    def over(self, width: float, height: float) -> "Rect":
        """As shares of a whole of that size."""
        return Rect(self.left / width, self.top / height, self.right / width, self.bottom / height)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


def stage_area(size: StageSize) -> Rect:
    return Rect(0.0, 0.0, *size.layout)


USUAL_STAGE = stage_area(StageSize())


class Matrix(NamedTuple):
    """An affine map: x' = xx x + xy y + x0, and likewise for y."""

    xx: float = 1.0
    xy: float = 0.0
    x0: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    y0: float = 0.0

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.xx * x + self.xy * y + self.x0, self.yx * x + self.yy * y + self.y0

    def after(self, first: "Matrix") -> "Matrix":
        x0, y0 = self.point(first.x0, first.y0)
        return Matrix(
            self.xx * first.xx + self.xy * first.yx,
            self.xx * first.xy + self.xy * first.yy,
            x0,
            self.yx * first.xx + self.yy * first.yx,
            self.yx * first.xy + self.yy * first.yy,
            y0,
        )

    def bounds(self, rect: Rect) -> Rect:
        corners = [self.point(x, y) for x in rect[0::2] for y in rect[1::2]]
        xs, ys = zip(*corners, strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))


IDENTITY = Matrix()


def posed(pose: Transform, size: tuple[float, float], fit: float, x: float, y: float) -> Matrix:
    """From an image's pixels to the stage: scale and turn about its centre, then put it at x, y."""
    cos, sin = math.cos(pose.rotation), math.sin(pose.rotation)
    across, down = fit * pose.scale_x, fit * pose.scale_y
    placed = Matrix(cos * across, -sin * down, x + pose.x, sin * across, cos * down, y + pose.y)
    return placed.after(Matrix(x0=-size[0] / 2, y0=-size[1] / 2))
