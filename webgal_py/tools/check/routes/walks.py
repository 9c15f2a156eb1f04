"""A real route under way, and the queue of those still to follow."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from enum import IntEnum
from itertools import count
from typing import NamedTuple

from webgal_py.script.values import Value, to_number
from webgal_py.story.names import of_combatant
from webgal_py.story.route import Route
from webgal_py.story.runner import Start
from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.routes.graph import DICE, Graph
from webgal_py.tools.check.routes.relevance import Relevance

_ALL_DICE = tuple((seed, seed) for seed in range(48))


class Walk(NamedTuple):
    state: State
    globals: Mapping[str, Value]
    choices: tuple[int, ...] = ()
    inputs: tuple[str | None, ...] = ()  # None takes the default, whatever the rule says
    # The seeds that all lead here, each with its generator.
    dice: tuple[tuple[int, int], ...] = _ALL_DICE
    # It has the globals of an earlier playthrough, so `run` cannot take it.
    is_replay: bool = False

    # `run` reports a faulty file only at the first line that meets it.
    met: frozenset[tuple[str, str]] = frozenset()

    @property
    def route(self) -> Route | None:
        if self.is_replay:
            return None
        inputs = [text or "" for text in self.inputs]
        while inputs and not inputs[-1]:
            inputs.pop()
        return Route(Start(seed=self.dice[0][0]), None, self.choices, inputs)


def key_of(state: State, values: Hashable) -> Hashable:
    """Equal for walks that the story cannot tell apart."""
    return (state.cursor, repr(state.callers), values, state.fight)


class _Priority(IntEnum):
    """When a walk is followed. If the work runs out, it has been spread over the whole game."""

    FIRST = 0  # No walk has been at its place yet.
    NOVEL = 1  # It brings a new fact there, or a counter's highest or lowest value.
    OTHER = 2


class WalkQueue:
    """Walks that the story cannot tell apart are merged, unless one brings a new fact."""

    def __init__(self, graph: Graph, relevance: Relevance, most_a_place: int) -> None:
        self.has_dropped = False
        self.taken: list[Walk] = []  # all that were not merged or dropped
        self._graph, self._most_a_place = graph, most_a_place
        self._relevance = relevance
        self._heap: list[tuple[bool, int, int, int, Walk]] = []
        self._facts: dict[Hashable, set[Hashable]] = {}
        self._novelties: dict[Cursor, set[Hashable]] = {}
        # By place, counter and sign: the farthest value, and the number of the walk that has it.
        self._records: dict[tuple[Cursor, str, int], tuple[float, int]] = {}
        self._claims: Counter[int] = Counter()  # each walk's reasons to be novel
        self._visits: Counter[Cursor] = Counter()
        self._numbers = count()

    def __iter__(self) -> Iterator[Walk]:
        while self._heap:
            _, priority, _, number, walk = heapq.heappop(self._heap)
            # Its records may have been beaten since it was queued.
            if priority == _Priority.NOVEL and not self._claims[number]:
                self._enqueue(walk, _Priority.OTHER, number)
            else:
                yield walk

    def values_of(self, walk: Walk) -> tuple[tuple[str, str], ...]:
        """What may still steer the story. repr tells 1 from true, and NaN equals itself in it."""
        state, clamp = walk.state, self._graph.bounds.clamp
        scopes = (state.locals, state.variables, walk.globals)
        return tuple(
            (
                n,
                repr(
                    [clamp(n, s[n]) if n in s else None for s in scopes] + [of_combatant(n, state)]
                ),
            )
            for n in self._graph.live_names(state)
        )

    def push(self, walk: Walk) -> float:
        """Gives the work that this took."""
        state, place = walk.state, walk.state.cursor
        values = self.values_of(walk)
        facts = self._relevance.facts(state, walk.globals)
        size = len(values) + len(facts) / 4 + len(state.callers) + len(walk.choices) / 20
        work = 0.5 + size / 30 + sum(len(value) for _, value in values) / 2000
        key = key_of(state, values)
        novelties = {*facts, *(v for v in values if v[0] not in self._relevance.counters)}
        if any(name == DICE for name, _ in values):
            facts.add(walk.dice[0][0])
        if key in self._facts and facts <= self._facts[key]:
            return work
        self._facts.setdefault(key, set()).update(facts)
        if self._visits[place] >= self._most_a_place:
            self.has_dropped = True
            return work
        self._visits[place] += 1
        self.taken.append(walk)
        number, known = next(self._numbers), self._novelties.setdefault(place, set())
        self._claims[number] = len(novelties - known)
        known |= novelties
        for name in self._relevance.counters.intersection(name for name, _ in values):
            value = state.variables.get(name, of_combatant(name, state))
            self._claim_records(place, name, value, number)
        priority = _Priority.NOVEL if self._claims[number] else _Priority.OTHER
        self._enqueue(walk, _Priority.FIRST if self._visits[place] == 1 else priority, number)
        return work

    def _claim_records(self, place: Cursor, name: str, value: Value | None, number: int) -> None:
        for sign in (1, -1) if isinstance(value, float) else ():
            record, holder = self._records.get((place, name, sign), (-math.inf, -1))
            if sign * to_number(value) > record:
                self._records[place, name, sign] = (sign * to_number(value), number)
                self._claims[holder] -= 1
                self._claims[number] += 1

    def _enqueue(self, walk: Walk, priority: _Priority, number: int) -> None:
        # Novel walks go abreast, so that each meets its rivals before it is followed further.
        is_abreast = priority is _Priority.NOVEL
        order = len(walk.choices) if is_abreast else self._visits[walk.state.cursor]
        heapq.heappush(self._heap, (walk.is_replay, priority, order, number, walk))
