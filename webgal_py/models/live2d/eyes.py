"""`-blink` and `-focus`: when a model's eyes close, and where it looks."""

import math

from webgal_py.script.model_arguments import Blink, Focus
from webgal_py.story.random_state import RandomState

_TOP_SPEED = 40 / 7.5 / 1000  # in units a ms
_ACCELERATION = _TOP_SPEED / 150


class Blinking:
    def __init__(self, seed: int) -> None:
        self._random = RandomState(seed)
        self._times = Blink()
        self._elapsed = -self._interval()  # since the eyes began to close

    def set_times(self, times: Blink) -> None:
        if times != self._times:
            self._times = times
            self._elapsed = -self._interval()

    def step(self, step_ms: float) -> float:
        """How far open the eyes are."""
        times = self._times
        self._elapsed += step_ms
        opening = self._elapsed - times.closing - times.closed
        if opening >= times.opening:
            self._elapsed = -self._interval()
        if self._elapsed <= 0:
            return 1.0
        if self._elapsed < times.closing:
            return 1 - self._elapsed / times.closing
        return opening / times.opening if opening > 0 else 0.0

    def _interval(self) -> float:
        return max(0, self._times.interval + (2 * self._random.draw() - 1) * self._times.spread)


class Gaze:
    """A point from -1 to 1 each way, which glides to its target."""

    def __init__(self) -> None:
        self.point = self._target = self._speed = 0j

    def aim(self, focus: Focus) -> None:
        self._target = complex(*(max(-1.0, min(1.0, value)) for value in (focus.x, focus.y)))
        if focus.instant:
            self.point, self._speed = self._target, 0j

    def step(self, step_ms: float) -> None:
        way = self._target - self.point
        if abs(way) <= _ACCELERATION * step_ms**2:
            self.point, self._speed = self._target, 0j
            return
        change = way / abs(way) * _TOP_SPEED - self._speed
        speed = self._speed + _at_most(change, _ACCELERATION * step_ms)
        can_stop = math.sqrt(2 * _ACCELERATION * abs(way))
        self._speed = _at_most(speed, min(can_stop, abs(way) / step_ms))
        self.point += self._speed * step_ms


def _at_most(vector: complex, length: float) -> complex:
    return vector * length / abs(vector) if abs(vector) > length else vector
