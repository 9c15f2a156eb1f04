"""Turns an animation into a timeline for one target. The rules are in docs/animation.md."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from webgal_py.motion.easing import Ease
from webgal_py.motion.timeline import Timeline, TimelineKey
from webgal_py.motion.transform import DEFAULT, PAIRS, Fields, Transform
from webgal_py.project import limits

Arithmetic = Literal["add", "multiply", "multiplyWithZeroFallback", "absolute"]

RELATIVE: Mapping[str, Arithmetic] = {
    "x": "add",
    "y": "add",
    "rotation": "add",
    "scale_x": "multiplyWithZeroFallback",
    "scale_y": "multiplyWithZeroFallback",
    "alpha": "multiplyWithZeroFallback",
}


class AnimationFormat(Enum):
    ARRAY = auto()  # against the base; gestures play where the target rests
    KEYFRAMES = auto()  # against the base; each track starts from where the target rests
    V2 = auto()  # WebGAL's: against where the target rests, so repeats pile up


class Pose(NamedTuple):
    """A target's two transforms: where the author put it, and where it now rests."""

    base: Transform = DEFAULT
    rest: Transform = DEFAULT

    def placed(self, fields: Fields) -> "Pose":
        return Pose(self.base.updated(fields), self.rest.updated(fields))


@dataclass(frozen=True, slots=True)
class AnimationFrame:
    fields: Fields
    time: float  # from the animation's start
    ease: Ease


@dataclass(frozen=True, slots=True)
class Animation:
    frames: tuple[AnimationFrame, ...]  # by time
    # How each field combines with the base. A field that is not listed is absolute.
    arithmetic: Mapping[str, Arithmetic] = field(default_factory=dict)
    format: AnimationFormat = AnimationFormat.ARRAY
    # Whether a frame that omits a field is left out of that field's track.
    inherit: bool = False
    # The file, if nothing says whether its numbers are relative or absolute.
    undeclared_file: str = ""

    @property
    def duration(self) -> float:
        return self.frames[-1].time if self.frames else 0.0

    def absolute_axis(self, base: Transform) -> str | None:
        """An axis that starts and ends on the figure's own value, which gives the file away."""
        if not (self.undeclared_file and self.frames):
            return None
        ends = (self.frames[0].fields, self.frames[-1].fields)
        for axis in (*PAIRS["position"], *PAIRS["scale"]):
            own = base.of(axis)
            is_kept = all(math.isclose(end.get(axis, math.nan), own) for end in ends)
            if is_kept and own != DEFAULT.of(axis):
                return axis
        return None

    def play(
        self,
        pose: Pose,
        *,
        leaving: bool = False,
        from_default: bool = False,
        resets_unnamed: bool = False,
    ) -> tuple[Timeline, Pose]:
        """The timeline to show, and the pose that it ends in."""
        named = dict.fromkeys(name for frame in self.frames for name in frame.fields)
        arithmetic = {} if self.absolute_axis(pose.base) else self.arithmetic
        if from_default:
            reset = (
                Transform._fields
                if resets_unnamed and self.format is not AnimationFormat.V2
                else named
            )
            # A relative array is still played on the figure's own place and size.
            kept = () if self.format is AnimationFormat.V2 else named.keys() & arithmetic.keys()
            pose = pose.placed({name: DEFAULT.of(name) for name in reset if name not in kept})
        played = replace(self, arithmetic=arithmetic)
        tracks = {name: tuple(played._track(name, pose, leaving)) for name in named}
        timeline = Timeline(tracks, self.duration)
        last = timeline.last()
        assigned = {name: value for name, value in last.items() if name not in arithmetic}
        return timeline, Pose(pose.base.updated(assigned), pose.rest.updated(last))

    def _track(self, name: str, pose: Pose, leaving: bool) -> Iterator[TimelineKey]:
        resting = pose.rest.of(name)
        arithmetic = self.arithmetic.get(name, "absolute")
        is_v2 = self.format is AnimationFormat.V2
        in_place = not is_v2 and (leaving or self._is_gesture(name, arithmetic))
        origin = resting if is_v2 or in_place else pose.base.of(name)
        if arithmetic == "multiplyWithZeroFallback" and not in_place:
            origin = origin or 1.0
        if self.format is not AnimationFormat.ARRAY:
            yield TimelineKey(0.0, resting, self.frames[0].ease)
        for frame in self.frames:
            if name in frame.fields:
                yield TimelineKey(
                    frame.time, _combine(arithmetic, origin, frame.fields[name]), frame.ease
                )
            elif not self.inherit:
                yield TimelineKey(frame.time, resting, frame.ease)

    def _is_gesture(self, name: str, arithmetic: Arithmetic) -> bool:
        values = [frame.fields[name] for frame in self.frames if name in frame.fields]
        neutral = 0.0 if arithmetic == "add" else 1.0
        return self.format is AnimationFormat.ARRAY and values[0] == values[-1] == neutral


def _combine(arithmetic: Arithmetic, origin: float, value: float) -> float:
    if arithmetic == "absolute":
        return value
    combined = origin + value if arithmetic == "add" else origin * value
    # A loop that doubles a scale must not reach infinity.
    return min(max(combined, -limits.SAVE_MAGNITUDE), limits.SAVE_MAGNITUDE)
