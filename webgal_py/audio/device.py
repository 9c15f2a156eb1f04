"""Plays the mix through one of pyglet's drivers, which asks for it from a thread of its own."""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

import pyglet

from webgal_py.audio.outputs import AudioOutput
from webgal_py.diagnostics import Diagnostic, diagnostic_for
from webgal_py.media import lazy_numpy as np
from webgal_py.media.samples import RATE
from webgal_py.pyglet_internals.audio import (
    LONGEST_CLOSING_SECONDS,
    EndlessSource,
    audio_driver,
    audio_player,
    resume_on_new_device,
)

_LONGEST_OPENING_SECONDS = 1.0
_IDLE_BEFORE_REST = RATE
# A time that is older than this is not a slow frame's: the clock has been held or set back.
_STALEST_MS = 250


class DeviceOutput(AudioOutput):
    """The driver runs only while there is something to hear."""

    def __init__(self) -> None:
        super().__init__()
        self._written = 0
        self._idle_for = 0
        self._clock_offset = -math.inf
        self._is_playing = False
        self._is_unplugged = False  # Windows has no output device, for the time being.
        self._is_late = False  # The driver was still opening when `open` stopped waiting.
        self._opened = threading.Event()  # or found that it cannot
        self._switching = threading.Lock()  # held to start or stop the player
        self._closed = threading.Event()
        self._fault: Diagnostic | None = None
        self._wakeup = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def open(self) -> None:
        """It takes a while, so the first picture goes first. Sounds wait for it.

        Call it once the window is open: pyglet's sound drivers cannot be had without `pyglet.gl`,
        whose first import fixes the platform. If the driver is slow, play is silent until it opens.
        """
        pyglet.options.shadow_window = False
        with _without_driver_messages():
            self._thread.start()
            self._is_late = not self._opened.wait(_LONGEST_OPENING_SECONDS)

    def update(self, now: float) -> None:
        offset = now - time.perf_counter() * 1000
        if not 0 < self._clock_offset - offset < _STALEST_MS:
            self._clock_offset = offset
        if self.is_silent or self._is_unplugged or (self._is_late and not self._opened.is_set()):
            self.mixer.skip_mixing()
        elif not (self._is_playing or self.mixer.is_idle):
            self._wakeup.set()

    def take_fault(self) -> Diagnostic | None:
        if fault := self._fault:
            self._fault = None
        return fault

    def close(self) -> None:
        if self._closed.is_set():
            return
        if self._is_playing:  # Let what is buffered play out, rather than end on a click.
            time.sleep(1.5 * self._capacity / self._source.audio_format.bytes_per_second)
        self._closed.set()
        self._wakeup.set()
        if self._opened.is_set():
            self._thread.join(LONGEST_CLOSING_SECONDS)  # A driver that is stuck is left behind.
        self.is_silent = True
        super().close()

    def _run(self) -> None:
        try:
            self._open_driver()
        except Exception:  # Each platform and driver fails in its own way.
            self.is_silent = True
            if os.environ.get("WEBGAL_PY_DEBUG"):
                raise
        finally:
            self._opened.set()
        self._guarded(lambda: import_module("numpy"))  # Or the first sound would hold up a frame.
        self._guarded(self._start_and_stop)
        self._closed.wait()
        with suppress(Exception):  # A device that has failed may fail again.
            self._player.delete()

    def _open_driver(self) -> None:
        if driver := audio_driver():
            self._source = EndlessSource(driver, RATE, self._next_block, self._restart)
            self._player, self._capacity = audio_player(
                driver, self._source, self._guarded, self._unplug
            )
        else:
            self.is_silent = True

    def _guarded(self, work: Callable[[], object]) -> None:
        """If a thread of the device fails, the game goes on in silence."""
        try:
            if not self.is_silent:
                work()
        except Exception as error:
            self.is_silent = True
            self._fault = diagnostic_for(error, "sound is off until the next launch")

    def _start_and_stop(self) -> None:
        """A driver can take its time over either, so the frame thread is not the one to ask."""
        while not self._closed.is_set():
            self._wakeup.wait()
            self._wakeup.clear()
            with self._switching:
                is_closed = self._closed.is_set()
                if self._is_playing and (is_closed or self._idle_for >= _IDLE_BEFORE_REST):
                    self._player.stop()
                    self._is_playing = False
                if not (self._is_playing or is_closed or self._is_unplugged or self.mixer.is_idle):
                    self._is_playing, self._idle_for = True, 0
                    self._player.prefill_audio()
                    self._player.play()

    def _unplug(self) -> None:
        with self._switching:
            self._is_unplugged, self._is_playing = True, False

    def _restart(self) -> None:
        """Windows has an output device again."""
        self._guarded(lambda: resume_on_new_device(self._player))
        self._written, self._is_unplugged = 0, False
        self._wakeup.set()

    def _next_block(self, size: int) -> bytes:
        form = self._source.audio_format
        count = max(1, size // form.bytes_per_frame)
        queued = min(self._capacity, max(0, self._written - self._player.get_play_cursor()))
        heard_at = (time.perf_counter() + queued / form.bytes_per_second) * 1000
        self._idle_for = self._idle_for + count if self.mixer.is_idle else 0
        if self._idle_for >= _IDLE_BEFORE_REST:
            self._wakeup.set()
        mix = self.mixer.mix(count, heard_at + self._clock_offset, wait=False)
        self._written += count * form.bytes_per_frame
        return (mix if self._source.is_float else np.rint(mix * 32767).astype(np.int16)).tobytes()


@contextmanager
def _without_driver_messages() -> Iterator[None]:
    """ALSA prints a screenful on a machine with no sound card."""
    if not sys.platform.startswith("linux") or os.environ.get("WEBGAL_PY_DEBUG"):
        yield
        return
    errors = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
