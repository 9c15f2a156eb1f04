"""The player's window: mouse and keys to the player's actions."""

from collections.abc import Callable

import pyglet
from pyglet.window import BaseWindow, key, mouse

from webgal_py.app.loop import WindowLoop
from webgal_py.app.player import Player
from webgal_py.app.screen import Screen
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.story.runner import Story

_CONFIRM = (key.SPACE, key.ENTER, key.NUM_ENTER)
_SKIP = (key.LCTRL, key.RCTRL)
_FOCUS_STEPS = {key.UP: -1, key.LEFT: -1, key.DOWN: 1, key.RIGHT: 1, key.TAB: 1}
_DIGITS = {first + n: n for first in (key._1, key.NUM_1) for n in range(9)}
_WHEEL_GAP = 100.0


class PlayerWindow(WindowLoop):
    def __init__(
        self, window: BaseWindow, story: Story, loader: Loader, report: Callable[[Diagnostic], None]
    ) -> None:
        super().__init__(window)
        self.screen = Screen(story.library, loader, self.frame, report)
        self.player = Player(story, self.screen, self.now)
        self._wheeled_at = -_WHEEL_GAP

    def update(self, now: float) -> bool:
        if self.player.wants_to_quit:
            pyglet.app.exit()
        self.screen.resize(self.frame)
        return self.player.update(now)

    def draw(self, now: float) -> None:
        self.screen.draw(now)

    def outlook(self) -> tuple[float, float, bool]:
        return self.screen.moves_until, self.player.next_event, self.screen.stage.is_loading

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        menu = self.screen.menu
        if symbol in _CONFIRM:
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

    def on_deactivate(self) -> None:
        self.player.skipping = False  # The key's release will go to another window.

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        menu = self.screen.menu
        index = menu.option_at(*self.on_stage(x, y)) if menu else None
        if menu and index is not None and index != menu.focus:
            menu.focus = index
            self.redraw()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        menu = self.screen.menu
        if button == mouse.LEFT:
            self._confirm(menu.option_at(*self.on_stage(x, y)) if menu else None)
        elif button == mouse.RIGHT:
            self._toggle_interface()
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

    def _confirm(self, option: int | None) -> None:
        if option is None:
            self.player.advance(self.now)
        else:
            self.player.pick(option, self.now)

    def _toggle_interface(self) -> None:
        self.screen.shows_interface = not self.screen.shows_interface
