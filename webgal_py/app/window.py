"""The player's window: mouse, keys and controllers to the shell's actions."""

import math
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import pyglet
from pyglet.window import key, mouse

from webgal_py.app.input import bindings
from webgal_py.app.input.controller import Controllers
from webgal_py.app.platform.gc_tuning import release_memory
from webgal_py.app.shell import Shell
from webgal_py.app.window_loop import FRAME_MS, WindowLoop
from webgal_py.project import limits
from webgal_py.pyglet_internals.window import DesktopWindow
from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens.actions import DIRECTIONS, Action
from webgal_py.ui.widgets.text_field import TextField

_ERASING = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
_CARET_STEPS = {
    key.MOTION_LEFT: -1,
    key.MOTION_RIGHT: 1,
    key.MOTION_BEGINNING_OF_LINE: -limits.INPUT_LENGTH,
    key.MOTION_END_OF_LINE: limits.INPUT_LENGTH,
}
_WHEEL_GAP = 100.0
_LONGEST_OPENING, _QUIET_MS = 2000.0, 400.0
Tasks = Iterable[Callable[[], None]]


class PlayerWindow(WindowLoop):
    def __init__(self, window: DesktopWindow, shell: Shell, after_opening: Tasks) -> None:
        """`after_opening` is what can wait until the first whole picture has been drawn."""
        super().__init__(window)
        self._after_opening = list(after_opening)
        self._after_opening.append(lambda: self.show_icon(shell.ui.library.game))
        self._shell = shell
        self._has_opened = False
        self._background_work_at = math.inf
        self._wheeled_at = -_WHEEL_GAP

    @property
    def stage(self) -> Rect:
        return self._shell.ui.surface.stage

    def run(self) -> None:
        with closing(Controllers(self.on_button)):
            super().run()

    def update(self, now: float) -> bool:
        shell, window = self._shell.at(now), self.window
        self._do_background_work(now)
        if shell.menus.wants_to_quit:
            pyglet.app.exit()
        window.switch_fullscreen(shell.ui.options.fullscreen)
        shell.resize(self.frame)
        changed = shell.update()
        window.take_text(shell.field is not None)
        if shell.caption != window.caption:
            window.set_caption(shell.caption)
        return changed

    def draw(self, now: float) -> None:
        self._shell.draw()
        self._has_opened |= not self._shell.is_loading

    def schedule(self) -> tuple[float, float, bool]:
        shell = self._shell
        background_work = 0.0 if self._after_opening else self._background_work_at
        idle = max(min(shell.next_change(self.now), background_work), self.updated_at + FRAME_MS)
        return shell.moves_until, min(idle, shell.next_event), shell.is_loading

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        shell = self._shell_for_input()
        is_shortcut = modifiers & (key.MOD_ALT | key.MOD_COMMAND)
        if modifiers & key.MOD_ALT and symbol == key.ENTER:
            shell.act(Action.FULLSCREEN)
        elif symbol in bindings.FUNCTION_KEYS:
            shell.act(bindings.FUNCTION_KEYS[symbol])
        elif field := shell.field:
            self._edit(field, symbol, modifiers)
        elif symbol in bindings.SKIP_KEYS:
            shell.hold_skip(True)
        elif symbol == key.TAB and modifiers & key.MOD_SHIFT:
            shell.act(Action.PREVIOUS_CONTROL)
        elif symbol in bindings.KEYS and not is_shortcut:
            shell.act(bindings.KEYS[symbol])
        elif symbol in bindings.DIGITS:
            shell.pick(bindings.DIGITS[symbol])
        return True  # Or pyglet would close the window at Esc.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in bindings.SKIP_KEYS:
            self._shell_for_input().hold_skip(False)

    def on_text(self, text: str) -> None:
        # A leading space is the key that brought the prompt up, or its repeat.
        field = self._shell.field
        if field and (text.strip() or (field.caret and not field.is_selected)):
            field.insert(text)
            self.redraw()

    def on_text_motion(self, motion: int) -> None:
        shell = self._shell_for_input()
        if shell.field and motion in _ERASING:
            shell.field.erase(_ERASING[motion])
        elif shell.field and not shell.page and motion in _CARET_STEPS:
            shell.field.move(_CARET_STEPS[motion])
        elif motion in bindings.MOTIONS:
            shell.act(bindings.MOTIONS[motion])

    def on_deactivate(self) -> None:
        self._shell_for_input().hold_skip(False)  # The key's release will go to another window.

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._shell.at(self.now).point(*self.on_stage(x, y)):
            self.redraw()

    def on_mouse_leave(self, x: float, y: float) -> None:
        if self._shell.at(self.now).point(-1000, -1000):
            self.redraw()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell_for_input().click(*self.on_stage(x, y))
        elif button in bindings.MOUSE_BUTTONS:
            self._shell_for_input().act(bindings.MOUSE_BUTTONS[button])

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        if buttons & mouse.LEFT:
            self._shell_for_input().drag(*self.on_stage(x, y))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if not self._shell.page and self.window.is_coasting:  # One flick would pass many lines.
            return
        gap = _WHEEL_GAP / 2 if self._shell.page else _WHEEL_GAP
        if up and self.now >= self._wheeled_at + gap:
            self._wheeled_at = self.now
            self._shell_for_input().scroll(-1 if up > 0 else 1)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        for path in paths:
            self._shell_for_input().drop(Path(path))

    def on_button(self, name: str, is_down: bool) -> None:
        press_button(self._shell_for_input(), name, is_down)

    def _do_background_work(self, now: float) -> None:
        while self._after_opening and (self._has_opened or now > _LONGEST_OPENING):
            self._after_opening.pop(0)()
        if self._shell.is_loading or self._shell.prefetcher.jobs:
            self._background_work_at = now + _QUIET_MS
        elif now >= self._background_work_at:
            self._background_work_at = math.inf
            game = self._shell.ui.library.game
            threading.Thread(target=release_memory, args=[game], daemon=True).start()

    def _shell_for_input(self) -> Shell:
        """The shell, ready for input that will need a new frame."""
        self.window.switch_to()
        self.redraw()
        return self._shell.at(self.now)

    def _edit(self, field: TextField, symbol: int, modifiers: int) -> None:
        if modifiers & key.MOD_ACCEL and symbol == key.A:
            field.select_all()
        elif modifiers & key.MOD_ACCEL and symbol == key.V:
            self.on_text(self.window.get_clipboard_text())


def press_button(shell: Shell, name: str, is_down: bool) -> None:
    """A controller's button has gone down or up."""
    action = (bindings.PAGE_BUTTONS if shell.page else bindings.STORY_BUTTONS).get(name)
    if name == bindings.SKIP_BUTTON and not (is_down and shell.page):
        shell.hold_skip(is_down)
    elif is_down and shell.field and not shell.page and action in (*DIRECTIONS, Action.CONFIRM):
        shell.show_keyboard()
    elif is_down and action:
        shell.act(action)
