"""The order in which walks are followed towards one goal."""

import heapq
from collections.abc import Callable, Hashable, Iterable
from itertools import count

from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.routes.distances import Distance
from webgal_py.tools.check.routes.walks import Walk

# Walks that may come to old places, and no nearer, before an order is given up.
PATIENCE = 150

_Rank = tuple[int, ...]


class GoalQueue:
    """The nearest walk goes first. That can circle for ever on a false hope; then the shortest."""

    def __init__(
        self, distance: Callable[[State], Distance], key: Callable[[Walk], Hashable]
    ) -> None:
        self._distance, self._key = distance, key
        self._heap: list[tuple[bool, _Rank, int, _Rank, Walk]] = []
        self._numbers = count(0, -1)  # Of equals, the newest goes first.
        self._seen: set[Hashable] = set()
        self._places: set[Cursor] = set()
        self._best: _Rank = ()
        self._setbacks = 0
        self._is_greedy = True

    def push(self, walks: Iterable[Walk]) -> None:
        for walk in walks:
            if left := self._distance(walk.state):
                rank = left if self._is_greedy else (len(walk.choices), *left)
                heapq.heappush(self._heap, (walk.is_replay, rank, next(self._numbers), left, walk))

    def pop(self) -> Walk | None:
        if self._setbacks > PATIENCE and self._is_greedy:
            waiting, self._heap, self._is_greedy = self._heap, [], False
            self.push(entry[-1] for entry in waiting)
        while self._heap and self._setbacks <= 4 * PATIENCE:
            *_, left, walk = heapq.heappop(self._heap)
            if (key := self._key(walk)) not in self._seen:
                self._seen.add(key)
                if not self._best or left < self._best:
                    self._best = left
                elif walk.state.cursor in self._places:
                    self._setbacks += 1
                self._places.add(walk.state.cursor)
                return walk
        return None
