"""The window on Linux."""

import locale
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from ctypes import byref, c_int, c_ulong, create_string_buffer, sizeof
from typing import Any

from pyglet.gl.xlib import XlibContext
from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XlibWindow

from webgal_py.pyglet_internals.window import DesktopWindow
from webgal_py.pyglet_internals.x11_shared_context import SharedContext

_LONGEST_TEXT = 4096


class _CountedInBytes(str):
    """pyglet hands other programs `len(text)` bytes of UTF-8, which cuts all but ASCII short."""

    def __len__(self) -> int:
        return len(self.encode())


class X11Window(DesktopWindow, XlibWindow):
    """It takes text from the desktop's input method, such as Fcitx or IBus.

    pyglet's own turns input methods off, and cannot take more than one character at a time.
    """

    icon_channels = "BGRA".ljust(sizeof(c_ulong), "A")  # Xlib takes each pixel as a long.
    icon_sizes = (16, 32, 48, 128)
    _icons: Sequence[Any] = ()
    _shared: SharedContext | None = None

    def texture_thread(self) -> Executor | None:
        assert isinstance(self.context, XlibContext)
        if not self._shared and "llvmpipe" in self.context.get_info().get_renderer():
            self._shared = SharedContext(self.context)
        return self._shared.thread if self._shared and self._shared.is_usable else None

    def close(self) -> None:
        if self._shared:
            self._shared.close()
            self._shared = None
        super().close()

    def set_icon(self, *images: Any) -> None:
        self._icons = images
        super().set_icon(*images)

    def _recreate(self, changes: Sequence[str]) -> None:
        """Full screen is a new window, and pyglet would leave all this with the old one."""
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
            self._x_ic = None
        super()._recreate(changes)
        keys_down = create_string_buffer(32)
        xlib.XQueryKeymap(self._x_display, keys_down)
        if not any(keys_down.raw):  # F11's release is lost, so its next press would seem a repeat.
            self.pressed_keys.clear()
        if self._icons:
            self.set_icon(*self._icons)
        if self._minimum_size:
            self.set_minimum_size(*self._minimum_size)

    def set_clipboard_text(self, text: str) -> None:
        super().set_clipboard_text(_CountedInBytes(text))

    def _create(self) -> None:
        display: Any = self.display
        if not display._x_im:
            with suppress(locale.Error):
                locale.setlocale(locale.LC_CTYPE, "")
            xlib.XSetLocaleModifiers(b"")  # Follow XMODIFIERS; if it fails, pyglet opens none.
            display._x_im = xlib.XOpenIM(display._display, None, None, None)
        super()._create()

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        buffer, symbol, status = create_string_buffer(_LONGEST_TEXT), xlib.KeySym(), c_int()
        count = xlib.XLookupString(ev.xkey, buffer, _LONGEST_TEXT, byref(symbol), None)
        pressed = symbol.value + 32 if ord("A") <= symbol.value <= ord("Z") else symbol.value
        if not self._takes_text:
            return None, pressed
        if not self._x_ic:  # The locale is not UTF-8.
            return buffer.raw[:count].decode("latin-1"), pressed
        # Keys arrive at the child window under the pointer; the input method listens on ours.
        swallowed = xlib.XFilterEvent(ev, self._window)
        if ev.type != xlib.KeyPress:
            return None, pressed
        if swallowed:
            return None, 0
        count = xlib.Xutf8LookupString(
            self._x_ic, ev.xkey, buffer, _LONGEST_TEXT, byref(symbol), byref(status)
        )
        text = buffer.raw[:count].decode("utf-8", "ignore").strip("\0")
        # Text that the input method commits comes as a press of no key.
        return text or None, pressed if ev.xkey.keycode else 0
