"""How far to turn a mix up.

Games are mixed for music at a quarter of its volume, which a player makes up for with the volume
knob. A video is turned up as a whole instead, so that voices keep their lead over the music.
"""

import math

import numpy as np

from webgal_py.media.samples import Samples

_WANTED_LEVEL = 10 ** (-16 / 20)  # RMS; about what video sites play at
_HIGHEST_PEAK = 10 ** (-1 / 20)  # AAC overshoots a little
_MOST_GAIN = 4.0  # Music is then as loud as its file; what is quieter still is meant to be.
_SILENCE = 10 ** (-50 / 20)


class LoudnessMeter:
    def __init__(self) -> None:
        self._peak = self._energy = 0.0
        self._count = 0

    def hear(self, samples: Samples) -> None:
        if not len(samples):
            return
        self._peak = max(self._peak, float(np.abs(samples).max()))
        power = float(np.square(samples).mean())
        if power > _SILENCE**2:
            self._energy += power * len(samples)
            self._count += len(samples)

    @property
    def gain(self) -> float:
        if not self._count:
            return 1.0
        level = math.sqrt(self._energy / self._count)
        return max(1.0, min(_WANTED_LEVEL / level, _HIGHEST_PEAK / self._peak, _MOST_GAIN))
