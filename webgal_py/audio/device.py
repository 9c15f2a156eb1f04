"""Plays the mix through one of pyglet's drivers, which asks for it from a thread of its own."""

import math
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from pyglet.media import get_audio_driver
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.drivers.silent.adaptation import SilentDriver

from webgal_py.audio.mixer import Mixer
from webgal_py.audio.outputs import Output
from webgal_py.diagnostics import Diagnostic, mishap
from webgal_py.media.samples import RATE

_BUFFER_SECONDS = 0.1
# pyglet hands only half of its buffer to a PulseAudio server.
_PULSE_BUFFER_SECONDS = 0.18
_IDLE_BEFORE_REST = RATE
# Mixing takes the interpreter's lock dozens of times a block. At Python's usual 5 ms a turn, a
# busy frame thread would starve it.
_TURN_SECONDS = 0.0005
# A time that is older than this is not a slow frame's: the clock has been held or set back.
_STALEST_MS = 250


def open_device(mixer: Mixer | None) -> Output | None:
    driver = get_audio_driver()  # type: ignore[no-untyped-call]
    return (
        None if driver is None or isinstance(driver, SilentDriver) else DeviceOutput(driver, mixer)
    )


class DeviceOutput(Output):
    """The driver runs only while there is something to hear."""

    def __init__(self, driver: Any, mixer: Mixer | None = None) -> None:
        super().__init__(mixer)
        # pyglet buffers at least 32 KiB, which is half as long in floats.
        self._takes_floats = "F32" in getattr(driver, "sample_formats", ())
        form = AudioFormat(2, 32, RATE, "float") if self._takes_floats else AudioFormat(2, 16, RATE)
        self._feed = _EndlessSource(form, self._next_block, self._restart)
        is_pulse = type(driver).__name__ == "PulseAudioDriver"
        AbstractAudioPlayer.audio_buffer_length = (
            _PULSE_BUFFER_SECONDS if is_pulse else _BUFFER_SECONDS
        )
        self._player = driver.create_audio_player(self._feed, self._feed)
        # Top the buffer up at every turn, and never stretch the mix to follow pyglet's clock.
        self._capacity = self._player._buffered_data_ideal_size
        self._player._buffered_data_comfortable_limit = self._capacity * 9 // 10
        self._player.get_audio_time_diff = lambda audio_time: (0, False)
        self._written = 0
        self._idle_for = 0
        self._clock_offset = -math.inf
        self._is_playing = False
        self._is_closed = False
        self._has_failed = False
        self._fault: Diagnostic | None = None
        self._player.work = partial(self._surviving, self._player.work)
        self._stirred = threading.Event()
        self._usual_turn = sys.getswitchinterval()
        sys.setswitchinterval(_TURN_SECONDS)
        self._switch = threading.Thread(
            target=self._surviving, args=[self._start_and_stop], daemon=True
        )
        self._switch.start()

    def keep_pace(self, now: float) -> None:
        offset = now - time.perf_counter() * 1000
        if not 0 < self._clock_offset - offset < _STALEST_MS:
            self._clock_offset = offset
        if self._has_failed:
            self.mixer.pass_unheard()
        elif not (self._is_playing or self.mixer.is_idle):
            self._stirred.set()

    def take_fault(self) -> Diagnostic | None:
        if fault := self._fault:
            self._fault = None
        return fault

    def close(self) -> None:
        if self._is_closed:
            return
        if self._is_playing:  # Let what is buffered play out, rather than end on a click.
            time.sleep(1.5 * self._capacity / self._feed.audio_format.bytes_per_second)
        self._is_closed = True
        self._stirred.set()
        self._switch.join()
        with suppress(Exception):  # A device that has failed may fail again.
            self._player.delete()
        sys.setswitchinterval(self._usual_turn)
        super().close()

    def _surviving(self, work: Callable[[], None]) -> None:
        """If a thread of the device fails, the game goes on in silence."""
        try:
            if not self._has_failed:
                work()
        except Exception as error:
            self._has_failed = True
            self._fault = mishap(error, "sound is off until the next launch")

    def _start_and_stop(self) -> None:
        """A driver can take its time over either, so the frame thread is not the one to ask."""
        while not self._is_closed:
            self._stirred.wait()
            self._stirred.clear()
            if self._is_playing and (self._is_closed or self._idle_for >= _IDLE_BEFORE_REST):
                self._player.stop()
                self._is_playing = False
            if not (self._is_playing or self._is_closed or self.mixer.is_idle):
                self._is_playing, self._idle_for = True, 0
                self._player.prefill_audio()
                self._player.play()

    def _restart(self) -> None:
        """Windows has moved to another device."""
        self._player.on_driver_reset()
        self._is_playing = False
        self._stirred.set()

    def _next_block(self, size: int) -> bytes:
        form = self._feed.audio_format
        count = max(1, size // form.bytes_per_frame)
        queued = min(self._capacity, max(0, self._written - self._player.get_play_cursor()))
        heard_at = (time.perf_counter() + queued / form.bytes_per_second) * 1000
        self._idle_for = self._idle_for + count if self.mixer.is_idle else 0
        if self._idle_for >= _IDLE_BEFORE_REST:
            self._stirred.set()
        mix = self.mixer.mix(count, heard_at + self._clock_offset, wait=False)
        self._written += count * form.bytes_per_frame
        return (mix if self._takes_floats else np.rint(mix * 32767).astype(np.int16)).tobytes()


class _EndlessSource:
    """What a driver needs of a pyglet source that never ends, and of that source's player."""

    last_seek_time = 0.0

    def __init__(
        self, form: AudioFormat, next_block: Callable[[int], bytes], restart: Callable[[], None]
    ) -> None:
        self.audio_format = form
        self._next_block = next_block
        self._restart = restart

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, size: int, compensation_time: float = 0.0) -> AudioData:
        block = self._next_block(size)
        return AudioData(block, len(block))

    def dispatch_event(self, name: str) -> None:
        if name == "on_driver_reset":
            self._restart()
