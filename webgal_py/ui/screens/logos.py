"""The makers' logos, before the title."""

from collections.abc import Sequence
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

_SHOWN_MS, _FADE_MS = 5000.0, 1750.0


class LogoPage(Page):
    may_be_interrupted = False

    def __init__(self, ui: UiContext, files: Sequence[str]) -> None:
        super().__init__(ui)
        self._files = list(files)
        self._picture = UiImage(ui.pen, ui.compositor, ui.report, "background", STAGE, cover=True)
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
        if self.ui.now >= self.moves_until and self.ui.pages[-1] is self:
            self._show_next()
            return True
        return self._picture.update(self.ui.now)

    def draw(self) -> None:
        ui = self.ui
        ui.pen.panel(screen_theme.EVERYWHERE, screen_theme.flat(0xFFFFFF))
        from_an_end = min(ui.now - self._began, self.moves_until - ui.now)
        opacity = 1.0 if ui.options.reduced_motion else min(1.0, from_an_end / _FADE_MS)
        self._picture.draw(ui.now, max(0.0, opacity))

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK, Action.MENU):
            self._show_next()

    def click(self, x: float, y: float) -> None:
        self._show_next()

    def close(self) -> None:
        self._picture.show(None)

    def _show_next(self) -> None:
        if not self._files:
            self.ui.close_page()
            return
        self._began = self.ui.now
        self._picture.show(None)
        self._picture.show(Asset(self._files.pop(0), CONFIG))
