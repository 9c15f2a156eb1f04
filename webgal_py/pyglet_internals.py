"""Every use of pyglet's private parts. Check each before raising its bound in pyproject.toml.

pyglet is imported inside the functions, as the first import of `pyglet.gl` fixes its platform.
"""

import locale
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import byref, c_int, create_string_buffer
from functools import partial
from typing import Any

_BUFFER_SECONDS = 0.1
_PULSE_BUFFER_SECONDS = 0.18  # pyglet hands only half of its buffer to a PulseAudio server.
_LONGEST_TEXT = 4096


def audio_driver() -> Any:
    """None if there is no sound device."""
    with _without_decoders():
        from pyglet.media import get_audio_driver
        from pyglet.media.drivers.silent.adaptation import SilentDriver

        driver = get_audio_driver()  # type: ignore[no-untyped-call]
    return None if isinstance(driver, SilentDriver) else driver


@contextmanager
def _without_decoders() -> Iterator[None]:
    """pyglet would load the system's FFmpeg and GStreamer, unused. This saves 20 MiB, or 12 %."""
    names = [f"pyglet.media.codecs.{name}" for name in ("ffmpeg_lib", "gstreamer", "pyogg")]
    barred = [name for name in names if name not in sys.modules]
    sys.modules.update(dict.fromkeys(barred))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in barred:
            del sys.modules[name]


class EndlessSource:
    """What a driver needs of a stereo source that never ends, and of that source's player."""

    last_seek_time = 0.0

    def __init__(
        self,
        driver: Any,
        rate: int,
        next_block: Callable[[int], bytes],
        restart: Callable[[], None],
    ) -> None:
        from pyglet.media.codecs import AudioFormat

        # pyglet buffers at least 32 KiB, which is half as long in floats.
        self.is_float = "F32" in getattr(driver, "sample_formats", ())
        self.audio_format = (
            AudioFormat(2, 32, rate, "float") if self.is_float else AudioFormat(2, 16, rate)
        )
        self._next_block, self._restart = next_block, restart

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, size: int, compensation_time: float = 0.0) -> Any:
        from pyglet.media.codecs import AudioData

        block = self._next_block(size)
        return AudioData(block, len(block))

    def dispatch_event(self, name: str) -> None:
        if name == "on_driver_reset":
            self._restart()


def audio_player(
    driver: Any, source: EndlessSource, guard: Callable[[Callable[[], None]], None]
) -> tuple[Any, int]:
    """The driver's player, and its buffer's size in bytes. Its thread works through `guard`."""
    from pyglet.media.drivers.base import AbstractAudioPlayer

    is_pulse = type(driver).__name__ == "PulseAudioDriver"
    AbstractAudioPlayer.audio_buffer_length = _PULSE_BUFFER_SECONDS if is_pulse else _BUFFER_SECONDS
    player = driver.create_audio_player(source, source)
    # Top the buffer up at every turn, and never stretch the mix to follow pyglet's clock.
    capacity = player._buffered_data_ideal_size
    player._buffered_data_comfortable_limit = capacity * 9 // 10
    player.get_audio_time_diff = lambda audio_time: (0, False)
    player.work = partial(guard, player.work)
    return player, capacity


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


class _CountedInBytes(str):
    """pyglet hands other programs `len(text)` bytes of UTF-8, which cuts all but ASCII short."""

    def __len__(self) -> int:
        return len(self.encode())


def x11_window_class() -> type[Any]:
    """A window that takes text from the desktop's input method, such as Fcitx or IBus.

    pyglet's own turns input methods off, and cannot take more than one character at a time.
    """
    from pyglet.libs.x11 import xlib
    from pyglet.window.xlib import XlibWindow

    class X11Window(XlibWindow):
        # Keys go to the input method only while this is set, as it swallows Space and digits.
        takes_text = False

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
            if not self.takes_text:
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

    return X11Window
