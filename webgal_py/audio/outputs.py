"""Where a mix goes: nowhere, or into an array. `device.py` sends it to a sound device."""

from abc import ABC, abstractmethod

from webgal_py.audio.mixer import Mixer
from webgal_py.diagnostics import Diagnostic
from webgal_py.media import lazy_numpy as np
from webgal_py.media.samples import RATE, Samples, samples_in, silence


class AudioOutput(ABC):
    """`waits` is for virtual clocks: decoders are waited for, so every run is the same."""

    def __init__(self, *, waits: bool = False) -> None:
        self.mixer = Mixer()
        self.waits = waits
        self.is_silent = False  # There is no device, or it has failed.

    @abstractmethod
    def update(self, now: float) -> None:
        """Take note of the time, and of any changes that the mixer has queued."""

    def take_fault(self) -> Diagnostic | None:
        """Once, why nothing is heard any more."""
        return None

    def close(self) -> None:
        self.mixer.close()


class SilentOutput(AudioOutput):
    """Mixes nothing. A story's pace is the same, because it never depends on the mix."""

    def update(self, now: float) -> None:
        self.mixer.skip_mixing()


class OfflineOutput(AudioOutput):
    """Exact samples on a virtual clock."""

    def __init__(self) -> None:
        super().__init__(waits=True)
        self._position = 0

    def update(self, now: float) -> None:
        """Changes carry their own times, and wait to be rendered."""

    def render(self, until: float) -> Samples:
        """All that is heard from where the last call stopped."""
        blocks = [silence(0)]
        while (count := min(RATE, samples_in(until) - self._position)) > 0:
            blocks.append(self.mixer.mix(count, self._position * 1000 / RATE, wait=True))
            self._position += count
        return np.concatenate(blocks)
