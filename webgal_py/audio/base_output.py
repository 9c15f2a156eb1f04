"""The interface of everything that takes a mix. `outputs.py` and `device.py` implement it."""

from abc import ABC, abstractmethod

from webgal_py.audio.mixer import Mixer
from webgal_py.diagnostics import Diagnostic


class AudioOutput(ABC):
    """`waits` is for virtual clocks: decoders are waited for, so every run is the same."""

    def __init__(self, mixer: Mixer | None = None, *, waits: bool = False) -> None:
        self.mixer = mixer or Mixer()
        self.waits = waits

    @abstractmethod
    def update(self, now: float) -> None:
        """Take note of the time, and of any changes that the mixer has queued."""

    def take_fault(self) -> Diagnostic | None:
        """Once, why nothing is heard any more."""
        return None

    def close(self) -> None:
        self.mixer.close()
