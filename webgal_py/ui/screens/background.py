"""A file in background/ that fills the screen, and moves if it can."""

from concurrent.futures import Future
from typing import Any

from webgal_py.stage.renderer import StageRenderer
from webgal_py.story.state import BACKGROUND, Figure, ImageFile, Origin, Stage
from webgal_py.ui.screens.page import Page, UiContext


class BackgroundPage(Page):
    def __init__(self, ui: UiContext, focus: str = "") -> None:
        super().__init__(ui, focus)
        self._stage = StageRenderer(ui.library, ui.compositor, ui.painter, ui.report)

    def show_background(self, file: str, origin: Origin) -> None:
        self._stage.clear()
        if file:
            figure = Figure(1, ImageFile(file), arrival=1, origin=origin)
            self._stage.show(Stage().put(BACKGROUND, figure), (), self.ui.now)

    @property
    def jobs(self) -> list[Future[Any]]:
        return [*self._stage.jobs, *super().jobs]

    @property
    def is_loading(self) -> bool:
        return self._stage.is_loading or super().is_loading

    def next_change(self) -> float:
        return self._stage.next_change(self.ui.now)

    def update(self) -> bool:
        return self._stage.update(self.ui.surface, self.ui.now)

    def draw_background(self) -> None:
        self._stage.draw(self.ui.surface, self.ui.now)
        self.ui.surface.bind()

    def close(self) -> None:
        super().close()
        self._stage.clear()
