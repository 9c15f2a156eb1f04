"""Pairs the batches of an edited story with the history entries of an earlier playthrough."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from webgal_py.story.playthrough import HistoryEntry
from webgal_py.story.runner import Batch
from webgal_py.story.state import Cursor
from webgal_py.tools.watch.line_map import LineMap


class VisitMatcher:
    """The nth time at a line stands for the nth time before, whatever the order of the lines.

    So each lap of a loop keeps its own answer. The last of the old entries is the present.
    """

    def __init__(self, old: Sequence[HistoryEntry], line_map: LineMap) -> None:
        self._old, self._line_map = old, line_map
        self._visits: dict[Cursor, list[int]] = defaultdict(list)  # by their place now
        self._times: Counter[Cursor] = Counter()
        self._lost = list(range(len(old)))  # those whose line has not been found
        self._searched: set[str] = set()
        self._present = len(old) - 1
        self._place: Cursor | None = None  # the present's
        self._before = -1  # the last visit before the present whose line still stands
        self._answers_met = self._surplus = self._met = self._standing = 0
        self._answers = 0  # whose line still stands
        self.reached = -1  # the latest old entry that has been met
        self._find_lost(line_map.cursor)

    @property
    def has_met_all(self) -> bool:
        return self._met == self._standing

    @property
    def has_met_answers(self) -> bool:
        return self._answers_met == self._answers

    @property
    def has_lost_answers(self) -> bool:
        return not self.has_met_answers or any(map(self._is_answer, self._lost))

    def upcoming(self, batch: Batch) -> int | None:
        """The old entry that this batch would stand for."""
        visits, times = self._visits_at(batch), self._times[batch.state.cursor]
        return visits[times] if times < len(visits) else None

    def count(self, batch: Batch) -> int | None:
        """As `upcoming`, for a batch that is played."""
        visit = self.upcoming(batch)
        if visit is None:
            self._surplus += self.knows(batch)
            return None
        self._times[batch.state.cursor] += 1
        self._met += 1
        self._answers_met += self._is_answer(visit)
        self.reached = max(self.reached, visit)
        return visit

    def knows(self, batch: Batch) -> bool:
        return bool(self._visits_at(batch))

    def likeness(self, batch: Batch) -> tuple[int, int, bool] | None:
        """How well the batch just counted stands for the present, if it may at all."""
        is_there = batch.state.cursor == self._place and not batch.halt.is_final
        if not is_there or self.reached < self._before:  # An earlier lap.
            return None
        is_alike = batch.state.variables == self._old[-1].batch.state.variables
        return self._answers_met, self._met - self._surplus, is_alike

    def _visits_at(self, batch: Batch) -> Sequence[int]:
        cursor = batch.state.cursor
        if cursor.scene not in self._searched:
            self._search(cursor.scene)
        return () if batch.halt.is_final else self._visits.get(cursor, ())

    def _search(self, file: str) -> None:
        """Lines that left their scenes may have gone into this one."""
        self._searched.add(file)
        if self._line_map.is_edited(file):
            self._find_lost(partial(self._line_map.cursor_in, file))

    def _find_lost(self, new_place: Callable[[Cursor], Cursor | None]) -> None:
        lost, self._lost = self._lost, []
        for index in lost:
            if cursor := new_place(self._old[index].batch.state.cursor):
                self._place_visit(index, cursor)
            else:
                self._lost.append(index)

    def _place_visit(self, index: int, cursor: Cursor) -> None:
        insort(self._visits[cursor], index)
        self._standing += 1
        self._answers += self._is_answer(index)
        if index == self._present:
            self._place = cursor
        else:
            self._before = max(self._before, index)

    def _is_answer(self, index: int) -> bool:
        return index != self._present and self._old[index].batch.state.is_waiting
