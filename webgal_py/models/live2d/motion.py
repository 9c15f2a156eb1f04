"""A motion: curves that parameters follow, faded in and out."""

from collections.abc import Callable
from typing import NamedTuple

from webgal_py.models.live2d.parameters import Parameters, fade


class Curve(NamedTuple):
    parameter: str
    at: Callable[[float], float]  # of ms
    fade_in: float | None = None  # None leaves it to the motion
    fade_out: float | None = None


class Motion(NamedTuple):
    curves: list[Curve]
    duration: float
    fade_in: float
    fade_out: float

    def apply(self, parameters: Parameters, elapsed: float) -> None:
        """Each step blends from the step before, as in WebGAL."""
        left = self.duration - elapsed
        coming, going = fade(elapsed, self.fade_in), _fade_out_weight(left, self.fade_out)
        for name, at, fade_in, fade_out in self.curves:
            weight = coming if fade_in is None else fade(elapsed, fade_in)
            weight *= going if fade_out is None else _fade_out_weight(left, fade_out)
            parameters.set(name, at(elapsed), weight)


def _fade_out_weight(left: float, duration: float) -> float:
    return fade(left, duration) if duration > 0 else 1.0
