"""`setVar` and `showVars`."""

import json
from collections.abc import Mapping
from functools import partial

from webgal_py.diagnostics import GameError, fault, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.typed_text import protect, reveal
from webgal_py.script.values import Value, to_json
from webgal_py.story.commands.command import Command, flags
from webgal_py.story.commands.text_page import with_line_kept
from webgal_py.story.cues import SetGlobal, Speak
from webgal_py.story.random_state import RandomState
from webgal_py.story.scope import assigned, text_in
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step


@Command("setVar", Flow.NEXT, flags("global", "local"), Meaning.ASSIGNMENT, is_cheap=True)
def set_var(state: State, line: Line) -> Step:
    name, equals, text = line.markup.partition("=")
    name = reveal(name.strip())
    if not name or not equals:
        message = "setVar needs a name, = and a value"
        raise GameError(warning("bad-expression", message, 'write it like this: "setVar:gold=5;"'))
    (state, cues), value = work_out(state, line, text.strip())
    if line.flag("local"):
        return Step(state._replace(locals=_bounded(state.locals, name, value)), cues)
    if line.flag("global"):
        _bounded(line.world.profile.written_globals, name, value)
        return Step(state, (*cues, SetGlobal(name, value)))
    return Step(state._replace(variables=_bounded(state.variables, name, value)), cues)


def _bounded(scope: Mapping[str, Value], name: str, value: Value) -> Mapping[str, Value]:
    """The scope with that variable set, unless it would then hold too much."""
    new = assigned(scope, name, value)
    if text_in(new) > limits.TEXT_IN_VARIABLES and text_in(new) > text_in(scope):
        message = f"the variables would hold more than {limits.TEXT_IN_VARIABLES:,} characters"
        raise fault("too-large", message, "look for a loop that keeps making new variables")
    return new


@Command("showVars", Flow.CLICK, must_be_seen=True)
def show_vars(state: State, line: Line) -> Step:
    values = {**line.world.profile.globals, **state.variables, **state.locals}
    text = json.dumps({name: to_json(value) for name, value in values.items()}, ensure_ascii=False)
    dialogue = state.dialogue.showing(protect(text))._replace(font_size="small")
    speech = Speak(dialogue, line.origin, already_shown=len(text), continues=line.flag("continue"))
    return Step(with_line_kept(state)._replace(dialogue=dialogue), (speech,))


def work_out(state: State, line: Line, text: str) -> tuple[Step, Value]:
    """The value of an assignment's right side, and the state after any dice that it rolled."""
    chance = RandomState(state.random)
    evaluator = Evaluator(partial(line.world.lookup, state), chance.draw)
    value = evaluator.assignment(text)
    if chance.state != state.random:
        state = state._replace(random=chance.state)
    return Step(state, tuple(evaluator.warnings)), value
