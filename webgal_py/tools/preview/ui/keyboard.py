"""What each key does. Keys come by name, so that nothing here needs a window."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.ui import key_help
from webgal_py.tools.preview.ui.bars import ZOOM_STEP
from webgal_py.tools.preview.ui.panels import Panels
from webgal_py.tools.preview.ui.sidebar import TABS

_PAN = 60.0
_REPEAT_AFTER_MS, _REPEAT_EVERY_MS = 380.0, 45.0


class KeyPress(NamedTuple):
    name: str
    shift: bool = False
    command: bool = False  # Ctrl, or ⌘


class KeyRepeat:
    """The key that is held down, and when it acts again."""

    def __init__(self) -> None:
        self.at = math.inf
        self._key = KeyPress("")

    def hold(self, key: KeyPress, now: float) -> None:
        self._key = key
        self.at = now + _REPEAT_AFTER_MS if key.name in key_help.REPEATING else math.inf

    def release(self) -> None:
        self.at = math.inf

    def next(self, now: float) -> KeyPress:
        self.at = now + _REPEAT_EVERY_MS
        return self._key


class Keyboard:
    def __init__(self, actions: PreviewActions, panels: Panels) -> None:
        self.held = KeyRepeat()
        self._actions, self._panels = actions, panels
        self._commands = {
            "s": actions.save,
            "z": actions.undo,
            "y": actions.redo,
            "c": actions.copy,
        }
        self._shortcuts: dict[str, Callable[[], object]] = {
            "a": actions.toggle_anchors,
            "b": actions.toggle_blinking,
            "c": actions.copy,
            "e": actions.export,
            "f": actions.canvas.fit_character,
            "g": actions.toggle_group_moves,
            "h": self._toggle_portrait,
            "m": actions.flip,
            "o": actions.toggle_outlines,
            "p": actions.play,
            "r": actions.toggle_looping,
            "s": actions.canvas.fit_stage,
            "t": actions.toggle_talking,
            "0": panels.bars.show_actual_pixels,
            "+": partial(panels.bars.zoom, ZOOM_STEP),
            "-": partial(panels.bars.zoom, 1 / ZOOM_STEP),
            "tab": self._switch_focus,
            "escape": self._deselect,
            **{str(tab + 1): partial(self._open, tab) for tab in range(len(TABS))},
        }

    def press(self, key: KeyPress) -> None:
        self.held.hold(key, self._actions.now)
        self._handle(key)

    def repeat(self) -> None:
        self._handle(self.held.next(self._actions.now))

    def _handle(self, key: KeyPress) -> None:
        name, steps = key.name, 10 if key.shift else 1
        if key.command and name in self._commands:
            self._commands["y" if name == "z" and key.shift else name]()
        elif name == "n":
            self._actions.style.step_blend(-1 if key.shift else 1)
        elif name in self._shortcuts:
            self._shortcuts[name]()
        elif self._panels.list_has_focus and not key.command:
            self._panels.columns[0].take_key(name, steps)
        else:
            self._in_the_picture(key, steps)

    def _in_the_picture(self, key: KeyPress, steps: int) -> None:
        canvas = self._actions.canvas
        if key.name in key_help.PAGES and canvas.edits_portrait:
            canvas.portrait.grow(-key_help.PAGES[key.name] * steps)
        elif key.name in key_help.PAGES and key.shift:
            self._actions.style.step_z(-key_help.PAGES[key.name])
        elif key.name in key_help.PAGES:
            canvas.select_next(key_help.PAGES[key.name])
        elif key.name in key_help.ARROWS:
            across, down = key_help.ARROWS[key.name]
            if key.command or not (canvas.selected or canvas.edits_portrait):
                canvas.viewport.pan(-across * _PAN, -down * _PAN)
            else:
                canvas.nudge(*canvas.along_the_canvas(across * steps, down * steps))

    def _open(self, tab: int) -> None:
        self._panels.sidebar.open(tab)
        self._panels.list_has_focus = True

    def _toggle_portrait(self) -> None:
        self._actions.canvas.toggle_portrait()
        self._panels.list_has_focus &= not self._actions.canvas.edits_portrait

    def _switch_focus(self) -> None:
        self._panels.list_has_focus = not self._panels.list_has_focus

    def _deselect(self) -> None:
        self._actions.canvas.pick(None)
        self._actions.preview_stage.stop()
