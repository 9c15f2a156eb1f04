"""The next state, given a state and one statement."""

from dataclasses import replace
from functools import partial

from webgal_py.diagnostics import Diagnostic, GameError, warning
from webgal_py.script.declarations import RETIRED, Flow
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.line_warnings import line_warnings_in
from webgal_py.script.statement import Statement
from webgal_py.script.typed_text import reveal
from webgal_py.story.commands import fight
from webgal_py.story.commands.command import REDUCERS
from webgal_py.story.commands.dialogue import say_fast_path
from webgal_py.story.cues import Cue, Hold
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step, World


def reduce(state: State, statement: Statement, world: World) -> tuple[Step, bool]:
    """The step, and whether the batch goes on. An invalid line leaves the state as it was."""
    if statement.command == "say" and (plain := say_fast_path(state, statement, world.library)):
        return plain, False
    cues: list[Cue] = []
    line = None
    try:
        line = Line.filled(statement, state, world)
        if "when" in line:
            evaluator = Evaluator(partial(world.lookup, state))
            if not evaluator.condition(line.raw("when")):
                return _placed(state, [*evaluator.warnings], statement), True
        if line.command in RETIRED:
            return _placed(state, [_retired(line.command)], statement), True
        if statement.args or line.command == "say":
            cues.extend(line_warnings_in(statement))
        step = REDUCERS[line.command](state, line)
        if step.state.fight and step.stage is not state.stage:
            step = fight.follow_stage(step, line, state.stage)
        state, new_cues = step
        cues.extend(new_cues)
    except GameError as error:
        cues.append(error.diagnostic)
        line = line or Line(statement, world)
        if line.flag("continue"):
            cues.append(Hold(0.0, continues=True))
    may_wait = statement.declaration.flow in (Flow.CLICK, Flow.TIMED)
    return _placed(state, cues, statement), line.flag("next") if may_wait else not state.is_waiting


def _placed(state: State, cues: list[Cue], statement: Statement) -> Step:
    """Reducers say what is wrong; where is added here."""
    for index, cue in enumerate(cues):
        if isinstance(cue, Diagnostic):
            readable = replace(cue, message=reveal(cue.message), hint=reveal(cue.hint))
            cues[index] = readable.at(statement.file, statement.line)
    return Step(state, tuple(cues))


def _retired(command: str) -> Diagnostic:
    message = f"{command} is no longer a WebGAL command, so such lines are skipped"
    return warning("retired-command", message, f"use {RETIRED[command]}", subject=command)
