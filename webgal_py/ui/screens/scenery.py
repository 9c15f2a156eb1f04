"""A file in background/ that fills the screen, and moves if it can."""

from concurrent.futures import Future
from typing import Any

from webgal_py.stage.view import StageView
from webgal_py.story.state import BACKGROUND, Figure, Origin, Stage
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.page import Page


class SceneryPage(Page):
    def __init__(self, kit: Kit, focus: str = "") -> None:
        super().__init__(kit, focus)
        self._view = StageView(kit.library, kit.compositor, kit.painter, kit.report)

    def show_scenery(self, file: str, origin: Origin) -> None:
        self._view.clear()
        if file:
            figure = Figure(1, file, arrival=1, origin=origin)
            self._view.show(Stage().put(BACKGROUND, figure), (), self.kit.now)

    @property
    def jobs(self) -> list[Future[Any]]:
        return self._view.jobs

    @property
    def is_loading(self) -> bool:
        return self._view.is_loading

    def next_change(self) -> float:
        return self._view.next_change(self.kit.now)

    def update(self) -> bool:
        return self._view.update(self.kit.surface, self.kit.now)

    def draw_scenery(self) -> None:
        self._view.draw(self.kit.surface, self.kit.now)
        self.kit.surface.bind()

    def close(self) -> None:
        self._view.clear()
