"""`Landing_img`: a picture that waits for a click, before the logos."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from webgal_py.stage.geometry import STAGE
from webgal_py.story.state import Asset
from webgal_py.ui.illustration import Illustration
from webgal_py.ui.screens import look
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.page import Page
from webgal_py.ui.screens.title import CONFIG


class LandingPage(Page):
    may_be_interrupted = False

    def __init__(self, kit: Kit, file: str, on_done: Callable[[], None]) -> None:
        super().__init__(kit)
        self._on_done = on_done
        self._picture = Illustration(
            kit.pen, kit.compositor, kit.report, "background", STAGE, cover=True
        )
        self._picture.show(Asset(file, CONFIG))

    @property
    def jobs(self) -> list[Future[Any]]:
        return [self._picture.job] if self._picture.job else []

    @property
    def is_loading(self) -> bool:
        return self._picture.is_loading

    def update(self) -> bool:
        return self._picture.update(self.kit.now)

    def draw(self) -> None:
        self.kit.pen.panel(look.EVERYWHERE, look.flat(0x000000))
        self._picture.draw(self.kit.now, 1.0)

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK, Action.MENU):
            self._go_on()

    def click(self, x: float, y: float) -> None:
        self._go_on()

    def close(self) -> None:
        self._picture.show(None)

    def _go_on(self) -> None:
        self.kit.close_page()
        self._on_done()
