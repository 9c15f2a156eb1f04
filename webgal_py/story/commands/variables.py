"""`setVar` and `showVars`."""

import json
from functools import partial

from webgal_py.diagnostics import GameError, warning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.values import Value, to_json
from webgal_py.script.verbatim import reveal, shield
from webgal_py.story.chance import Chance
from webgal_py.story.cues import SetGlobal, Speak
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step


def set_var(state: State, line: Line) -> Step:
    name, equals, text = line.markup.partition("=")
    name = reveal(name.strip())
    if not name or not equals:
        message = "setVar needs a name, = and a value"
        raise GameError(warning("bad-expression", message, 'write it like this: "setVar:gold=5;"'))
    (state, cues), value = work_out(state, line, text.strip())
    if line.flag("local"):
        return Step(state._replace(locals={**state.locals, name: value}), cues)
    if line.flag("global"):
        return Step(state, (*cues, SetGlobal(name, value)))
    return Step(state._replace(variables={**state.variables, name: value}), cues)


def show_vars(state: State, line: Line) -> Step:
    values = {**line.world.profile.globals, **state.variables, **state.locals}
    text = json.dumps({name: to_json(value) for name, value in values.items()}, ensure_ascii=False)
    dialogue = state.dialogue._replace(speaker="", text=shield(text), font_size="small")
    speech = Speak(dialogue, line.origin, already_shown=len(text), continues=line.flag("continue"))
    return Step(state._replace(dialogue=dialogue), (speech,))


def work_out(state: State, line: Line, text: str) -> tuple[Step, Value]:
    """The value of an assignment's right side, and the state after any dice that it rolled."""
    chance = Chance(state.random)
    evaluator = Evaluator(partial(line.world.lookup, state), chance.draw)
    value = evaluator.assignment(text)
    if chance.state != state.random:
        state = state._replace(random=chance.state)
    return Step(state, tuple(evaluator.warnings)), value
