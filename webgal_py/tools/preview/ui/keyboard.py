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


class Keyboard:
    def __init__(self, actions: PreviewActions, panels: Panels) -> None:
        self.repeats_at = math.inf
        self._actions, self._panels = actions, panels
        self._held = KeyPress("")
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
        self._held = key
        is_repeating = key.name in key_help.REPEATING
        self.repeats_at = self._actions.now + _REPEAT_AFTER_MS if is_repeating else math.inf
        self._handle(key)

    def release(self) -> None:
        self.repeats_at = math.inf

    def repeat(self) -> None:
        self.repeats_at = self._actions.now + _REPEAT_EVERY_MS
        self._handle(self._held)

    def _handle(self, key: KeyPress) -> None:
        name, steps = key.name, 10 if key.shift else 1
        if key.command and name in self._commands:
            self._commands["y" if name == "z" and key.shift else name]()
        elif name == "n":
            self._actions.style.step_blend(-1 if key.shift else 1)
        elif name in self._shortcuts:
            self._shortcuts[name]()
        elif self._panels.list_has_focus and not key.command:
            self._in_the_list(name, steps)
        else:
            self._in_the_picture(key, steps)

    def _in_the_list(self, name: str, steps: int) -> None:
        column = self._panels.columns[0]
        focused = column.focused
        if name in ("enter", "space") and focused and focused.press:
            column.reveal(focused.key)
            focused.press()
        elif name in ("left", "right") and focused and focused.adjust:
            focused.adjust(key_help.ARROWS[name][0] * steps)
        elif name in key_help.ARROWS:
            column.step(*key_help.ARROWS[name])
        elif name in key_help.PAGES:
            column.step(0, key_help.PAGES[name] * column.area.height * 0.8)
        elif name in ("home", "end"):
            column.step(0, 1e9 if name == "end" else -1e9)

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
