"""Game controllers, as named buttons that go down and up."""

import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pyglet

from webgal_py.pyglet_internals.controllers import poll_controllers, unwatch_controllers

if TYPE_CHECKING:
    from pyglet.input import Controller
    from pyglet.math import Vec2

# pyglet turns y upwards on every platform, for sticks and pads alike.
DIRECTIONS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
BUTTONS = frozenset({"a", "b", "x", "y", "start", "back"}) | {
    side + part for side in ("left", "right") for part in ("shoulder", "trigger", "stick")
}
_STICK_DOWN, _STICK_UP = 0.6, 0.35
# How far another direction must lead before a stick that is held turns to it.
_STICK_TURN = 0.25
# pyglet scales a trigger with a signed range to -0.5..0.5, so both lie below a half.
_TRIGGER_DOWN, _TRIGGER_UP = 0.35, 0.2
_REPEAT_AFTER_SECONDS, _REPEAT_EVERY_SECONDS = 0.4, 0.09
_LINUX = sys.platform.startswith("linux")
# pyglet's manager needs both. Without the second it even prints, as it is collected.
_LINUX_NEEDS = ("/dev/input", "/proc/bus/input/devices")
_LOOK_EVERY_SECONDS = 0.5


class Controllers:
    """All that are plugged in, as one. It works while pyglet's event loop runs.

    The direction that was pressed last repeats as further downs, with no ups between.
    """

    def __init__(self, on_button: Callable[[str, bool], None]) -> None:
        self._on_button = on_button
        self._pads: dict[Controller, _Pad] = {}
        self._held: set[str] = set()
        self._repeating = ""
        self._is_closed = False
        self._manager: Any = None
        # The first look comes half a second into the event loop, so the first frame never waits.
        pyglet.clock.schedule_interval(self._look, _LOOK_EVERY_SECONDS)

    def close(self) -> None:
        """Nothing more is reported, not even releases."""
        self._is_closed = True
        if self._manager is not None:
            self._manager.pop_handlers()
            self._manager = None
        pyglet.clock.unschedule(self._look)
        pyglet.clock.unschedule(self._repeat)
        for controller in list(self._pads):
            self._disconnect(controller)

    def _look(self, _: float) -> None:
        """Trying each again catches one that was replugged between looks, or refused at first."""
        if self._manager is None:
            self._start_manager()
        if (manager := self._manager) is None:
            return
        self._drop_closed()
        poll_controllers(manager)
        found = []
        with suppress(RuntimeError):  # One of pyglet's threads is just adding one.
            found = manager.get_controllers()
        for controller in found:
            self._connect(controller)

    def _start_manager(self) -> None:
        """It keeps quiet where the system offers no controllers."""
        if _LINUX and not all(os.access(path, os.R_OK) for path in _LINUX_NEEDS):
            return  # They may come with the first device.
        # It warns of each controller that it has no mapping for, even from its own threads.
        warnings.filterwarnings("ignore", module=r"pyglet\.input")
        try:
            from pyglet.input import ControllerManager

            manager: Any = ControllerManager()
            unwatch_controllers(manager)
        except Exception:  # Each platform fails in its own way.
            pyglet.clock.unschedule(self._look)
            if os.environ.get("WEBGAL_PY_DEBUG"):
                raise
            return
        manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
        self._manager = manager

    def _connect(self, controller: "Controller") -> None:
        if controller in self._pads or self._is_closed:
            return
        try:
            # Not `controller.open`, which also sets up rumble, and can fail at that.
            controller.device.open()
        except Exception:  # Not allowed, or gone again; each platform has its own error.
            return
        self._pads[controller] = _Pad(self._report)
        controller.push_handlers(self._pads[controller])

    def _disconnect(self, controller: "Controller") -> None:
        if pad := self._pads.pop(controller, None):
            controller.remove_handlers(pad)
            with suppress(Exception):  # The device may be gone.
                controller.close()
            self._report()

    def _drop_closed(self) -> None:
        """A device closes itself when it is pulled out, some time before the manager tells."""
        for controller in [known for known in self._pads if not known.device.is_open]:
            self._disconnect(controller)

    def _report(self) -> None:
        held = {name for pad in self._pads.values() for name in pad.held}
        before, self._held = self._held, held
        for name in (*sorted(before - held), *sorted(held - before)):
            if self._is_closed:
                return
            if name == self._repeating or (name in held and name in DIRECTIONS):
                pyglet.clock.unschedule(self._repeat)
                self._repeating = name if name in held else ""
                if self._repeating:
                    pyglet.clock.schedule_once(self._repeat, _REPEAT_AFTER_SECONDS)
            self._on_button(name, name in held)

    def _repeat(self, _: float) -> None:
        self._drop_closed()
        if self._repeating and not self._is_closed:
            pyglet.clock.schedule_once(self._repeat, _REPEAT_EVERY_SECONDS)
            self._on_button(self._repeating, True)


class _Pad:
    """What is held on one controller. pyglet calls the `on_...` methods."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._buttons: set[str] = set()
        self._dpad: set[str] = set()
        self._stick = ""

    @property
    def held(self) -> set[str]:
        return self._buttons | self._dpad | ({self._stick} - {""})

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._buttons |= {button} & BUTTONS
        self._on_change()

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._buttons.discard(button)
        self._on_change()

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        if value >= _TRIGGER_DOWN:
            self.on_button_press(controller, trigger)
        elif value < _TRIGGER_UP:
            self.on_button_release(controller, trigger)

    def on_dpad_motion(self, controller: "Controller", vector: "Vec2") -> None:
        self._dpad = {name for name, lean in _leans(vector).items() if lean > 0.5}
        self._on_change()

    def on_stick_motion(self, controller: "Controller", stick: str, vector: "Vec2") -> None:
        """One direction at a time, because no thumb pushes quite straight."""
        if stick != "leftstick":
            return
        leans = _leans(vector)
        most, kept = max(leans, key=leans.__getitem__), leans.get(self._stick, 0.0)
        if kept < max(_STICK_UP, leans[most] - _STICK_TURN):
            self._stick = most if leans[most] >= _STICK_DOWN else ""
            self._on_change()


def _leans(vector: "Vec2") -> dict[str, float]:
    return {name: vector.x * x + vector.y * y for name, (x, y) in DIRECTIONS.items()}
