"""The one form that all sound takes once it is decoded."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from webgal_py.diagnostics import Diagnostic, fault

__all__ = ["RATE", "Samples", "bad_sound", "np", "samples_in", "silence"]

RATE = 48_000


class _LateNumPy:
    """The import is slow, so it waits for the first sound."""

    def __getattr__(self, name: str) -> object:
        setattr(self, name, value := getattr(import_module("numpy"), name))
        return value


if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Samples: TypeAlias = NDArray[np.float32]  # a row for each instant: left and right, -1 to 1
else:
    np, Samples = _LateNumPy(), Any


def silence(count: int) -> Samples:
    return np.zeros((count, 2), np.float32)


def samples_in(ms: float) -> int:
    return round(ms * RATE / 1000)


def bad_sound(path: str) -> Diagnostic:
    message = "is damaged, or is not a kind of sound that can be played here"
    return fault("bad-sound", message, "save it again as Ogg, MP3 or WAV", file=path).diagnostic
