"""The menu that Esc opens."""

from collections.abc import Mapping

from webgal_py.ui.screens.dialog import Callback
from webgal_py.ui.screens.page import Control, Page, UiContext
from webgal_py.ui.screens.tabs import BlurredBackground, grid

_WIDTH, _ROW, _GAP = 720.0, 100.0, 26.0


class PausePage(Page):
    def __init__(
        self, ui: UiContext, blurred: BlurredBackground, buttons: Mapping[str, Callback]
    ) -> None:
        super().__init__(ui)
        self._blurred = blurred
        self._buttons = buttons

    def controls(self) -> list[Control]:
        count = len(self._buttons)
        areas = grid(
            self.ui.pen.stage.centered(_WIDTH, count * (_ROW + _GAP) - _GAP), 1, count, _GAP
        )
        rows = zip(self._buttons.items(), areas, strict=True)
        return [self.button(word, area, callback) for (word, callback), area in rows]

    def draw(self) -> None:
        self._blurred.draw(self.ui, self.ui.pen.theme.pause_veil)
        super().draw()
