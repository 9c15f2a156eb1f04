"""`setVar`."""

from functools import partial

from webgal_py.diagnostics import GameError, warning
from webgal_py.script.evaluation import Evaluator
from webgal_py.story.chance import Chance
from webgal_py.story.cues import SetGlobal
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step


def set_var(state: State, line: Line) -> Step:
    name, equals, text = line.content.partition("=")
    name = name.strip()
    if not name or not equals:
        message = "setVar needs a name, = and a value"
        raise GameError(warning("bad-expression", message, 'write it like this: "setVar:gold=5;"'))
    chance = Chance(state.random)
    evaluator = Evaluator(partial(line.world.lookup, state), chance.draw)
    value = evaluator.assignment(text.strip())
    step = Step(state._replace(random=chance.state), tuple(evaluator.warnings))
    if line.flag("global"):
        return step.cue(SetGlobal(name, value))
    return Step(step.state._replace(variables={**state.variables, name: value}), step.cues)
