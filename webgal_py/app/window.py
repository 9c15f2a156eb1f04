"""The player's window: mouse and keys to the player's actions."""

from collections.abc import Callable

import pyglet
from pyglet.window import BaseWindow, key, mouse

from webgal_py.app.loop import FRAME_MS, WindowLoop
from webgal_py.app.player import Player
from webgal_py.app.screen import Screen
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.project import limits
from webgal_py.script.values import to_text
from webgal_py.script.verbatim import reveal
from webgal_py.story.cues import Achievement
from webgal_py.story.runner import Batch, Story
from webgal_py.ui.field import Field
from webgal_py.ui.prompt import Prompt

_ENTER = (key.ENTER, key.NUM_ENTER)
_SKIP = (key.LCTRL, key.RCTRL)
_FOCUS_STEPS = {key.UP: -1, key.LEFT: -1, key.DOWN: 1, key.RIGHT: 1, key.TAB: 1}
_DIGITS = {first + n: n for first in (key._1, key.NUM_1) for n in range(9)}
_ERASING = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
_CARET_STEPS = {
    key.MOTION_LEFT: -1,
    key.MOTION_RIGHT: 1,
    key.MOTION_BEGINNING_OF_LINE: -limits.INPUT_LENGTH,
    key.MOTION_END_OF_LINE: limits.INPUT_LENGTH,
}
_WHEEL_GAP = 100.0


class PlayerWindow(WindowLoop):
    def __init__(
        self,
        window: BaseWindow,
        story: Story,
        loader: Loader,
        sound: Soundtrack,
        report: Callable[[Diagnostic], None],
        on_achievement: Callable[[str], object] | None,
    ) -> None:
        super().__init__(window)
        self._story = story
        self._sound = sound
        self._on_achievement = on_achievement
        self._wheeled_at = -_WHEEL_GAP
        self.screen = Screen(story.library, loader, self.frame, report)
        self.player = Player(story, self.screen, sound, self.now, self._follow)

    def update(self, now: float) -> bool:
        if self.player.wants_to_quit:
            pyglet.app.exit()
        self.screen.resize(self.frame)
        return self.player.update(now)

    def draw(self, now: float) -> None:
        self.screen.draw(now)

    def outlook(self) -> tuple[float, float, bool]:
        now = self.now
        idle = min(self.screen.next_change(now), self._sound.next_change(now))
        idle = max(idle, self.updated_at + FRAME_MS)
        return self.screen.moves_until, min(idle, self.player.next_event), self.screen.is_loading

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        menu = self.screen.menu
        if self.screen.prompt:
            self._edit(self.screen.prompt, symbol, modifiers)
        elif symbol in (key.SPACE, *_ENTER):
            self._confirm(menu.focus if menu else None)
        elif symbol in _SKIP:
            self.player.skipping = True
        elif symbol == key.H:
            self._toggle_interface()
        elif menu and symbol in _FOCUS_STEPS:
            menu.move_focus(_FOCUS_STEPS[symbol])
        elif menu and symbol in _DIGITS:
            self._confirm(_DIGITS[symbol])
        self.switch_fullscreen(symbol)
        self.redraw()
        return True  # Or pyglet would close the window at Esc.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SKIP:
            self.player.skipping = False

    def on_text(self, text: str) -> None:
        # A leading space is the key that brought the prompt up, or its repeat.
        field = self._field()
        if field and (text.strip() or (field.caret and not field.is_selected)):
            field.insert(text)
            self.redraw()

    def on_text_motion(self, motion: int) -> None:
        field = self._field()
        if field and motion in _ERASING:
            field.erase(_ERASING[motion])
        elif field and motion in _CARET_STEPS:
            field.move(_CARET_STEPS[motion])
        self.redraw()

    def on_deactivate(self) -> None:
        self.player.skipping = False  # The key's release will go to another window.

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        menu = self.screen.menu
        index = menu.option_at(*self.on_stage(x, y)) if menu else None
        if menu and index is not None and index != menu.focus:
            menu.focus = index
            self.redraw()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        menu, prompt, point = self.screen.menu, self.screen.prompt, self.on_stage(x, y)
        if button == mouse.RIGHT:
            self._toggle_interface()
        elif button == mouse.LEFT and prompt and prompt.is_button(*point):
            self.player.submit(self.now)
        elif button == mouse.LEFT:
            self._confirm(menu.option_at(*point) if menu else None)
        self.redraw()

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if not up or self.now < self._wheeled_at + _WHEEL_GAP:
            return
        self._wheeled_at = self.now
        if self.screen.menu:
            self.screen.menu.move_focus(-1 if up > 0 else 1)
        elif up < 0:
            self.player.advance(self.now)
        self.redraw()

    def _follow(self, batch: Batch) -> None:
        """What a batch means outside the picture."""
        self.window.takes_text = self.screen.prompt is not None  # type: ignore[attr-defined]
        name = reveal(to_text(self._story.profile.globals.get("Game_name", "")))
        if name and name != self.window.caption:
            self.window.set_caption(name)
        for cue in batch.cues:
            if isinstance(cue, Achievement) and self._on_achievement:
                self._on_achievement(cue.name)

    def _field(self) -> Field | None:
        prompt = self.screen.prompt
        return prompt.field if prompt and self.screen.is_asking and not prompt.refusal else None

    def _edit(self, prompt: Prompt, symbol: int, modifiers: int) -> None:
        if symbol in _ENTER:
            self.player.submit(self.now)
        elif modifiers & key.MOD_ACCEL and symbol == key.A:
            prompt.field.select_all()
        elif modifiers & key.MOD_ACCEL and symbol == key.V:
            self.on_text(self.window.get_clipboard_text())

    def _confirm(self, option: int | None) -> None:
        if option is None:
            self.player.advance(self.now)
        else:
            self.player.pick(option, self.now)

    def _toggle_interface(self) -> None:
        if not self.screen.cover:
            self.screen.shows_interface = not self.screen.shows_interface
