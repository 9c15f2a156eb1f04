"""The lines and scenes that a proof never comes to."""

from collections.abc import Iterator
from itertools import groupby

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement
from webgal_py.story.state import Cursor
from webgal_py.tools.check.routes.graph import Graph
from webgal_py.tools.check.routes.reachability import Reachability


def unreached_in(
    graph: Graph, proof: Reachability, explained: set[tuple[str, int]]
) -> Iterator[Diagnostic]:
    """`explained` lines have a fault that already says why their condition is false."""
    met = {state.cursor for state in proof.states}
    played = {proof.states[number].cursor for number in proof.playing}
    for way in proof.entered:
        turn = graph.turn_from(way)
        played.update(Cursor(way.scene, n) for n in range(way.position, turn.position))
    entered = {way.scene for way in proof.entered}
    for file, scene in graph.scenes.items():
        if file in entered:
            yield from _lines_of(scene, played, met, explained)
        elif scene.statements:
            hint = "lead to it with changeScene, callScene or a choice, or move it out of scene/"
            fault = warning("unreachable-scene", "no route leads to this scene", hint)
            yield fault.at(file, scene.statements[0].line)


def _lines_of(
    scene: Scene, played: set[Cursor], met: set[Cursor], explained: set[tuple[str, int]]
) -> Iterator[Diagnostic]:
    def fate(position: int) -> str:
        place = Cursor(scene.file, position)
        return "played" if place in played else "refused" if place in met else "cut off"

    for kind, positions in groupby(range(len(scene.statements)), fate):
        run = [scene.statements[position] for position in positions]
        if kind == "refused":
            message = "this line can never play: its -when is false on every route"
            fault = warning(
                "unreachable-line", message, "check the values that it is compared with"
            )
            yield from (fault.at(s.file, s.line) for s in run if (s.file, s.line) not in explained)
        elif kind == "cut off" and not all(map(_is_label_or_exit, run)):
            yield _cut_off(run)


def _is_label_or_exit(statement: Statement) -> bool:
    """Authors close each branch with one of these, needed or not. Nothing is lost with it."""
    is_closing = statement.declaration.flow in (Flow.JUMP, Flow.RETURN, Flow.END)
    return is_closing or statement.content_is(Meaning.LABEL)


def _cut_off(run: list[Statement]) -> Diagnostic:
    lines = [statement.line for statement in run if not statement.content_is(Meaning.LABEL)]
    which = f"lines {lines[0]} to {lines[-1]}" if len(lines) > 1 else "this line"
    if run[0].content_is(Meaning.LABEL):
        hint = f"no route jumps to {quoted(run[0].content)}; check the jumps and their conditions"
    else:
        hint = "play always leaves before this; put a label here and jump to it, or move it up"
    return warning("unreachable-line", f"{which} can never play", hint).at(run[0].file, lines[0])
