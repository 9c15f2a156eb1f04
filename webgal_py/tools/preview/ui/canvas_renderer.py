"""Draws the canvas area: the stage on a chequerboard, with outlines and anchors over it."""

import math
from collections.abc import Iterable, Iterator

from pyglet import gl

from webgal_py.stage.color import CLEAR, Color
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.ui import panel_theme
from webgal_py.tools.preview.ui.panel_theme import CANVAS, SMALL
from webgal_py.tools.preview.viewport import inverse_point, stretch_of
from webgal_py.ui import theme
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

_SQUARE = 24.0
_SHOWS_PIXELS_FROM = 3.0  # Smoothing would only blur what is magnified this much.
_MOST_TAGS, _TAG_ROW, _TAG_ROOM = 40, 48.0, 200.0
_DOT = theme.PanelStyle(panel_theme.ANCHOR, panel_theme.ANCHOR, 100, theme.color(0xFFFFFF), 3)
_HANDLE = _DOT._replace(top=panel_theme.PICKED_LINE, bottom=panel_theme.PICKED_LINE, radius=6)


def tag_places(
    anchors: Iterable[tuple[str, tuple[float, float]]], edge: float
) -> Iterator[tuple[str, Rect]]:
    """From each anchor to its tag: past the canvas's `edge` if there is room, each in its row."""
    level = -math.inf
    for name, (x, y) in sorted(anchors, key=lambda anchor: anchor[1][1]):
        level = max(y, level + _TAG_ROW)
        is_beside = x < edge < CANVAS.right - _TAG_ROOM
        yield name, Rect(x, y, (edge if is_beside else x) + 20, level)


def shade_around(pen: WidgetPainter, stage: Rect) -> None:
    """Dim what a player would not see."""
    left, top, right, bottom = CANVAS.grown(8)
    for area in (
        Rect(left, top, right, stage.top),
        Rect(left, stage.bottom, right, bottom),
        Rect(left, stage.top, stage.left, stage.bottom),
        Rect(stage.right, stage.top, right, stage.bottom),
    ):
        if area.width > 0 and area.height > 0:
            pen.fill(area, panel_theme.OFF_STAGE)


class CanvasRenderer:
    def __init__(self, actions: PreviewActions, painter: Painter, pen: WidgetPainter) -> None:
        self._actions, self._painter, self._pen = actions, painter, pen

    def draw(self, surface: Surface, *, shows_stage: bool) -> None:
        """It draws past its area, as filters cannot be clipped; the panels go on top."""
        actions, canvas = self._actions, self._actions.canvas
        whole = Rect(0, 0, *actions.selection.template.canvas)
        stage = canvas.viewport.matrix.bounds(canvas.viewport.stage).clipped(CANVAS.grown(8))
        if shows_stage:
            self._pen.fill(stage, panel_theme.STAGE_FLOOR)
        if not actions.background:
            across, down = stretch_of(canvas.base_matrix)
            squares = Rect(0, 0, whole.width * across / _SQUARE, whole.height * down / _SQUARE)
            self._painter.shade(("chequer",), whole, squares, {}, canvas.base_matrix)
        self._sharpen()
        actions.preview_stage.view.draw(surface, actions.now)
        surface.bind()
        if shows_stage:
            shade_around(self._pen, stage)
            self._frame(stage, Matrix(), panel_theme.STAGE_LINE, 2)
        self._draw_outlines()
        if canvas.edits_portrait:
            self._draw_portrait_box()
        elif actions.shows_anchors:
            self._draw_anchors()

    def draw_pointer(self, x: float, y: float) -> None:
        """The canvas point under the mouse, for writing anchors."""
        point = inverse_point(self._actions.canvas.matrix, x, y)
        if point and Rect(0, 0, *self._actions.selection.template.canvas).holds(*point):
            text = f"x {math.floor(point[0])}   y {math.floor(point[1])}"
            self._tag(text, CANVAS.left + 16, CANVAS.bottom - 60, USUAL.muted)

    def _sharpen(self) -> None:
        sprite = self._actions.preview_stage.sprite
        if sprite and (shown := sprite.texture.shown):
            magnification = min(stretch_of(self._actions.canvas.matrix)) * self._pen.scale
            is_close = magnification >= _SHOWS_PIXELS_FROM and shown.picture.reduction == 1
            shown.texture.bind()
            smoothing = gl.GL_NEAREST if is_close else gl.GL_LINEAR
            gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, smoothing)

    def _draw_portrait_box(self) -> None:
        canvas = self._actions.canvas
        matrix, box = canvas.matrix, Rect(*canvas.portrait.box)
        shade_around(self._pen, matrix.bounds(box).clipped(CANVAS.grown(8)))
        self._frame(box, matrix, panel_theme.PICKED_LINE, 4)
        for x, y in (matrix.point(*corner) for corner in canvas.portrait.corners):
            self._pen.panel(Rect(x, y, x, y).grown(13), _HANDLE)

    def _draw_outlines(self) -> None:
        actions, canvas = self._actions, self._actions.canvas
        matrix = canvas.matrix
        for part in dict.fromkeys(actions.selection.look.layers) if actions.shows_outlines else ():
            if outline := canvas.outline_of(part):
                self._frame(outline, matrix, panel_theme.PART_LINE, 2.5)
        if canvas.selected is not None and (outline := canvas.outline_of(canvas.selected)):
            self._frame(outline, matrix, panel_theme.PICKED_LINE, 4)

    def _draw_anchors(self) -> None:
        matrix, anchors = self._actions.canvas.matrix, self._actions.selection.template.anchors
        places = ((name, matrix.point(*point)) for name, point in anchors.items())
        shown = [(name, place) for name, place in places if CANVAS.holds(*place)]
        canvas = matrix.bounds(Rect(0, 0, *self._actions.selection.template.canvas))
        for name, area in tag_places(shown, canvas.right) if len(shown) <= _MOST_TAGS else ():
            x, y, level = area.left, area.top, area.bottom
            self._pen.fill(Rect(x, y, x, level).grown(1), panel_theme.ANCHOR)
            self._pen.fill(Rect(x, level, area.right, level).grown(1), panel_theme.ANCHOR)
            self._tag(name, area.right, level - 22)
        for _, (x, y) in shown:
            self._pen.panel(Rect(x, y, x, y).grown(12), _DOT)

    def _tag(self, text: str, x: float, y: float, color: str = USUAL.text) -> None:
        width = min(480.0, self._pen.length(text[:80], SMALL) + 4)
        area = Rect(x, y, x + width + 24, y + 44)
        self._pen.panel(area, panel_theme.TAG)
        self._pen.write(text, SMALL, color, area.grown(-10))

    def _frame(self, rect: Rect, matrix: Matrix, color: Color, width: float) -> None:
        """A line just outside `rect`, as wide on screen however `matrix` scales and turns it."""
        scale, (across, down) = self._pen.scale, stretch_of(matrix)
        if min(across, down) < 1e-9:
            return
        line = max(1, round(width * scale))
        x, y = rect.width * across * scale / 2 + line, rect.height * down * scale / 2 + line
        centre = ((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2)
        from_pixels = Matrix(1 / (across * scale), 0, centre[0], 0, 1 / (down * scale), centre[1])
        uniforms = {
            "half_size": (x, y),
            "shape": (0.0, line, 0.0),
            **dict.fromkeys(("top", "bottom", "shadow"), CLEAR),
            "outline": color,
            "opacity": 1.0,
        }
        area = Rect(-x, -y, x, y).grown(1)
        self._painter.shade(("panel",), area, area, uniforms, matrix.after(from_pixels))
