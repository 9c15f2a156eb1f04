"""A page of controls, with one focus for every device, and the context that holds the stack."""

import math
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.story.library import Library
from webgal_py.story.options import Options
from webgal_py.story.profile import Profile
from webgal_py.story.state import Origin, Track
from webgal_py.story.translation.language_codes import nearest_language, same_language
from webgal_py.story.translation.languages import languages_of
from webgal_py.story.translator import Translator
from webgal_py.ui import theme
from webgal_py.ui.navigation import neighbour
from webgal_py.ui.screens.actions import DIRECTIONS, Action
from webgal_py.ui.screens.notice import Notice
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage
from webgal_py.ui.widgets.painter import WidgetPainter
from webgal_py.ui.words import default_language, words_of


@dataclass(eq=False)
class UiContext:
    """Its owner keeps `now` current, so that a control's action needs no arguments."""

    library: Library
    profile: Profile
    painter: Painter
    compositor: Compositor
    story_brush: Brush  # Ideographs take the game's forms there, not the player's.
    styling: Styling
    sound: Soundtrack
    report: Callable[[Diagnostic], None]
    fade: Callable[[], None]  # Call it before the picture changes, to fade the old one out.

    def __post_init__(self) -> None:
        self.now = 0.0
        self.overran_at = -math.inf  # when a held key or a spinning wheel last ran off a page
        self.surface = Surface(0, 0, 0, 1, 1)
        self.pages: list[Page] = []  # the last takes the input
        self.notice = Notice()
        self.music = ""  # the file that plays outside the story
        self.profile.language = default_language(self.library.game.config)
        self.translator = Translator(self.library)
        self._asked_languages = self.library.game.languages  # until the player picks others
        self.game_languages = languages_of(self.library.game)
        self.pen = WidgetPainter(self.painter, self.language)
        self.change()

    @property
    def options(self) -> Options:
        return self.profile.options

    @property
    def language(self) -> str:
        return self.options.language or self.profile.language

    @property
    def languages(self) -> tuple[str, str]:
        """The story's, and a second or "". Until the player picks one, it is the interface's."""
        known, options = self.game_languages, self.options
        first, second = self._asked_languages or (options.story_language, options.second_language)
        first = same_language(first, known) or nearest_language(self.language, known) or known[0]
        return first, same_language(second, (each for each in known if each != first)) or ""

    def change(self, **options: Any) -> None:
        self.profile.options = self.styling.options = replace(self.options, **options)
        self.sound.set_options(self.options, self.now)
        if "story_language" in options:
            self._asked_languages = None
        if self.language != self.pen.language:
            self.pen.close()
            self.pen = WidgetPainter(self.painter, self.language)
            self.pen.fit(self.surface)
        self.pen.theme, self.pen.game_fonts = self.styling.theme, self.story_brush.game_fonts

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

    def play_music(self, file: str, origin: Origin) -> None:
        self.music = file
        self.sound.play_music(Track(file, 100.0, origin) if file else None, self.now)

    def open(self, page: "Page") -> None:
        self.fade()
        self.pages.append(page)

    def close_page(self) -> None:
        self.fade()
        self.pages.pop().close()

    def close_all(self) -> None:
        while self.pages:
            self.close_page()


_ORDER_STEPS = {Action.NEXT_CONTROL: 1, Action.PREVIOUS_CONTROL: -1}


@dataclass(frozen=True, slots=True)
class Control:
    key: Hashable
    area: Rect
    draw: Callable[[float], None]  # given how far it has the focus, from 0 to 1
    press: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None  # takes left and right while it has the focus
    click: Callable[[float, float], object] | None = None  # where the place of a click matters
    grip: Rect | None = None  # `click` starts only there, and then follows a held button
    enabled: bool = True
    mouse_only: bool = False  # Keys and controllers have a shortcut for it.


