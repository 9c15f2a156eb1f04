"""Starts OpenGL, in a window or with none, and says what to install where that fails.

pyglet fixes its platform when `pyglet.gl` is first imported, so the modules that draw are
imported only after one of these functions has run.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pyglet

from webgal_py.diagnostics import fault
from webgal_py.pyglet_internals.libraries import use_system_libraries

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from webgal_py.pyglet_internals.window import DesktopWindow

_LINUX = sys.platform.startswith("linux")
_LINUX_HINT = (
    "install Mesa. Debian and Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri; "
    "Fedora: sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers; Arch: sudo pacman -S mesa"
)
_OTHER_HINT = "install the newest graphics driver from your computer's or graphics card's maker"


def open_window(
    title: str, size: tuple[int, int] = (1280, 720), *, fullscreen: bool = False
) -> "DesktopWindow":
    """It is smaller than `size`, in the same shape, where the desktop is."""
    if _LINUX and not os.environ.get("DISPLAY"):
        hint = "start it from a desktop (X11 or XWayland); run and shot need no display"
        raise fault("no-display", "there is no display to open a window on", hint)
    with _starting_opengl(headless=False):
        kind = _window_class()
        width, height = kind.points_of(pyglet.display.get_display().get_default_screen())
        room = min(width / size[0], height / size[1])
        share = 1.0 if room >= 1 else 0.9 * room
        fitted = round(size[0] * share), round(size[1] * share)
        window: DesktopWindow = _new_window(kind, fitted, title, visible=True)
    window.set_minimum_size(size[0] // 4, size[1] // 4)
    window.switch_fullscreen(fullscreen)
    return window


def open_hidden() -> "BaseWindow":
    """A context to draw offscreen with: EGL on Linux, elsewhere a window that is never shown."""
    with _starting_opengl(headless=_LINUX):
        window: BaseWindow = _new_window(pyglet.window.Window, (16, 16), "webgal-py", visible=False)
    return window


def _window_class() -> "type[DesktopWindow]":
    if sys.platform == "win32":
        from webgal_py.pyglet_internals.win32 import WindowsWindow

        return WindowsWindow
    if sys.platform == "darwin":
        from webgal_py.pyglet_internals.cocoa import MacWindow

        return MacWindow
    from webgal_py.pyglet_internals.x11 import X11Window

    return X11Window


def _new_window(kind: type[Any], size: tuple[int, int], title: str, *, visible: bool) -> Any:
    config = pyglet.gl.Config(  # type: ignore[abstract]
        major_version=3, minor_version=3, double_buffer=True, forward_compatible=True
    )
    window = kind(
        *size, caption=title, resizable=True, visible=visible, config=config, file_drops=visible
    )
    # On Windows pyglet settles for an older version, which would fail at some later picture.
    if not (offered := window.context.get_info()).have_version(3, 3):
        window.close()
        raise RuntimeError(f"the driver offers {offered.get_version_string()}")
    return window


@contextmanager
def _keeping_signals() -> Iterator[None]:
    """As it starts on macOS, pyglet makes them end the process on the spot, with nothing saved."""
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)


@contextmanager
def _starting_opengl(*, headless: bool) -> Iterator[None]:
    use_system_libraries()
    pyglet.options.headless = headless
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = bool(os.environ.get("WEBGAL_PY_DEBUG"))
    pyglet.options.dpi_scaling = "scaled"
    try:
        with _keeping_signals():
            yield
    except Exception as error:  # Each platform and driver fails in its own way.
        if type(error).__name__ == "NoSuchDisplayException":
            raise fault("no-display", str(error), "check the DISPLAY variable") from error
        message = f"OpenGL 3.3 could not be started ({str(error) or type(error).__name__})"
        raise fault("no-opengl", message, _LINUX_HINT if _LINUX else _OTHER_HINT) from error
