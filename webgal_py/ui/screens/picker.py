"""Picks one of the newest few files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from webgal_py.ui.screens.page import Control, Page, UiContext
from webgal_py.ui.screens.tabs import grid

_MOST, _ROW, _GAP = 7, 92.0, 26.0


class FilePicker(Page):
    is_opaque = False

    def __init__(self, ui: UiContext, files: Sequence[Path], use: Callable[[Path], None]) -> None:
        super().__init__(ui)
        self._files, self._use = files[:_MOST], use
        stage, height = ui.pen.stage, (len(self._files) + 2) * (_ROW + _GAP) - _GAP
        self._area = stage.centered(min(1600, stage.width - 220), height)
        self._heading, *self._rows, self._last = grid(self._area, 1, len(self._files) + 2, _GAP)

    def controls(self) -> list[Control]:
        pen = self.ui.pen
        return [
            *(
                Control(file, area, partial(pen.button, file.name, area), partial(self._pick, file))
                for file, area in zip(self._files, self._rows, strict=True)
            ),
            self.button("back", self._last.centered(440, _ROW), self.ui.close_page),
        ]

    def draw(self) -> None:
        pen = self.ui.pen
        pen.cover(pen.theme.shade)
        pen.panel(self._area.grown(60), pen.theme.dialog)
        pen.write(self.ui.word("import"), 50, pen.theme.accent, self._heading)
        super().draw()

    def _pick(self, file: Path) -> None:
        self.ui.close_page()
        self._use(file)
