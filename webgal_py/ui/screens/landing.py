"""`Landing_img`: a picture that waits for a click, before the logos."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from webgal_py.stage.geometry import STAGE
from webgal_py.story.state import Asset
from webgal_py.ui.screens import screen_theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.context import UiContext
from webgal_py.ui.screens.page import Page
from webgal_py.ui.screens.title import CONFIG
from webgal_py.ui.widgets.image import UiImage


class LandingPage(Page):
    may_be_interrupted = False

    def __init__(self, ui: UiContext, file: str, on_done: Callable[[], None]) -> None:
        super().__init__(ui)
        self._on_done = on_done
        self._picture = UiImage(ui.pen, ui.compositor, ui.report, "background", STAGE, cover=True)
        self._picture.show(Asset(file, CONFIG))

    @property
    def jobs(self) -> list[Future[Any]]:
        return [self._picture.job] if self._picture.job else []

    @property
    def is_loading(self) -> bool:
        return self._picture.is_loading

    def update(self) -> bool:
        return self._picture.update(self.ui.now)

    def draw(self) -> None:
        self.ui.pen.panel(screen_theme.EVERYWHERE, screen_theme.flat(0x000000))
        self._picture.draw(self.ui.now, 1.0)

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK, Action.MENU):
            self._go_on()

    def click(self, x: float, y: float) -> None:
        self._go_on()

    def close(self) -> None:
        self._picture.show(None)

    def _go_on(self) -> None:
        self.ui.close_page()
        self._on_done()
