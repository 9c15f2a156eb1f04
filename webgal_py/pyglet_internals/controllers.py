"""Keeps pyglet's controller manager out of its event loop."""

from contextlib import suppress
from typing import Any


def unwatch_controllers(manager: Any) -> None:
    """On Linux the event loop waits on a file in /proc, and spins where a sandbox masks it."""
    import pyglet

    if hasattr(manager, "select"):
        loop: Any = pyglet.app.platform_event_loop
        loop.select_devices.discard(manager)


def poll_controllers(manager: Any) -> None:
    """Do what the event loop would have done before `unwatch_controllers`."""
    if hasattr(manager, "select"):
        with suppress(OSError):  # /dev/input goes with its last device.
            manager.select()
