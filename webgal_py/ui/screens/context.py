"""What every screen works with: the time, the player's options and words, sound, and the stack."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.story.library import Library
from webgal_py.story.options import Options
from webgal_py.story.profile import Profile
from webgal_py.ui.screens.base_page import BasePage
from webgal_py.ui.screens.notice import Notice
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.painter import WidgetPainter
from webgal_py.ui.words import default_language, words_of


class UiContext:
    """Its owner keeps `now` current, so that a control's action needs no arguments."""

    def __init__(
        self,
        library: Library,
        profile: Profile,
        painter: Painter,
        compositor: Compositor,
        story_brush: Brush,
        styling: Styling,
        sound: Soundtrack,
        report: Callable[[Diagnostic], None],
        fade: Callable[[], None],
    ) -> None:
        self.library, self.profile = library, profile
        self.painter, self.compositor = painter, compositor
        self.story_brush = story_brush  # Ideographs take the game's forms there, not the player's.
        self.styling, self.sound, self.report = styling, sound, report
        self.now = 0.0
        self.overran_at = -math.inf  # when a held key or a spinning wheel last ran off a page
        self.surface = Surface(0, 0, 0, 1, 1)
        self.pages: list[BasePage] = []  # the last takes the input
        self.notice = Notice()
        self.fade = fade  # Call it before the picture changes, to fade the old one out.
        profile.language = default_language(library.game.config)
        self.pen = WidgetPainter(painter, self.language)
        self.change()

    @property
    def options(self) -> Options:
        return self.profile.options

    @property
    def language(self) -> str:
        return self.options.language or self.profile.language

    def change(self, **options: Any) -> None:
        self.profile.options = self.styling.options = replace(self.options, **options)
        self.sound.set_options(self.options, self.now)
        if self.language != self.pen.language:
            self.pen.close()
            self.pen = WidgetPainter(self.painter, self.language)
            self.pen.fit(self.surface)

    def fit(self, surface: Surface) -> None:
        self.surface = surface
        self.pen.fit(surface)

    def word(self, key: str, **values: object) -> str:
        return words_of(self.language)[key].format(**values)

    def progress(self, start: float, duration: float) -> float:
        """From 0 to 1 over a transition, which reduced motion leaves out."""
        if self.options.reduced_motion or start == -math.inf:
            return 1.0
        return min(1.0, (self.now - start) / duration)

    def tell(self, key: str, **values: object) -> None:
        self.notice.show(self.word(key, **values), self.now, is_low=bool(self.pages))

    def open(self, page: BasePage) -> None:
        self.fade()
        self.pages.append(page)

    def close_page(self) -> None:
        self.fade()
        self.pages.pop().close()

    def close_all(self) -> None:
        while self.pages:
            self.close_page()
