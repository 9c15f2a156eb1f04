"""The previewer's window: the mouse, the keys and the watcher, passed on to the previewer."""

from contextlib import closing
from typing import TYPE_CHECKING

import pyglet
from pyglet.window import key, mouse

from webgal_py.app.window_loop import FRAME_MS, WindowLoop
from webgal_py.project.game import Game
from webgal_py.pyglet_internals.window import DesktopWindow
from webgal_py.tools.file_watcher import Watcher
from webgal_py.tools.preview.previewer import Previewer
from webgal_py.tools.preview.previewers import Previewers
from webgal_py.tools.preview.ui.keyboard import KeyPress

if TYPE_CHECKING:
    from webgal_py.tools.preview.models.previewer import ModelPreviewer

_NAMES = {
    **{symbol: chr(symbol) for symbol in (*range(key.A, key.Z + 1), *range(key._0, key._9 + 1))},
    **{key.NUM_0 + digit: str(digit) for digit in range(10)},
    **dict.fromkeys((key.ENTER, key.NUM_ENTER), "enter"),
    key.SPACE: "space",
    # On a Japanese keyboard, plus is Shift and the semicolon.
    **dict.fromkeys((key.PLUS, key.EQUAL, key.NUM_ADD, key.SEMICOLON), "+"),
    **dict.fromkeys((key.MINUS, key.NUM_SUBTRACT), "-"),
    **dict.fromkeys((key.QUESTION, key.SLASH), "?"),
    **dict.fromkeys((key.TAB, 0xFE20), "tab"),  # X11 has a key of its own for Shift+Tab.
    key.LEFT: "left",
    key.RIGHT: "right",
    key.UP: "up",
    key.DOWN: "down",
    key.PAGEUP: "page-up",
    key.PAGEDOWN: "page-down",
    key.HOME: "home",
    key.END: "end",
    key.ESCAPE: "escape",
    key.F1: "f1",
}


class PreviewWindow(WindowLoop):
    def __init__(self, window: DesktopWindow, previewers: Previewers, game: Game) -> None:
        super().__init__(window)
        self._previewers = previewers
        self._watcher = Watcher(game.files.root, self.wake)
        self.show_icon(game)

    @property
    def _previewer(self) -> "Previewer | ModelPreviewer":
        return self._previewers.shown

    def run(self) -> None:
        with closing(self._watcher):
            # What was saved while the window was opening.
            if isinstance(first := self._previewer, Previewer):
                first.reload({first.actions.selection.draft.file})
            super().run()

    def update(self, now: float) -> bool:
        has_turned = self._previewers.follow(now)
        previewer = self._previewer.at(now)
        if previewer.wants_to_quit:
            pyglet.app.exit()
        previewer.resize(self.frame)
        if changes := self._watcher.changes():
            self._previewers.reload(changes)
        changed = previewer.update()
        self._offer_input_method()
        if previewer.caption != self.window.caption:
            self.window.set_caption(previewer.caption)
        return changed or has_turned or bool(changes)

    def draw(self, now: float) -> None:
        self._previewer.draw()

    def schedule(self) -> tuple[float, float, bool]:
        moves_until, due, is_loading = self._previewer.schedule()
        return moves_until, max(due, self.updated_at + FRAME_MS), is_loading

    def on_close(self) -> bool:
        self._for_input().ask_to_quit()
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.F11:
            self.switch_fullscreen(symbol)
        elif symbol == key.V and modifiers & key.MOD_ACCEL and self._previewer.takes_text:
            self.on_text(self.window.get_clipboard_text())
        elif symbol in _NAMES and not modifiers & key.MOD_ALT:
            shift, command = modifiers & key.MOD_SHIFT, modifiers & key.MOD_ACCEL
            self._for_input().key_down(KeyPress(_NAMES[symbol], bool(shift), bool(command)))
        self._offer_input_method()
        return True  # Or pyglet would close the window at Esc.

    def on_text(self, text: str) -> None:
        self._for_input().type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._for_input().erase()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        # Any key: with Shift let go first, the one that was held comes up under another name.
        self._previewer.key_up()

    def on_deactivate(self) -> None:
        self._previewer.key_up()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._previewer.point(*self.on_stage(x, y)):
            self.redraw()

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._for_input().point(-1, -1)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._for_input().press(*self.on_stage(x, y), pans=button != mouse.LEFT)
        self._offer_input_method()

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        self._for_input().drag(*self.on_stage(x, y))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._for_input().release()

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        self._for_input().scroll(*self.on_stage(x, y), up)

    def _offer_input_method(self) -> None:
        """Only while a name is typed, as it would swallow the shortcuts."""
        self.window.take_text(self._previewer.takes_text)

    def _for_input(self) -> "Previewer | ModelPreviewer":
        """The previewer, ready for input that will need a new frame."""
        self.window.switch_to()
        self.redraw()
        return self._previewer.at(self.now)
