"""Zoom and pan: which part of the stage the previewer shows."""

import math

from webgal_py.compositor.picture import Size
from webgal_py.motion.positions import figure_center
from webgal_py.motion.transform import Transform
from webgal_py.project.stage_size import StageSize
from webgal_py.stage.geometry import Matrix, Rect, posed, stage_area

_MARGIN = 40.0
_FARTHEST, _NEAREST = 0.05, 200.0


def canvas_to_stage(canvas: Size, pose: Transform, stage: StageSize) -> Matrix:
    """From a character's canvas to the stage, at its centre place."""
    x, y, fit = figure_center("center", canvas, stage.layout)
    return posed(pose.zoomed(stage.zoom), canvas, fit, x, y)


def stretch_of(matrix: Matrix) -> tuple[float, float]:
    """How long a step across and a step down become."""
    return math.hypot(matrix.xx, matrix.yx), math.hypot(matrix.xy, matrix.yy)


def inverse_point(matrix: Matrix, x: float, y: float) -> tuple[float, float] | None:
    """The point that `matrix` puts at x, y. None if it squashes everything flat."""
    area = matrix.xx * matrix.yy - matrix.xy * matrix.yx
    if abs(area) < 1e-12:
        return None
    x, y = x - matrix.x0, y - matrix.y0
    return (matrix.yy * x - matrix.xy * y) / area, (matrix.xx * y - matrix.yx * x) / area


class Viewport:
    def __init__(self, area: Rect, size: StageSize) -> None:
        self.area, self.size, self.stage = area, size, stage_area(size)
        self.matrix = Matrix()  # from the stage to the screen
        self.is_fitted = False  # Once the artist has chosen a view, nothing else changes it.

    @property
    def centre(self) -> tuple[float, float]:
        return self.area.left + self.area.width / 2, self.area.top + self.area.height / 2

    @property
    def camera(self) -> Transform:
        middle = self.stage.center
        x, y = self.matrix.point(*middle)
        camera = Transform(x - middle[0], y - middle[1], self.matrix.xx, self.matrix.yy)
        return camera.zoomed(1 / self.size.zoom)

    def fit(self, shown: Rect) -> None:
        room = self.area.grown(-_MARGIN)
        zoom = min(room.width / max(1.0, shown.width), room.height / max(1.0, shown.height))
        zoom, (x, y) = min(zoom, _NEAREST), self.centre
        left = x - zoom * (shown.left + shown.width / 2)
        top = y - zoom * (shown.top + shown.height / 2)
        self.matrix, self.is_fitted = Matrix(zoom, 0, left, 0, zoom, top), True

    def zoom(self, factor: float, x: float, y: float) -> None:
        """What lies at x, y stays there."""
        old = self.matrix.xx
        factor = min(max(old * factor, min(old, _FARTHEST)), _NEAREST) / old
        self._change(Matrix(factor, 0, x - factor * x, 0, factor, y - factor * y))

    def pan(self, across: float, down: float) -> None:
        self._change(Matrix(x0=across, y0=down))

    def _change(self, change: Matrix) -> None:
        self.matrix, self.is_fitted = change.after(self.matrix), False
