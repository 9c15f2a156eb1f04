"""The loops of a proof from which no ending can be reached."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, fault, warning
from webgal_py.script.declarations import Flow
from webgal_py.script.statement import Statement
from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.routes.graph import Graph
from webgal_py.tools.check.routes.reachability import Reachability


class EndlessLoop(NamedTuple):
    diagnostic: Diagnostic
    place: Cursor  # of the jump that closes the loop
    states: list[State]  # in which play is caught there
    # Whether every state there is caught. If not, it counts only once a real route falls in.
    is_certain: bool


def endless_loops_in(graph: Graph, proof: Reachability) -> Iterator[EndlessLoop]:
    forward = [[target for target, _ in edges] for edges in proof.edges]
    backward: list[list[int]] = [[] for _ in forward]
    for source, targets in enumerate(forward):
        for target in targets:
            backward[target].append(source)
    settled = _closure(proof.exits, backward, set())
    free_places = {proof.states[number].cursor for number in settled}
    # What a search against the edges leaves last lies in a loop that nothing leads out of.
    for number in reversed(_finishing_order(backward, settled)):
        if number not in settled:
            loop = _closure([number], forward, set())
            settled |= _closure(loop, backward, settled)
            if closer := _closer(graph, proof, loop):
                place, statement = closer
                states = [proof.states[n] for n in loop if proof.states[n].cursor == place]
                problem = _describe(_ever_waits(graph, proof, loop)).at(
                    statement.file, statement.line
                )
                yield EndlessLoop(problem, place, states, place not in free_places)


def _closure(starts: Iterable[int], edges: Sequence[list[int]], barred: set[int]) -> set[int]:
    found = set(starts)
    pending = list(found)
    while pending:
        for other in edges[pending.pop()]:
            if other not in found and other not in barred:
                found.add(other)
                pending.append(other)
    return found


def _finishing_order(edges: Sequence[list[int]], barred: set[int]) -> list[int]:
    order: list[int] = []
    seen = set(barred)
    path = [(-1, iter(range(len(edges))))]
    while path:
        following = next((other for other in path[-1][1] if other not in seen), None)
        if following is None:
            order.append(path.pop()[0])
        else:
            seen.add(following)
            path.append((following, iter(edges[following])))
    return order[:-1]


def _closer(graph: Graph, proof: Reachability, loop: set[int]) -> tuple[Cursor, Statement] | None:
    """The jump that leads farthest back."""
    jumps = []
    for number in loop & proof.playing:
        place = proof.states[number].cursor
        statement = graph.statement_at(place)
        if statement and statement.declaration.branches:
            below = Cursor(place.scene, place.position + 1)
            jumps += [
                (n, -number, place, statement) for n, way in proof.edges[number] if way != below
            ]
    return min(jumps, key=lambda jump: jump[:2])[2:] if jumps else None


def _ever_waits(graph: Graph, proof: Reachability, loop: set[int]) -> bool:
    played = [graph.statement_at(proof.states[n].cursor) for n in loop & proof.playing]
    for way in {way for number in loop for _, way in proof.edges[number] if way.position >= 0}:
        played += graph.scenes[way.scene].statements[way.position : graph.turn_from(way).position]
    return any(_may_wait(statement) for statement in played if statement)


def _may_wait(statement: Statement) -> bool:
    flow = statement.declaration.flow
    if flow is Flow.CLICK:
        return statement.args.get("next") is not True
    return flow in (Flow.TIMED, Flow.INPUT)


def _describe(waits: bool) -> Diagnostic:
    if waits:
        message = "once play is in this loop, no choice leads out of it to an ending"
        hint = 'add an option or a -when that leaves it; "end;" goes back to the title'
        return warning("no-way-out", message, hint)
    message = "play keeps coming back here without ever waiting for the player"
    hint = "put a line of dialogue or a choice in the loop, or give it a -when that ends it"
    return fault("endless-loop", message, hint).diagnostic
