"""What each key does. Keys come by name, so that nothing here needs a window."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from webgal_py.tools.preview import key_help
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.bars import ZOOM_STEP
from webgal_py.tools.preview.panels import Panels
from webgal_py.tools.preview.sidebar import TABS

_PAN = 60.0
_REPEAT_AFTER_MS, _REPEAT_EVERY_MS = 380.0, 45.0


class KeyPress(NamedTuple):
    name: str
    shift: bool = False
    command: bool = False  # Ctrl, or ⌘


class Keyboard:
    def __init__(self, studio: PreviewActions, panels: Panels) -> None:
        self.repeats_at = math.inf
        self._studio, self._panels = studio, panels
        self._held = KeyPress("")
        self._commands = {"s": studio.save, "z": studio.undo, "y": studio.redo, "c": studio.copy}
        self._letters: dict[str, Callable[[], object]] = {
            "a": studio.switch_anchors,
            "b": studio.switch_blinking,
            "c": studio.copy,
            "e": studio.export,
            "f": studio.canvas.fit_character,
            "g": studio.switch_group_moves,
            "o": studio.switch_outlines,
            "p": studio.play,
            "r": studio.switch_looping,
            "s": studio.canvas.fit_stage,
            "t": studio.switch_talking,
            "0": panels.bars.show_actual_pixels,
            "+": partial(panels.bars.zoom, ZOOM_STEP),
            "-": partial(panels.bars.zoom, 1 / ZOOM_STEP),
            "tab": self._switch_sides,
            "escape": self._let_go,
            **{str(tab + 1): partial(self._open, tab) for tab in range(len(TABS))},
        }

    def press(self, stroke: KeyPress) -> None:
        self._held = stroke
        is_repeating = stroke.name in key_help.REPEATING
        self.repeats_at = self._studio.now + _REPEAT_AFTER_MS if is_repeating else math.inf
        self._strike(stroke)

    def release(self) -> None:
        self.repeats_at = math.inf

    def repeat(self) -> None:
        self.repeats_at = self._studio.now + _REPEAT_EVERY_MS
        self._strike(self._held)

    def _strike(self, stroke: KeyPress) -> None:
        name, steps = stroke.name, 10 if stroke.shift else 1
        if stroke.command and name in self._commands:
            self._commands["y" if name == "z" and stroke.shift else name]()
        elif name in self._letters:
            self._letters[name]()
        elif self._panels.list_has_keys and not stroke.command:
            self._in_the_list(name, steps)
        else:
            self._in_the_picture(stroke, steps)

    def _in_the_list(self, name: str, steps: int) -> None:
        column = self._panels.columns[0]
        focused = column.focused
        if name == "enter" and focused and focused.press:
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

    def _in_the_picture(self, stroke: KeyPress, steps: int) -> None:
        canvas = self._studio.canvas
        if stroke.name in key_help.PAGES:
            canvas.select_next(key_help.PAGES[stroke.name])
        elif stroke.name in key_help.ARROWS:
            across, down = key_help.ARROWS[stroke.name]
            if stroke.command or canvas.selected is None:
                canvas.viewport.pan(-across * _PAN, -down * _PAN)
            else:
                canvas.nudge(*canvas.along_the_canvas(across * steps, down * steps))

    def _open(self, tab: int) -> None:
        self._panels.sidebar.open(tab)
        self._panels.list_has_keys = True

    def _switch_sides(self) -> None:
        self._panels.list_has_keys = not self._panels.list_has_keys

    def _let_go(self) -> None:
        self._studio.canvas.let_go()
        self._studio.canvas.selected = None
        self._studio.preview_stage.stop()
