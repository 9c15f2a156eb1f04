"""Field values as a function of time."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from webgal_py.motion.easing import Ease, exit_curve
from webgal_py.motion.transform import Fields


class TimelineKey(NamedTuple):
    time: float
    value: float
    ease: Ease  # shapes the way to this key


@dataclass(frozen=True, slots=True)
class Timeline:
    """Absolute values for the fields that it drives. It leaves the others alone."""

    tracks: Mapping[str, tuple[TimelineKey, ...]]
    duration: float

    def at(self, time: float) -> Fields:
        return {field: _sample(keys, time) for field, keys in self.tracks.items()}

    def last(self) -> Fields:
        return {field: keys[-1].value for field, keys in self.tracks.items()}

    def without(self, fields: Collection[str]) -> "Timeline":
        tracks = {field: keys for field, keys in self.tracks.items() if field not in fields}
        return Timeline(tracks, self.duration)


def tween(start: Fields, end: Fields, duration: float, ease: Ease) -> Timeline:
    tracks = {
        field: (TimelineKey(0.0, start[field], ease), TimelineKey(duration, value, ease))
        for field, value in end.items()
    }
    return Timeline(tracks, duration)


def fade_out(alpha: float, duration: float) -> Timeline:
    return tween({"alpha": alpha}, {"alpha": 0.0}, duration, exit_curve)


def _sample(keys: tuple[TimelineKey, ...], time: float) -> float:
    passed = bisect_right(keys, time, key=attrgetter("time"))
    if passed in (0, len(keys)):
        return keys[-1 if passed else 0].value
    before, after = keys[passed - 1], keys[passed]
    share = after.ease((time - before.time) / (after.time - before.time))
    return before.value + (after.value - before.value) * share
