"""What shows before the title: `Landing_img`, which waits for a click, and the makers' logos."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from webgal_py.story.state import Asset
from webgal_py.ui import theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Page, UiContext
from webgal_py.ui.screens.title import CONFIG
from webgal_py.ui.widgets.image import UiImage

_SHOWN_MS, _FADE_MS = 5000.0, 1750.0


class _SplashPage(Page, ABC):
    """One picture that fills the screen, until a click or a key."""

    may_be_interrupted = False

    def __init__(self, ui: UiContext) -> None:
        super().__init__(ui)
        self._picture = UiImage(ui.pen, ui.compositor, ui.report, "background", None, cover=True)
        self.images = [self._picture]

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK, Action.MENU):
            self._go_on()

    def click(self, x: float, y: float) -> None:
        self._go_on()

    @abstractmethod
    def _go_on(self) -> None: ...


class LogoPage(_SplashPage):
    def __init__(self, ui: UiContext, files: Sequence[str]) -> None:
        super().__init__(ui)
        self._files = list(files)
        self._go_on()

    @property
    def moves_until(self) -> float:
        return self._began + _SHOWN_MS

    def update(self) -> bool:
        if self.ui.now >= self.moves_until and self.ui.pages[-1] is self:
            self._go_on()
            return True
        return super().update()

    def draw(self) -> None:
        ui = self.ui
        ui.pen.cover(theme.flat(0xFFFFFF))
        from_an_end = min(ui.now - self._began, self.moves_until - ui.now)
        opacity = 1.0 if ui.options.reduced_motion else min(1.0, from_an_end / _FADE_MS)
        self._picture.draw(ui.now, max(0.0, opacity))

    def _go_on(self) -> None:
        if not self._files:
            self.ui.close_page()
            return
        self._began = self.ui.now
        self._picture.show(None)
        self._picture.show(Asset(self._files.pop(0), CONFIG))


class LandingPage(_SplashPage):
    def __init__(self, ui: UiContext, file: str, on_done: Callable[[], None]) -> None:
        super().__init__(ui)
        self._on_done = on_done
        self._picture.show(Asset(file, CONFIG))

    def draw(self) -> None:
        self.ui.pen.cover(theme.flat(0x000000))
        self._picture.draw(self.ui.now, 1.0)

    def _go_on(self) -> None:
        self.ui.close_page()
        self._on_done()
