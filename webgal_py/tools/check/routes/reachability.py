"""Follows all routes at once. It may take in routes that no player can, but it never misses one.

So what it does not reach can never play, and where it finds no way out there is none.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from webgal_py.script.declarations import Flow
from webgal_py.script.values import Value
from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.routes.abstract_step import UNKNOWN, UNSET, is_unknown
from webgal_py.tools.check.routes.graph import Graph

# Past this, a variable that has differed at that place is taken as unknown there.
STATES_A_PLACE = 300
# Past this, one that differs at any place is taken as unknown everywhere.
EXACT_STEPS = 4000
# Past this many more, and two for each turn, only the plain graph counts.
ROUGH_STEPS = 4000


class Reach(Enum):
    EXACT = auto()
    ROUGH = auto()  # some variables were given up
    PLAIN = auto()  # all of them were


@dataclass(slots=True)
class Reachability:
    """A graph of states, each at a turn and numbered in the order found."""

    reach: Reach = Reach.EXACT
    states: list[State] = field(default_factory=list)
    # Each state's successors, with the place where play goes on towards them.
    edges: list[list[tuple[int, Cursor]]] = field(default_factory=list)
    exits: set[int] = field(default_factory=set)
    playing: set[int] = field(default_factory=set)  # those whose statement may play
    entered: set[Cursor] = field(default_factory=set)  # plain lines play from these on


def find_reachable(graph: Graph, scene: str, *, is_first: bool) -> Reachability:
    """Unless the scene is the game's first, nothing is known of the variables at its start."""
    start = State(Cursor(scene), locals={} if is_first else {UNKNOWN: UNKNOWN})
    if is_first:
        start = start._replace(variables=dict.fromkeys(graph.live_names(start), UNSET))
    proof = _Search(graph).run(start) or _plain(graph, start.cursor)
    for number, state in enumerate(() if is_first else proof.states):
        statement = graph.statement_at(state.cursor)
        if statement and statement.declaration.flow is Flow.RETURN:
            proof.exits.add(number)  # It may be meant to be called.
    return proof


def covers(general: State, real: State) -> bool:
    """Whether a state of real play is among those that a state of the proof stands for."""
    calls = [[(c.cursor, c.result) for c in state.callers] for state in (general, real)]
    frames = zip((general, *general.callers), (real, *real.callers), strict=False)
    return (
        calls[0] == calls[1]
        and all(repr(real.variables.get(k, UNSET)) == repr(v) for k, v in general.variables.items())
        and all(_covers_locals(a.locals, b.locals) for a, b in frames)  # type: ignore[attr-defined]
    )


def _covers_locals(general: Mapping[str, Value], real: Mapping[str, Value]) -> bool:
    return UNKNOWN in general or (
        general.keys() == real.keys()
        and all(is_unknown(v) or repr(v) == repr(real[k]) for k, v in general.items())
    )


class _Search:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._proof = Reachability()
        self._numbers: dict[Hashable, int] = {}
        self._counts: dict[Cursor, int] = {}
        self._agreed: dict[Cursor, set[tuple[str, str]]] = {}
        self._given_up: set[str] = set()
        self._work = 0.0

    def run(self, start: State) -> Reachability | None:
        proof, graph = self._proof, self._graph
        limit = EXACT_STEPS + ROUGH_STEPS + 2 * len(graph.ways)
        self._number(start)
        for number, state in enumerate(proof.states):  # It grows meanwhile.
            may_play, following = graph.stepper.step(state)
            if may_play:
                proof.playing.add(number)
            proof.edges.append([])
            for after in following:
                # A name that was filled in may lead to a file that nothing else names.
                is_strange = after.cursor.position >= 0 and after.cursor.scene not in graph.scenes
                if self._work > limit or is_strange:
                    return None
                if after.ended:
                    proof.exits.add(number)
                else:
                    proof.edges[number].append((self._number(after), after.cursor))
        return proof

    def _number(self, state: State) -> int:
        self._proof.entered.add(state.cursor)
        place = self._graph.turn_from(state.cursor)
        live = self._graph.live_names(state)
        variables = {} if any(UNKNOWN in name for name in state.variables) else state.variables
        kept = (name for name in live if name in variables and name not in self._given_up)
        clamp = self._graph.bounds.clamp
        known = {n: clamp(n, variables[n]) for n in kept if not is_unknown(variables[n])}
        locals_ = {name: value if name in live else UNKNOWN for name, value in state.locals.items()}
        # repr tells 1 from true, and NaN equals itself in it.
        facts = frozenset((name, repr(value)) for name, value in known.items())
        frames = repr(locals_) if locals_ else ""
        calls = repr(state.callers) if state.callers else ""
        size = len(frames) + len(calls) + sum(len(value) for _, value in facts)
        self._work += 1 + len(live) / 40 + size / 1000
        key = (place, facts, frames, calls)
        if key in self._numbers:
            return self._numbers[key]
        agreed = self._agreed.setdefault(place, set(facts))
        agreed &= facts
        count = self._counts[place] = self._counts.get(place, 0) + 1
        is_late = self._work >= EXACT_STEPS
        if count > (1 if is_late else STATES_A_PLACE):
            self._proof.reach = Reach.ROUGH
            if is_late:
                self._given_up.update(name for name, _ in facts - agreed)
            known = {name: known[name] for name, _ in agreed}
            locals_ = dict.fromkeys(locals_, UNKNOWN)
            key = (place, frozenset(agreed), repr(locals_) if locals_ else "", calls)
        if key not in self._numbers:
            self._numbers[key] = len(self._proof.states)
            self._proof.states.append(
                State(place, callers=state.callers, variables=known, locals=locals_)
            )
        return self._numbers[key]


def _plain(graph: Graph, start: Cursor) -> Reachability:
    proof = Reachability(Reach.PLAIN, entered={start})
    places = [graph.turn_from(start)]
    numbers = {places[0]: 0}
    for number, place in enumerate(places):
        proof.states.append(State(place, locals={UNKNOWN: UNKNOWN}))
        proof.playing.add(number)
        proof.entered.update(graph.ways[place])
        if place in graph.exits:
            proof.exits.add(number)
        for turn in map(graph.turn_from, graph.ways[place]):
            if numbers.setdefault(turn, len(places)) == len(places):
                places.append(turn)
        proof.edges.append([(numbers[graph.turn_from(way)], way) for way in graph.ways[place]])
    return proof
