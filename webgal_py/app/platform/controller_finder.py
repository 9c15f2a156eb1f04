"""Finds game controllers as they come and go, and keeps quiet where the system offers none."""

import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pyglet

from webgal_py.pyglet_internals import poll_controllers, unwatch_controllers

if TYPE_CHECKING:
    from pyglet.input import Controller

_LINUX = sys.platform.startswith("linux")
# pyglet's manager needs both. Without the second it even prints, as it is collected.
_LINUX_NEEDS = ("/dev/input", "/proc/bus/input/devices")
_LOOK_EVERY_SECONDS = 0.5


class ControllerFinder:
    """The first look comes half a second into the event loop, so the first frame never waits."""

    def __init__(
        self,
        on_connect: Callable[["Controller"], None],
        on_disconnect: Callable[["Controller"], None],
        before_look: Callable[[], None],
    ) -> None:
        self._on_connect = on_connect
        self._on_disconnect = on_disconnect
        self._before_look = before_look
        self._manager: Any = None
        pyglet.clock.schedule_interval(self._look, _LOOK_EVERY_SECONDS)

    def close(self) -> None:
        pyglet.clock.unschedule(self._look)
        if self._manager is not None:
            self._manager.pop_handlers()
            self._manager = None

    def _look(self, _: float) -> None:
        """Offering each again catches one that was replugged between looks, or refused at first."""
        if self._manager is None:
            self._start()
        manager = self._manager
        if manager is None:
            return
        self._before_look()
        poll_controllers(manager)
        found = []
        with suppress(RuntimeError):  # One of pyglet's threads is just adding one.
            found = manager.get_controllers()
        for controller in found:
            self._on_connect(controller)

    def _start(self) -> None:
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
        manager.push_handlers(on_connect=self._on_connect, on_disconnect=self._on_disconnect)
        self._manager = manager
