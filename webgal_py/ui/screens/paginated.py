"""A screen whose items stand on pages."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens.actions import PAGE_STEPS, Action
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, grid


class PaginatedPage(TabPage, ABC):
    def __init__(self, tabs: Tabs, count: int, cells: Sequence[Rect], pager_top: float) -> None:
        super().__init__(tabs)
        self._count, self._cells = count, cells
        self._page, self._pages = 0, max(1, math.ceil(count / len(cells)))
        pager = self.room.centered(480, 0)._replace(top=pager_top, bottom=pager_top + 80)
        self._pager = grid(pager, 3, 1, 0)

    @abstractmethod
    def item(self, index: int, area: Rect) -> Control: ...

    def show_page(self) -> None:
        """The page has been turned."""

    def shown(self) -> list[tuple[int, Rect]]:
        indices = range(self._page * len(self._cells), self._count)
        return list(zip(indices, self._cells, strict=False))

    def content(self) -> list[Control]:
        controls = [self.item(index, area) for index, area in self.shown()]
        if self._pages > 1:
            for icon, area, step in (("left", self._pager[0], -1), ("right", self._pager[2], 1)):
                controls.append(self.button(icon, area, partial(self._turn, step), icon=icon))
        return controls

    def draw_content(self) -> None:
        if not self._count:
            self.write_empty()
        if self._pages > 1:
            place = f"{self._page + 1} / {self._pages}"
            self.ui.pen.write(place, 38, self.ui.pen.theme.text, self._pager[1])

    def act(self, action: Action) -> None:
        if action in PAGE_STEPS and self._pages > 1:
            self.ui.sound.play_ui_sound("focus", self.ui.now)
            self._turn(PAGE_STEPS[action])
        else:
            super().act(action)

    def _turn(self, step: int) -> None:
        self.ui.fade()
        self._page = (self._page + step) % self._pages
        self.show_page()
