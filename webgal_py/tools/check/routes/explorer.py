"""Explores the routes: a proof for what can never happen, and real trials for what does."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webgal_py.diagnostics import GameError
from webgal_py.script.declarations import Flow
from webgal_py.story.route import Route
from webgal_py.story.state import Cursor, Origin
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.findings import Findings
from webgal_py.tools.check.routes.distances import Goal
from webgal_py.tools.check.routes.endless_loops import endless_loops_in
from webgal_py.tools.check.routes.graph import Graph
from webgal_py.tools.check.routes.reachability import Reach, Reachability, find_reachable
from webgal_py.tools.check.routes.relevance import Relevance
from webgal_py.tools.check.routes.search import RouteSearch
from webgal_py.tools.check.routes.unreached import unreached_in


class Ending(NamedTuple):
    origin: Origin
    is_reached: bool  # else it is only not ruled out
    route: Route | None = None


@dataclass(frozen=True, slots=True)
class Exploration:
    start: str = ""  # the scene that the routes begin in
    endings: list[Ending] = field(default_factory=list)
    reach: Reach = Reach.EXACT
    has_tried_all: bool = True


def explore(context: CheckContext, findings: Findings) -> Exploration:
    graph = Graph(context)
    start = _first_scene(context, findings)
    proof = find_reachable(graph, start, is_first=True) if start else None
    only = context.only
    if only and not (proof and any(way.scene == only for way in proof.entered)):
        # A scene that is not yet part of the game is taken from its own top.
        start = only if only in graph.scenes else None
        proof = find_reachable(graph, only, is_first=False) if start else None
    if not (start and proof):
        return Exploration()

    loops = list(endless_loops_in(graph, proof))
    trials = RouteSearch(context, graph, proof, Relevance(context, findings.lines()), loops)
    ends = _possible_ends(graph, proof)
    trials.run(start, [*(Goal(end, is_ending=True) for end in ends), *_branches(graph, proof)])
    explained = findings.lines("bad-expression", "unset-variable")
    for fault in (
        *unreached_in(graph, proof, explained),
        *(t.diagnostic for t in loops if t.is_certain),
    ):
        findings.add(fault)
    for fault, route in trials.findings:
        findings.add_met(fault, route)
    endings = [Ending(origin, True, route) for origin, route in trials.endings.items()]
    endings += [Ending(o, False) for o in set(ends.values()) - trials.endings.keys()]
    endings = sorted((e for e in endings if only in (None, e.origin.file)), key=lambda e: e.origin)
    return Exploration(start, endings, proof.reach, trials.is_complete)


def _first_scene(context: CheckContext, findings: Findings) -> str | None:
    if not context.game.scene_folder:
        return context.only if context.only in context.scenes else None
    try:
        scene = context.library.scene_named("start.txt")
    except GameError as error:
        if not (context.only or error.diagnostic.file):
            findings.add(error.diagnostic.at("scene/start.txt", 1))
        return None
    return scene.file


def _possible_ends(graph: Graph, proof: Reachability) -> dict[Cursor, Origin]:
    """Not the foot of a scene that ends in jumps: it may be that one of them is always taken."""
    ends = {}
    for place in sorted({proof.states[number].cursor for number in proof.exits}):
        statements = graph.scenes[place.scene].statements
        if statement := graph.statement_at(place):
            is_end = statement.declaration.flow is Flow.END
        else:
            statement = statements[-1] if statements else None
            is_jump = statement and statement.declaration.branches
            is_end = proof.reach is not Reach.PLAIN and not is_jump
        if statement and is_end:
            ends[place] = Origin(place.scene, statement.line)
    return ends


def _branches(graph: Graph, proof: Reachability) -> list[Goal]:
    """The places at which play may go on after a jump or a choice."""
    ways: dict[Cursor, None] = {}
    for state, edges in zip(proof.states, proof.edges, strict=True):
        if (statement := graph.statement_at(state.cursor)) and statement.declaration.jumps:
            ways.update({way: None for _, way in edges if way.position >= 0})
    return [Goal(way) for way in ways]
