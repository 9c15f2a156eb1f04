"""The switches above the picture, and the line and the keys below it."""

from functools import partial

from webgal_py.stage.geometry import WIDTH, Rect
from webgal_py.tools.preview import look, widgets
from webgal_py.tools.preview.keys import Hints
from webgal_py.tools.preview.studio import Studio
from webgal_py.tools.preview.viewport import stretch_of
from webgal_py.ui import theme
from webgal_py.ui.screens import look as menus
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.pen import Pen

ZOOM_STEP = 1.25
_SWITCHES = Rect(look.EASEL.left + 16, 26, look.EASEL.left + 736, 26 + look.ROW)
_VIEWS = _SWITCHES._replace(left=look.EASEL.right - 590, right=look.EASEL.right - 16)
_LINE = Rect(look.PADDING, 1306, look.EASEL.right, 1372)
_DEEDS = _LINE._replace(left=_LINE.right + look.PADDING, right=WIDTH - look.PADDING)
_HINTS = Rect(look.PADDING, 1380, WIDTH - look.PADDING, 1432)


class Bars:
    def __init__(self, studio: Studio, pen: Pen) -> None:
        self._studio, self._pen = studio, pen

    @property
    def magnification(self) -> float:
        """Screen pixels to one of the canvas."""
        return stretch_of(self._studio.easel.base_matrix)[1] * self._pen.scale

    def zoom(self, factor: float) -> None:
        viewport = self._studio.easel.viewport
        viewport.zoom(factor, *viewport.centre)

    def show_actual_pixels(self) -> None:
        self.zoom(1 / (self.magnification or 1))

    def controls(self) -> list[Control]:
        studio, template, theatre = (
            self._studio,
            self._studio.wardrobe.template,
            self._studio.theatre,
        )
        switches = (
            ("Outlines", "O", studio.switch_outlines, studio.shows_outlines, True),
            ("Anchors", "A", studio.switch_anchors, studio.shows_anchors, bool(template.anchors)),
            ("Blink", "B", studio.switch_blinking, theatre.view.blinks, bool(template.blink)),
            ("Talk", "T", studio.switch_talking, theatre.talks, bool(template.talk)),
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
            button("fit", "Fit", fit, studio.easel.fit_character, key="F"),
            button("stage", "Stage", stage, studio.easel.fit_stage, key="S"),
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
        pen.write(self._studio.wardrobe.line, 32, theme.PAPER, text, "left")
        for key, meaning in hints:
            x = widgets.draw_key(pen, key, x, _HINTS) + 6
            pen.write(meaning, look.SMALL, theme.MUTED, _HINTS._replace(left=x), "left")
            x += pen.length(meaning, look.SMALL) + 52
