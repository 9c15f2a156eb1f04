"""Export, import and clearing of the player's data."""

from collections.abc import Mapping
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens.dialog import Callback
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, grid


class DataPage(TabPage):
    def __init__(self, tabs: Tabs, buttons: Mapping[str, Callback], folder: str) -> None:
        super().__init__(tabs)
        self._buttons = buttons
        self._folder = folder

    def content(self) -> list[Control]:
        room = self.room
        area = room.centered(min(room.width, 2120), 0)._replace(
            top=230, bottom=1570 if self.is_upright else 1270
        )
        rows = zip(self._buttons.items(), grid(area, 1, len(self._buttons), 28), strict=True)
        return [
            Control(word, area, partial(self._draw_row, word, area), callback)
            for (word, callback), area in rows
        ]

    def draw_content(self) -> None:
        self.write_footer(self.ui.word("kept-in", folder=self._folder))

    def _draw_row(self, word: str, area: Rect, glow: float) -> None:
        ui, pen = self.ui, self.ui.pen
        pen.panel(area, pen.theme.card)
        text = Rect(area.left + 50, area.top + 24, area.right - 130, area.top + 100)
        pen.write(ui.word(word), 48, pen.theme.accent, text, "left")
        note = text._replace(top=text.bottom, bottom=text.bottom + 60)
        if self.is_upright:
            pen.paragraph(
                ui.word(f"{word}-help"), 36, pen.theme.text, note._replace(bottom=area.bottom)
            )
        else:
            pen.write(ui.word(f"{word}-help"), 36, pen.theme.text, note, "left")
        pen.icon("right", 48, pen.theme.muted, area._replace(left=area.right - 130))
        if glow:
            pen.panel(area, pen.theme.ring, glow)
