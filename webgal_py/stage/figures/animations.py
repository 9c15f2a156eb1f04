"""The animations that are running on one target."""

from typing import NamedTuple

from webgal_py.motion.timeline import Timeline
from webgal_py.motion.transform import Transform


class _Running(NamedTuple):
    timeline: Timeline
    start: float
    held: bool

    @property
    def end(self) -> float:
        return self.start + self.timeline.duration


class RunningAnimations:
    """They lie over the resting transform and end on it, so dropping one is finishing it."""

    def __init__(self) -> None:
        self._running: list[_Running] = []

    @property
    def end(self) -> float:
        return max((motion.end for motion in self._running), default=0.0)

    def play(self, timeline: Timeline, now: float, *, parallel: bool, held: bool = False) -> None:
        others = [m for m in self._running if parallel and m.end > now]
        self._running = [m._replace(timeline=m.timeline.without(timeline.tracks)) for m in others]
        self._running.append(_Running(timeline, now, held))

    def finish(self) -> None:
        """End those that a click ends."""
        self._running = [motion for motion in self._running if motion.held]

    def pose(self, rest: Transform, now: float) -> Transform:
        for motion in self._running:
            if now < motion.end:
                rest = rest.updated(motion.timeline.at(now - motion.start))
        return rest

    def largest_scale(self, rest: Transform, now: float) -> float:
        """How large the target gets before it comes to rest."""
        tracks = [m.timeline.tracks for m in self._running if now < m.end]
        keys = (key for t in tracks for axis in ("scale_x", "scale_y") for key in t.get(axis, ()))
        return max(map(abs, (rest.scale_x, rest.scale_y, *(key.value for key in keys))))
