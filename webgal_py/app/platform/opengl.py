"""Starts OpenGL, in a window or with none, and says what to install where that fails.

pyglet fixes its platform when `pyglet.gl` is first imported, so the modules that draw are
imported only after one of these functions has run.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pyglet

from webgal_py.diagnostics import fault
from webgal_py.pyglet_internals import x11_window_class

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_LINUX = sys.platform.startswith("linux")
_LINUX_HINT = (
    "install Mesa. Debian and Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri; "
    "Fedora: sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers; Arch: sudo pacman -S mesa"
)
_OTHER_HINT = "install the newest graphics driver from your computer's or graphics card's maker"


def open_window(title: str, *, fullscreen: bool = False) -> "BaseWindow":
    if _LINUX and not os.environ.get("DISPLAY"):
        hint = "start it from a desktop (X11 or XWayland); run and shot need no display"
        raise fault("no-display", "there is no display to open a window on", hint)
    with _starting_opengl(headless=False):
        screen = pyglet.display.get_display().get_default_screen()
        room = min(screen.width / 1280, screen.height / 720) / screen.get_scale()
        share = 1.0 if room >= 1 else 0.9 * room
        window = _new_window(round(1280 * share), round(720 * share), title, visible=True)
    window.set_minimum_size(320, 180)
    if fullscreen:
        window.set_fullscreen(True)
    return window


def open_hidden() -> "BaseWindow":
    """A context to draw offscreen with: EGL on Linux, elsewhere a window that is never shown."""
    with _starting_opengl(headless=_LINUX):
        return _new_window(16, 16, "webgal-py", visible=False)


def _new_window(width: int, height: int, title: str, *, visible: bool) -> "BaseWindow":
    config = pyglet.gl.Config(  # type: ignore[abstract]
        major_version=3, minor_version=3, double_buffer=True, forward_compatible=True
    )
    kind: type[Any] = x11_window_class() if _LINUX and visible else pyglet.window.Window
    window: BaseWindow = kind(
        width,
        height,
        caption=title,
        resizable=True,
        visible=visible,
        config=config,
        file_drops=visible,
    )
    return window


@contextmanager
def _starting_opengl(*, headless: bool) -> Iterator[None]:
    pyglet.options.headless = headless
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = bool(os.environ.get("WEBGAL_PY_DEBUG"))
    pyglet.options.dpi_scaling = "scaled"
    try:
        yield
    except Exception as error:  # Each platform and driver fails in its own way.
        if type(error).__name__ == "NoSuchDisplayException":
            raise fault("no-display", str(error), "check the DISPLAY variable") from error
        message = f"OpenGL 3.3 could not be started ({str(error) or type(error).__name__})"
        raise fault("no-opengl", message, _LINUX_HINT if _LINUX else _OTHER_HINT) from error
