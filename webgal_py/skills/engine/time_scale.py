"""How fast steps are played. `timescale` changes that, and nothing else."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

SLOWEST = 0.01


class TimeScaleSpan(NamedTuple):
    step: int
    real: float  # the ms that the steps before it take to play
    scale: float


def real_at(spans: Sequence[TimeScaleSpan], step: int) -> float:
    last = spans[bisect_right(spans, step, key=lambda each: each.step) - 1]
    return last.real + (step - last.step) / last.scale


def step_at(spans: Sequence[TimeScaleSpan], real: float) -> int:
    last = spans[bisect_right(spans, real, key=lambda each: each.real) - 1]
    return last.step + int((real - last.real) * last.scale + 1e-6)
