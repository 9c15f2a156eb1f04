"""The toolbar above the picture, and the footer with the scene line and the key hints."""

from collections.abc import Sequence
from functools import partial

from webgal_py.messages import localized
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.ui import widgets
from webgal_py.tools.preview.ui.key_help import Hints, localized_hints
from webgal_py.tools.preview.ui.panel_theme import CANVAS, PADDING, ROW, SMALL, WIDTH
from webgal_py.tools.preview.viewport import stretch_of
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

ZOOM_STEP = 1.25
SWITCHES = Rect(CANVAS.left + 16, 26, CANVAS.left + 736, 26 + ROW)
VIEWS = SWITCHES._replace(left=CANVAS.right - 590, right=CANVAS.right - 16)
_LINE = Rect(PADDING, 1306, CANVAS.right, 1372)
BUTTONS = _LINE._replace(left=_LINE.right + PADDING, right=WIDTH - PADDING)
_HINTS = Rect(PADDING, 1380, WIDTH - PADDING, 1432)


class Bars:
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        self._actions, self._pen = actions, pen

    @property
    def magnification(self) -> float:
        """Screen pixels to one of the canvas."""
        return stretch_of(self._actions.canvas.base_matrix)[1] * self._pen.scale

    def zoom(self, factor: float) -> None:
        viewport = self._actions.canvas.viewport
        viewport.zoom(factor, *viewport.centre)

    def show_actual_pixels(self) -> None:
        self.zoom(1 / (self.magnification or 1))

    def controls(self) -> list[Control]:
        actions = self._actions
        template, preview = actions.selection.template, actions.preview_stage
        blink, talk = actions.selection.look.blink_and_talk
        switches = (
            ("Outlines", "O", actions.toggle_outlines, actions.shows_outlines, True),
            ("Anchors", "A", actions.toggle_anchors, actions.shows_anchors, bool(template.anchors)),
            ("Blink", "B", actions.toggle_blinking, preview.view.blinks, bool(blink)),
            ("Talk", "T", actions.toggle_talking, preview.talks, bool(talk)),
        )
        button = partial(widgets.button, self._pen)
        fit, stage, out, actual, closer = widgets.columns(VIEWS, [12, 16, 5.5, 12, 5.5], 8)
        copy, export = widgets.columns(BUTTONS, [4, 6])
        return [
            *switch_buttons(self._pen, switches),
            button("fit", localized("Fit"), fit, actions.canvas.fit_character, key="F"),
            button("stage", localized("Stage"), stage, actions.canvas.fit_stage, key="S"),
            button("out", "−", out, partial(self.zoom, 1 / ZOOM_STEP)),
            button("actual", f"{self.magnification:.0%}", actual, self.show_actual_pixels),
            button("closer", "+", closer, partial(self.zoom, ZOOM_STEP)),
            button("copy", localized("Copy"), copy, actions.copy, key="C"),
            button("export", localized("Export PNG"), export, actions.export, key="E"),
        ]


def switch_buttons(
    pen: WidgetPainter, switches: Sequence[tuple[str, str, widgets.Callback, bool, bool]]
) -> list[Control]:
    """Each is a label, a key, what it does, whether it is on, and whether it is enabled."""
    widths = [widgets.button_width(pen, localized(label), key) for label, key, *_ in switches]
    button, areas = partial(widgets.button, pen), widgets.columns(SWITCHES, widths)
    return [
        button(label, localized(label), area, press, key=key, is_on=is_on, enabled=enabled)
        for (label, key, press, is_on, enabled), area in zip(switches, areas, strict=True)
    ]


def draw_footer(pen: WidgetPainter, line: str, hints: Hints) -> None:
    x = _HINTS.left
    pen.panel(_LINE, USUAL.well)
    text = _LINE._replace(left=_LINE.left + 16, right=_LINE.right - 16)
    pen.write(line, 32, USUAL.text, text, "left")
    for key, meaning in localized_hints(hints):
        x = widgets.draw_key(pen, key, x, _HINTS) + 6
        pen.write(meaning, SMALL, USUAL.muted, _HINTS._replace(left=x), "left")
        x += pen.length(meaning, SMALL) + 52
