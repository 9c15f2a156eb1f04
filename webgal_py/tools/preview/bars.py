"""The switches above the picture, and the line and the keys below it."""

from functools import partial

from webgal_py.stage.geometry import WIDTH, Rect
from webgal_py.tools.preview import panel_theme, widgets
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.key_help import Hints
from webgal_py.tools.preview.viewport import stretch_of
from webgal_py.ui import theme
from webgal_py.ui.screens import screen_theme as menus
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

ZOOM_STEP = 1.25
_SWITCHES = Rect(
    panel_theme.EASEL.left + 16, 26, panel_theme.EASEL.left + 736, 26 + panel_theme.ROW
)
_VIEWS = _SWITCHES._replace(left=panel_theme.EASEL.right - 590, right=panel_theme.EASEL.right - 16)
_LINE = Rect(panel_theme.PADDING, 1306, panel_theme.EASEL.right, 1372)
_DEEDS = _LINE._replace(left=_LINE.right + panel_theme.PADDING, right=WIDTH - panel_theme.PADDING)
_HINTS = Rect(panel_theme.PADDING, 1380, WIDTH - panel_theme.PADDING, 1432)


class Bars:
    def __init__(self, studio: PreviewActions, pen: WidgetPainter) -> None:
        self._studio, self._pen = studio, pen

    @property
    def magnification(self) -> float:
        """Screen pixels to one of the canvas."""
        return stretch_of(self._studio.canvas.base_matrix)[1] * self._pen.scale

    def zoom(self, factor: float) -> None:
        viewport = self._studio.canvas.viewport
        viewport.zoom(factor, *viewport.centre)

    def show_actual_pixels(self) -> None:
        self.zoom(1 / (self.magnification or 1))

    def controls(self) -> list[Control]:
        studio, template, preview_stage = (
            self._studio,
            self._studio.selection.template,
            self._studio.preview_stage,
        )
        switches = (
            ("Outlines", "O", studio.switch_outlines, studio.shows_outlines, True),
            ("Anchors", "A", studio.switch_anchors, studio.shows_anchors, bool(template.anchors)),
            ("Blink", "B", studio.switch_blinking, preview_stage.view.blinks, bool(template.blink)),
            ("Talk", "T", studio.switch_talking, preview_stage.talks, bool(template.talk)),
        )
        widths = [widgets.button_width(self._pen, label, key) for label, key, *_ in switches]
        button = partial(widgets.button, self._pen)
        fit, stage, out, actual, closer = widgets.columns(_VIEWS, [12, 16, 5.5, 12, 5.5], 8)
        copy, export = widgets.columns(_DEEDS, [4, 6])
        return [
            *(
                button(label, label, area, press, key=key, is_on=is_on, enabled=enabled)
                for (label, key, press, is_on, enabled), area in zip(
                    switches, widgets.columns(_SWITCHES, widths), strict=True
                )
            ),
            button("fit", "Fit", fit, studio.canvas.fit_character, key="F"),
            button("stage", "Stage", stage, studio.canvas.fit_stage, key="S"),
            button("out", "−", out, partial(self.zoom, 1 / ZOOM_STEP)),
            button("actual", f"{self.magnification:.0%}", actual, self.show_actual_pixels),
            button("closer", "+", closer, partial(self.zoom, ZOOM_STEP)),
            button("copy", "Copy", copy, studio.copy, key="C"),
            button("export", "Export PNG", export, studio.export, key="E"),
        ]

    def draw(self, hints: Hints) -> None:
        """What lies under their controls."""
        pen, x = self._pen, _HINTS.left
        pen.panel(_LINE, menus.WELL)
        text = _LINE._replace(left=_LINE.left + 16, right=_LINE.right - 16)
        pen.write(self._studio.selection.line, 32, theme.PAPER, text, "left")
        for key, meaning in hints:
            x = widgets.draw_key(pen, key, x, _HINTS) + 6
            pen.write(meaning, panel_theme.SMALL, theme.MUTED, _HINTS._replace(left=x), "left")
            x += pen.length(meaning, panel_theme.SMALL) + 52
