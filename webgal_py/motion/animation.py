"""Turns an animation into a timeline for one target. The rules are in docs/animation.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from webgal_py.motion.easing import Ease
from webgal_py.motion.timeline import Key, Timeline
from webgal_py.motion.transform import DEFAULT, Fields, Transform

Arithmetic = Literal["add", "multiply", "multiplyWithZeroFallback", "absolute"]

RELATIVE: Mapping[str, Arithmetic] = {
    "x": "add",
    "y": "add",
    "rotation": "add",
    "scale_x": "multiplyWithZeroFallback",
    "scale_y": "multiplyWithZeroFallback",
    "alpha": "multiplyWithZeroFallback",
}


class Pose(NamedTuple):
    """A target's two transforms: where the author put it, and where it now rests."""

    base: Transform = DEFAULT
    rest: Transform = DEFAULT

    def placed(self, fields: Fields) -> "Pose":
        return Pose(self.base.updated(fields), self.rest.updated(fields))


@dataclass(frozen=True, slots=True)
class Frame:
    fields: Fields
    duration: float
    ease: Ease


@dataclass(frozen=True, slots=True)
class Animation:
    frames: tuple[Frame, ...]
    # How each field combines with the base. A field that is not listed is absolute.
    arithmetic: Mapping[str, Arithmetic] = field(default_factory=dict)
    # The `keyframes` format: tracks start from the resting pose, and know no gestures.
    keyframes: bool = False
    # Whether a frame that omits a field is left out of that field's track.
    inherit: bool = False

    def play(
        self, pose: Pose, *, leaving: bool = False, write_default: bool = False
    ) -> tuple[Timeline, Pose]:
        """The timeline to show, and the pose that it ends in."""
        named = dict.fromkeys(name for frame in self.frames for name in frame.fields)
        if write_default:
            kept = [name for name in named if name in self.arithmetic]
            pose = Pose(*(DEFAULT.updated({name: t.of(name) for name in kept}) for t in pose))
        times = list(accumulate(frame.duration for frame in self.frames))
        tracks = {name: tuple(self._track(name, times, pose, leaving)) for name in named}
        timeline = Timeline(tracks, times[-1] if times else 0.0)
        last = timeline.last()
        assigned = {name: value for name, value in last.items() if name not in self.arithmetic}
        return timeline, Pose(pose.base.updated(assigned), pose.rest.updated(last))

    def _track(self, name: str, times: list[float], pose: Pose, leaving: bool) -> Iterator[Key]:
        resting = pose.rest.of(name)
        arithmetic = self.arithmetic.get(name, "absolute")
        if leaving or self._is_gesture(name, arithmetic):
            origin = resting
        elif arithmetic == "multiplyWithZeroFallback":
            origin = pose.base.of(name) or 1.0
        else:
            origin = pose.base.of(name)
        if self.keyframes:
            yield Key(0.0, resting, self.frames[0].ease)
        for time, frame in zip(times, self.frames, strict=True):
            if name in frame.fields:
                yield Key(time, _combine(arithmetic, origin, frame.fields[name]), frame.ease)
            elif not self.inherit:
                yield Key(time, resting, frame.ease)

    def _is_gesture(self, name: str, arithmetic: Arithmetic) -> bool:
        values = [frame.fields[name] for frame in self.frames if name in frame.fields]
        neutral = 0.0 if arithmetic == "add" else 1.0
        return not self.keyframes and values[0] == values[-1] == neutral


def _combine(arithmetic: Arithmetic, origin: float, value: float) -> float:
    if arithmetic == "absolute":
        return value
    return origin + value if arithmetic == "add" else origin * value
