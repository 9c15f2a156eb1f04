"""The makers' logos, before the title."""

from collections.abc import Sequence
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

_SHOWN_MS, _FADE_MS = 5000.0, 1750.0


class LogoPage(Page):
    may_be_interrupted = False

    def __init__(self, kit: Kit, files: Sequence[str]) -> None:
        super().__init__(kit)
        self._files = list(files)
        self._picture = Illustration(
            kit.pen, kit.compositor, kit.report, "background", STAGE, cover=True
        )
        self._show_next()

    @property
    def moves_until(self) -> float:
        return self._began + _SHOWN_MS

    @property
    def jobs(self) -> list[Future[Any]]:
        return [self._picture.job] if self._picture.job else []

    @property
    def is_loading(self) -> bool:
        return self._picture.is_loading

    def update(self) -> bool:
        if self.kit.now >= self.moves_until and self.kit.pages[-1] is self:
            self._show_next()
            return True
        return self._picture.update(self.kit.now)

    def draw(self) -> None:
        kit = self.kit
        kit.pen.panel(look.EVERYWHERE, look.flat(0xFFFFFF))
        from_an_end = min(kit.now - self._began, self.moves_until - kit.now)
        opacity = 1.0 if kit.options.reduced_motion else min(1.0, from_an_end / _FADE_MS)
        self._picture.draw(kit.now, max(0.0, opacity))

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK, Action.MENU):
            self._show_next()

    def click(self, x: float, y: float) -> None:
        self._show_next()

    def close(self) -> None:
        self._picture.show(None)

    def _show_next(self) -> None:
        if not self._files:
            self.kit.close_page()
            return
        self._began = self.kit.now
        self._picture.show(None)
        self._picture.show(Asset(self._files.pop(0), CONFIG))
