"""Plays fight segments again at the pace of the frames. The story already knows how they end."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable

from webgal_py.skills.engine import snapshots, stepping
from webgal_py.skills.engine.runtime import Simulation, step_at
from webgal_py.skills.events import FightEvent
from webgal_py.skills.segment import FightSegment, apply_orders
from webgal_py.skills.state import Fight
from webgal_py.skills.view import FightView, live_view, view_of


class FightPlayback:
    """The segments of one batch, one after another. Dropping it skips to their end."""

    def __init__(self, segments: Iterable[FightSegment]) -> None:
        self._ahead = deque(segments)
        self.length = sum(segment.real_length for segment in self._ahead)
        self._last: Fight | None = None
        self._elapsed = 0.0
        self._began = 0.0  # when the segment under way did
        self._events_given = 0  # how many of its events have been given out
        self._sim: Simulation | None = None

    @property
    def is_over(self) -> bool:
        return not self._ahead

    def advance(self, real_ms: float) -> list[FightEvent]:
        """Let that much more time pass, and give what happened in it."""
        self._elapsed += max(0.0, real_ms)
        events: list[FightEvent] = []
        while self._ahead and self._elapsed >= self._began + self._ahead[0].real_length:
            segment = self._ahead.popleft()
            events += () if segment.hit_limit else segment.events[self._events_given :]
            self._began += segment.real_length
            self._last, self._events_given, self._sim = segment.after, 0, None
        if self._ahead:
            segment = self._ahead[0]
            time = segment.before.time + self._step(segment)
            told = bisect_right(segment.events, time, key=lambda event: event.time)
            events += segment.events[self._events_given : told]
            self._events_given = told
        return events

    def view(self) -> FightView:
        if not self._ahead:
            return view_of(self._last)
        segment = self._ahead[0]
        if not segment.real_length:
            return view_of(segment.after)
        if self._sim is None:
            self._sim = snapshots.restore(segment.before, segment.source)
            apply_orders(self._sim, segment.orders)
        sim, step = self._sim, self._step(segment)
        sim.work = 0  # The segment kept within the limit, and being watched must not pass it.
        stepping.run_to(sim, step)
        if stepping.next_step(sim) == step:
            stepping.take_step(sim, step, step)
        sim.events.clear()
        return live_view(sim)

    def _step(self, segment: FightSegment) -> int:
        return min(step_at(segment.time_spans, self._elapsed - self._began), segment.length - 1)
