"""The one form that all sound takes once it is decoded."""

from typing import TYPE_CHECKING, TypeAlias

from webgal_py.media import lazy_numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

RATE = 48_000
Samples: TypeAlias = "NDArray[np.float32]"  # a row for each instant: left and right, -1 to 1


def silence(count: int) -> Samples:
    return np.zeros((count, 2), np.float32)


def samples_in(ms: float) -> int:
    return round(ms * RATE / 1000)
