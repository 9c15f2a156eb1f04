"""Estimates how far a route is from a goal, by following each variable alone through the game.

All variables together have too many states to list, but one has few. A value from which that
variable alone cannot get to the goal is a dead end. The estimates only steer real routes.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple

from webgal_py.script.declarations import Flow
from webgal_py.script.values import Value
from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.routes.abstract_step import UNKNOWN, UNSET, is_unknown
from webgal_py.tools.check.routes.graph import Graph
from webgal_py.tools.check.routes.reachability import Reachability
from webgal_py.tools.check.variable_names import conditions_of, steering_fields, words_in

# In moves followed, for all variables together; those that are left over give no estimate.
_MOST_MOVES = 200_000
_VALUES_A_NODE = 300
_LONGEST_TEXT = 200


class Goal(NamedTuple):
    place: Cursor
    is_ending: bool = False  # Play is to end at that turn; else it is to go on from that place.


# The changes of variables that are still needed, and then the turns; None at a dead end.
Distance = tuple[int, int] | None
# What a step passes, and the node that it leads to, unless play ends.
_Move = tuple[Goal, int | None]


class _Node(NamedTuple):
    """A turn under one stack of calls."""

    state: State
    live: Collection[str]
    names: Collection[str]  # that decide where it leads, or that it sets
    moves: dict[_Move, None]


class _Projection:
    """The pairs of a node and one variable's value there. With no name, only the nodes."""

    def __init__(self, name: str, stops: list[int]) -> None:
        self.name = name
        self.stops = stops  # for each node, the first from there on that has pairs
        self.numbers: dict[tuple[int, str], int] = {}  # repr tells 1 from true
        self.sources: list[list[tuple[int, bool]]] = []  # and whether that step counts
        self.arrivals: dict[Goal, list[int]] = {}

    def distances_to(self, goal: Goal) -> dict[int, int]:
        found: dict[int, int] = {}
        pending = deque((number, 0) for number in self.arrivals.get(goal, ()))
        while pending:
            number, distance = pending.popleft()
            if number not in found:
                found[number] = distance
                for source, counts in self.sources[number]:
                    if counts:
                        pending.append((source, distance + 1))
                    else:
                        pending.appendleft((source, distance))
        return found


