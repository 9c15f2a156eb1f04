"""Feeds pyglet's sound drivers directly, with none of its decoders or its `Player`."""

import atexit
import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any

LONGEST_CLOSING_SECONDS = 1.0
_COM_MULTITHREADED = 0
_BUFFER_SECONDS = 0.1
_PULSE_BUFFER_SECONDS = 0.18  # pyglet hands only half of its buffer to a PulseAudio server.


def audio_driver() -> Any:
    """None if there is no sound device. The calling thread must last as long as the driver."""
    if sys.platform == "win32":  # Its drivers need COM, which pyglet starts for the main thread.
        ctypes.windll.ole32.CoInitializeEx(None, _COM_MULTITHREADED)
    with _without_decoders():
        from pyglet.media import get_audio_driver
        from pyglet.media.drivers.silent.adaptation import SilentDriver

        driver = get_audio_driver()  # type: ignore[no-untyped-call]
    _limit_wait_at_exit()
    return None if isinstance(driver, SilentDriver) else driver


@cache
def _limit_wait_at_exit() -> None:
    """pyglet closes its driver as Python ends, and would wait for ever for one that is stuck."""
    from pyglet.media import drivers

    is_ending = threading.Event()

    def close_driver() -> None:
        is_ending.wait()
        with suppress(Exception):  # A device that has failed may fail again.
            drivers._delete_audio_driver()  # type: ignore[no-untyped-call]

    def end() -> None:
        is_ending.set()
        closer.join(LONGEST_CLOSING_SECONDS)

    closer = threading.Thread(target=close_driver, daemon=True)
    closer.start()  # Python 3.12 starts no thread once it is ending.
    atexit.unregister(drivers._delete_audio_driver)
    atexit.register(end)


@contextmanager
def _without_decoders() -> Iterator[None]:
    """pyglet would load the system's FFmpeg and GStreamer, unused. This saves 20 MiB, or 12 %."""
    decoders = ("ffmpeg_lib", "gstreamer", "pyogg", "wmf", "coreaudio")
    names = [f"pyglet.media.codecs.{name}" for name in decoders]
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
    driver: Any,
    source: EndlessSource,
    guard: Callable[[Callable[[], None]], None],
    on_unplugged: Callable[[], None],
) -> tuple[Any, int]:
    """The driver's player, and its buffer's size in bytes. Its thread works through `guard`.

    After `on_unplugged`, the player must not be used until the source's `restart` is called.
    """
    from pyglet.media.drivers.base import AbstractAudioPlayer

    is_pulse = type(driver).__name__ == "PulseAudioDriver"
    AbstractAudioPlayer.audio_buffer_length = _PULSE_BUFFER_SECONDS if is_pulse else _BUFFER_SECONDS
    player = driver.create_audio_player(source, source)
    # Top the buffer up at every turn, and never stretch the mix to follow pyglet's clock.
    capacity = player._buffered_data_ideal_size
    player._buffered_data_comfortable_limit = capacity * 9 // 10
    player.get_audio_time_diff = lambda audio_time: (0, False)
    player.work = partial(guard, player.work)
    drop_voice = player.on_driver_destroy

    def unplug() -> None:
        on_unplugged()
        drop_voice()

    player.on_driver_destroy = unplug
    return player, capacity


def resume_on_new_device(player: Any) -> None:
    """XAudio2's new voice counts from zero. pyglet's cursors go on, so it would seem ever full."""
    player._audio_data_in_use.clear()
    player._write_cursor = player._play_cursor = 0
    player.on_driver_reset()