class Page:
    """Controls are built anew whenever they are needed, so they never go stale."""

    is_opaque = True
    may_be_interrupted = True  # by a message that nobody asked for
    images: Sequence[UiImage] = ()  # It keeps these loading, and frees them when it closes.

    def __init__(self, ui: UiContext, focus: Hashable = None) -> None:
        self.ui = ui
        self.focus = focus
        self._last_focus: Hashable = None
        self._focused_at = -math.inf
        self._dragged: Hashable = None

    def controls(self) -> list[Control]:
        return []

    @property
    def moves_until(self) -> float:
        return self._focused_at + theme.GLOW_MS

    @property
    def jobs(self) -> list[Future[Any]]:
        return [image.job for image in self.images if image.job]

    @property
    def is_loading(self) -> bool:
        return bool(self.jobs) or any(image.is_loading for image in self.images)

    def next_change(self) -> float:
        return math.inf

    def update(self) -> bool:
        """True if its picture changed."""
        return sum(image.update(self.ui.now) for image in self.images) > 0

    def draw(self) -> None:
        controls = self.controls()
        self._focused(controls)
        self.draw_controls(controls)

    def draw_controls(self, controls: list[Control]) -> None:
        for control in controls:
            control.draw(self.glow(control.key))

    def glow(self, key: Hashable) -> float:
        progress = self.ui.progress(self._focused_at, theme.GLOW_MS)
        return progress if key == self.focus else 1 - progress if key == self._last_focus else 0.0

    def close(self) -> None:
        for image in self.images:
            image.show(None)

    def back(self) -> None:
        self.ui.sound.play_ui_sound("back", self.ui.now)
        self.ui.close_page()

    def act(self, action: Action) -> None:
        controls = self.controls()
        focused = self._focused(controls)
        reachable = [c for c in controls if c.enabled and (not c.mouse_only or c is focused)]
        if action in (Action.BACK, Action.MENU):
            self.back()
        elif focused is None:
            return
        elif action is Action.CONFIRM:
            self._press(focused)
        elif action in _ORDER_STEPS:
            index = reachable.index(focused) + _ORDER_STEPS[action]
            self.move_focus(reachable[index % len(reachable)].key)
        elif action in (Action.LEFT, Action.RIGHT) and focused.adjust:
            focused.adjust(DIRECTIONS[action][0])
            self.ui.sound.play_ui_sound("focus", self.ui.now)
        elif action in DIRECTIONS:
            self.step_among(reachable, action)

    def step_among(self, controls: list[Control], direction: Action) -> None:
        if focused := self._focused(controls):
            areas = {control.key: control.area for control in controls}
            self.move_focus(neighbour(focused.key, areas, *DIRECTIONS[direction]))

    def move_focus(self, key: Hashable) -> None:
        if key != self.focus:
            self._last_focus, self.focus, self._focused_at = self.focus, key, self.ui.now
            self.ui.sound.play_ui_sound("focus", self.ui.now)

    def control_at(self, x: float, y: float) -> Control | None:
        return next((c for c in reversed(self.controls()) if c.area.holds(x, y)), None)

    def point(self, x: float, y: float) -> None:
        if (control := self.control_at(x, y)) and control.enabled:
            self.move_focus(control.key)

    def click(self, x: float, y: float) -> None:
        control = self.control_at(x, y)
        self._dragged = None
        if control is None or (control.grip and not control.grip.holds(x, y)):
            return
        if control.grip:
            self._dragged = control.key
        if control.enabled:
            self.focus = control.key
        if control.click and control.enabled:
            control.click(x, y)
            self.ui.sound.play_ui_sound("focus", self.ui.now)
        else:
            self._press(control)

    def drag(self, x: float, y: float) -> None:
        for control in self.controls():
            if control.key == self._dragged and control.click:
                control.click(x, y)

    def scroll(self, steps: int) -> None:
        """Positive is towards the end."""
        self.act(Action.NEXT if steps > 0 else Action.PREVIOUS)

    def button(
        self,
        word: str,
        area: Rect,
        press: Callable[[], object],
        *,
        enabled: bool = True,
        icon: str = "",
    ) -> Control:
        def draw(glow: float) -> None:
            label = icon or self.ui.word(word)
            self.ui.pen.button(label, area, glow, enabled=enabled, is_icon=bool(icon))

        return Control(word, area, draw, press, enabled=enabled)

    def _press(self, control: Control) -> None:
        is_live = control.enabled and control.press
        self.ui.sound.play_ui_sound("confirm" if is_live else "refuse", self.ui.now)
        if control.enabled and control.press:
            control.press()

    def _focused(self, controls: list[Control]) -> Control | None:
        """Where the focused control has gone, the first takes its place."""
        enabled = [control for control in controls if control.enabled]
        focused = next((c for c in enabled if c.key == self.focus), enabled[0] if enabled else None)
        self.focus = focused and focused.key
        return focused
