"""Plays bouts again at the pace of the frames. The story already knows how they end."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable

from webgal_py.skills.bout import Bout, give_orders
from webgal_py.skills.events import Event
from webgal_py.skills.fight import Fight
from webgal_py.skills.simulation import Simulation
from webgal_py.skills.tempo import step_at
from webgal_py.skills.view import View, view_of


class Replay:
    """The bouts of one batch, one after another. Dropping it skips to their end."""

    def __init__(self, bouts: Iterable[Bout]) -> None:
        self._ahead = deque(bouts)
        self.length = sum(bout.real_length for bout in self._ahead)
        self._last: Fight | None = None
        self._elapsed = 0.0
        self._began = 0.0  # when the bout under way did
        self._told = 0  # how many of its events have been given out
        self._sim: Simulation | None = None

    @property
    def is_over(self) -> bool:
        return not self._ahead

    def advance(self, real_ms: float) -> list[Event]:
        """Let that much more time pass, and give what happened in it."""
        self._elapsed += max(0.0, real_ms)
        events: list[Event] = []
        while self._ahead and self._elapsed >= self._began + self._ahead[0].real_length:
            bout = self._ahead.popleft()
            events += () if bout.ran_away else bout.events[self._told :]
            self._began += bout.real_length
            self._last, self._told, self._sim = bout.after, 0, None
        if self._ahead:
            bout = self._ahead[0]
            time = bout.before.time + self._step(bout)
            told = bisect_right(bout.events, time, key=lambda event: event.time)
            events += bout.events[self._told : told]
            self._told = told
        return events

    def view(self) -> View:
        if not self._ahead:
            return view_of(self._last)
        bout = self._ahead[0]
        if not bout.real_length:
            return view_of(bout.after)
        if self._sim is None:
            self._sim = Simulation(bout.before, bout.repertoire)
            give_orders(self._sim, bout.orders)
        sim, step = self._sim, self._step(bout)
        sim.work = 0  # The bout kept within the limit, and being watched must not pass it.
        sim.run_to(step)
        if sim.next_step() == step:
            sim.take_step(step)
        sim.events.clear()
        return view_of(sim.freeze())

    def _step(self, bout: Bout) -> int:
        return min(step_at(bout.stretches, self._elapsed - self._began), bout.length - 1)
