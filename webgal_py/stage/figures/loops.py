"""The animations that repeat on one target."""

import math
from collections.abc import Iterable

from webgal_py.motion.easing import EASES
from webgal_py.motion.timeline import Timeline, tween
from webgal_py.motion.transform import DEFAULT, Fields, Transform

_SETTLING_MS = 300.0


class RunningLoops:
    """A field whose default is 0 is added to the pose; any other multiplies it."""

    def __init__(self) -> None:
        self._tracks: dict[str, tuple[Timeline, float]] = {}  # by field: its loop, and since when
        # What a loop had moved when it ended or was replaced, on its way back to nothing.
        self._settling: Timeline | None = None
        self._changed_at = -math.inf

    @property
    def is_running(self) -> bool:
        return bool(self._tracks)

    @property
    def settles_until(self) -> float:
        return self._changed_at + _SETTLING_MS if self._settling else 0.0

    @property
    def largest_scale(self) -> float:
        loops = (self._tracks[f][0].tracks[f] for f in ("scale_x", "scale_y") if f in self._tracks)
        return max([1.0, *(abs(key.value) for keys in loops for key in keys)])

    def follow(self, loops: Iterable[Timeline], now: float) -> None:
        """What was looping already keeps its stride."""
        tracks = {}
        for loop in loops:
            for field, keys in loop.tracks.items():
                track, old = Timeline({field: keys}, loop.duration), self._tracks.get(field)
                tracks[field] = old if old and old[0] == track else (track, now)
        if tracks != self._tracks:
            before = DEFAULT.updated(self._at(now))
            self._tracks, self._settling, self._changed_at = tracks, None, now
            after = DEFAULT.updated(self._at(now))
            gaps = {
                f: a - b for f, a, b in zip(DEFAULT._fields, before, after, strict=True) if a != b
            }
            if gaps:
                closed = dict.fromkeys(gaps, 0.0)
                self._settling = tween(gaps, closed, _SETTLING_MS, EASES["easeInOut"])

    def finish(self) -> None:
        """A click or a jump leaves the loops running."""
        self._settling = None

    def over(self, pose: Transform, now: float) -> Transform:
        return pose.updated(
            {
                field: pose.of(field) * value / usual
                if (usual := DEFAULT.of(field))
                else pose.of(field) + value
                for field, value in self._at(now).items()
            }
        )

    def _at(self, now: float) -> Fields:
        fields = {
            field: track.at((now - start) % track.duration)[field]
            for field, (track, start) in self._tracks.items()
        }
        if self._settling and now < self.settles_until:
            for field, gap in self._settling.at(now - self._changed_at).items():
                fields[field] = fields.get(field, DEFAULT.of(field)) + gap
        return fields