class Distances:
    def __init__(self, graph: Graph, proof: Reachability, goals: Collection[Goal]) -> None:
        self._graph, self._goals = graph, set(goals)
        self._numbers: dict[tuple[Cursor, ...], int] = {}
        self._nodes: list[_Node] = []
        self._name_set = cache(frozenset[str])
        self._followed = 0.0
        self._take(proof)
        self._turns = self._project("", proof.states[0])
        self._variables: list[_Projection] = []
        names = (name for node in self._nodes for name in node.names if name in node.live)
        for name in dict.fromkeys(filter(graph.is_plain_variable, names)):
            projection = self._project(name, proof.states[0])
            if self._followed > _MOST_MOVES:
                break
            self._variables.append(projection)

    def work_of(self, walks: int) -> float:
        """In lines run: what it takes to measure that many walks against a goal."""
        return self._followed / 500 + walks * (1 + len(self._variables)) / 80

    def to(self, goal: Goal) -> Callable[[State], Distance]:
        turns = self._turns.distances_to(goal)
        tables = [(each, each.distances_to(goal)) for each in self._variables]

        def distance(state: State) -> Distance:
            node, changes = self._numbers.get(self._key(state)), 0
            if node is None or (ahead := turns.get(self._pair(self._turns, node, state))) is None:
                return None
            for each, table in tables:
                if (pair := self._pair(each, node, state)) < 0:
                    continue  # It comes from dice, an answer or another variable.
                if pair not in table:
                    return None
                changes += table[pair]
            return changes, ahead

        return distance

    def _pair(self, projection: _Projection, node: int, state: State) -> int:
        stop = projection.stops[node]
        return projection.numbers.get(
            (stop, repr(self._value_at(stop, projection.name, state))), -1
        )

    def _key(self, state: State) -> tuple[Cursor, ...]:
        return (self._graph.turn_from(state.cursor), *(each.cursor for each in state.callers))

    def _take(self, proof: Reachability) -> None:
        of_states = [self._node_of(state) for state in proof.states]
        for number, edges in enumerate(proof.edges):
            node = self._nodes[of_states[number]]
            node.moves.update({(Goal(way), of_states[to]): None for to, way in edges})
            if number in proof.exits:
                node.moves[Goal(node.state.cursor, is_ending=True), None] = None

    def _node_of(self, state: State) -> int:
        number = self._numbers.setdefault(self._key(state), len(self._nodes))
        if number == len(self._nodes):
            names: list[str] = []
            line = self._graph.statement_at(state.cursor)
            if line and (line.declaration.jumps or line.declaration.assigns):
                names += [word for test in conditions_of(line) for word in words_in(test)]
                names += [*steering_fields(line), line.content.partition("=")[0].strip()]
            if state.callers and (not line or line.declaration.flow is Flow.RETURN):
                names.append(state.callers[-1].result)
            unknown = state._replace(locals=dict.fromkeys(state.locals, UNKNOWN))
            live = self._name_set(self._graph.live_names(state))
            self._nodes.append(_Node(unknown, live, names, {}))
        return number

    def _value_at(self, node: int, name: str, state: State) -> Value:
        if name not in self._nodes[node].live:
            return UNKNOWN
        value = self._graph.bounds.clamp(name, state.variables.get(name, UNSET))
        is_long = isinstance(value, str) and len(value) > _LONGEST_TEXT
        return UNKNOWN if is_long or is_unknown(value) else value

    def _stops(self, name: str) -> list[int]:
        """A node with one way on is passed over, unless it has to do with the name or a goal."""
        stops = list(range(len(self._nodes)))
        for number, node in reversed(list(enumerate(self._nodes))):
            if name and len(node.moves) == 1 and name not in node.names:
                ((goal, following),) = node.moves
                if following is not None and following > number and goal not in self._goals:
                    stops[number] = stops[following]
        return stops

    def _project(self, name: str, start: State) -> _Projection:
        projection, pairs = _Projection(name, self._stops(name)), list[tuple[int, Value]]()
        counts = [0] * len(self._nodes)
        self._followed += len(counts) / 10

        def number_of(node: int, value: Value) -> int:
            node = projection.stops[node]
            number = projection.numbers.get(key := (node, repr(value)))
            if number is not None:
                return number
            if value != UNKNOWN and (
                counts[node] >= _VALUES_A_NODE or name not in self._nodes[node].live
            ):
                return number_of(node, UNKNOWN)
            counts[node] += 1
            projection.numbers[key] = len(pairs)
            projection.sources.append([])
            pairs.append((node, value))
            return len(pairs) - 1

        number_of(0, start.variables.get(name, UNKNOWN))
        for number, (node, value) in enumerate(pairs):  # It grows meanwhile.
            self._followed += len(self._nodes[node].moves)
            if self._followed > _MOST_MOVES:
                break
            for (goal, following), after in self._moves(self._nodes[node], name, value):
                if goal in self._goals:
                    projection.arrivals.setdefault(goal, []).append(number)
                if following is not None:
                    step = (number, after != value or not name)
                    projection.sources[number_of(following, after)].append(step)
        return projection

    def _moves(self, node: _Node, name: str, value: Value) -> list[tuple[_Move, Value]]:
        if not name or name not in node.names:
            return [(move, value) for move in node.moves]
        return list(self._stepped(node, name, value))

    def _stepped(self, node: _Node, name: str, value: Value) -> Iterator[tuple[_Move, Value]]:
        for after in self._graph.stepper.step(node.state._replace(variables={name: value})).states:
            if after.ended:
                yield (Goal(node.state.cursor, is_ending=True), None), value
            elif after.cursor.position < 0 or after.cursor.scene in self._graph.scenes:
                following = self._numbers.get(self._key(after), -1)
                if (move := (Goal(after.cursor), following)) in node.moves:
                    yield move, self._value_at(following, name, after)
