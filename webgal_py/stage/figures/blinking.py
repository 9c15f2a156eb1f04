"""When eyes blink: irregularly, yet as a function of a seed and the time."""

from collections.abc import Iterator
from random import Random

# Each round holds one blink, somewhere in its window, and now and then a second right after.
_ROUND_MS = 3900.0
_WINDOW_MS = (700.0, 3200.0)
_DOUBLE_CHANCE, _DOUBLE_AFTER_MS = 0.15, 330.0
_CLOSING_MS, _SHUT_MS, _OPENING_MS = 45.0, 100.0, 65.0


def lids_at(seed: str, steps: int, now: float) -> int:
    """From 0, which is open, to `steps`, which is shut."""
    passed = [step for time, step in _changes(seed, steps, int(now // _ROUND_MS)) if time <= now]
    return passed[-1] if passed else 0


def next_lid_change(seed: str, steps: int, now: float) -> float:
    present = int(now // _ROUND_MS)
    times = (time for round_ in (present, present + 1) for time, _ in _changes(seed, steps, round_))
    return next(time for time in times if time > now)


def _changes(seed: str, steps: int, round_: int) -> Iterator[tuple[float, int]]:
    chance = Random(f"{seed}/{round_}")
    first = round_ * _ROUND_MS + chance.uniform(*_WINDOW_MS)
    starts = [first, first + _DOUBLE_AFTER_MS] if chance.random() < _DOUBLE_CHANCE else [first]
    between = max(1, steps - 1)
    for start in starts:
        shut = start + _CLOSING_MS
        for step in range(1, steps + 1):
            yield shut - _CLOSING_MS * (steps - step) / between, step
        for step in reversed(range(steps)):
            yield shut + _SHUT_MS + _OPENING_MS * (steps - 1 - step) / between, step
