"""Where a mix goes: to a sound device, nowhere, or into an array."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from webgal_py.audio.base_output import AudioOutput
from webgal_py.audio.device import DeviceOutput
from webgal_py.audio.mixer import Mixer
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.samples import RATE, Samples, samples_in, silence
from webgal_py.pyglet_internals import audio_driver


class SilentOutput(AudioOutput):
    """Mixes nothing. A story's pace is the same, because it never depends on the mix."""

    def update(self, now: float) -> None:
        self.mixer.skip_mixing()


class OfflineOutput(AudioOutput):
    """Exact samples on a virtual clock, from `start` on."""

    def __init__(self, start: float = 0.0) -> None:
        super().__init__(waits=True)
        self._position = samples_in(start)

    def update(self, now: float) -> None:
        """Changes carry their own times, and wait to be rendered."""

    def render(self, until: float) -> Samples:
        """All that is heard from where the last call stopped."""
        blocks = [silence(0)]
        while (count := min(RATE, samples_in(until) - self._position)) > 0:
            blocks.append(self.mixer.mix(count, self._position * 1000 / RATE, wait=True))
            self._position += count
        return np.concatenate(blocks)


class DeferredOutput(AudioOutput):
    """Opening a device takes a while, so the first picture goes first. Sounds wait for `open`."""

    _opened: AudioOutput | None = None

    def open(self) -> None:
        self._opened = open_output(self.mixer)

    def update(self, now: float) -> None:
        if self._opened:
            self._opened.update(now)

    def take_fault(self) -> Diagnostic | None:
        return self._opened.take_fault() if self._opened else None

    def close(self) -> None:
        (self._opened or self.mixer).close()


def open_output(mixer: Mixer | None = None) -> AudioOutput:
    """The sound device if there is one, else silence.

    Call it once the window is open: pyglet's sound drivers cannot be had without `pyglet.gl`,
    whose first import fixes the platform.
    """
    try:
        with _without_driver_messages():
            import pyglet

            pyglet.options.shadow_window = False
            driver = audio_driver()
            return DeviceOutput(driver, mixer) if driver else SilentOutput(mixer)
    except Exception:  # Each platform and driver fails in its own way.
        if os.environ.get("WEBGAL_PY_DEBUG"):
            raise
        return SilentOutput(mixer)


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
