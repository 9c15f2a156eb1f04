"""`choose`, and the player's answer to it."""

from functools import partial

from webgal_py.diagnostics import GameError, warning
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.story.commands.command import Command, numbers
from webgal_py.story.jumps import to_label, to_scene
from webgal_py.story.library import Library
from webgal_py.story.state import Choice, Option, State
from webgal_py.story.step import Line, Step


@Command("choose", Flow.INPUT, numbers("defaultChoose"), Meaning.OPTIONS)
def choose(state: State, line: Line) -> Step:
    evaluator = Evaluator(partial(line.world.lookup, state))

    def holds(condition: str) -> bool:
        return not condition or evaluator.condition(condition)

    options = tuple(
        Option(option.text, option.target, holds(option.enabled_if))
        for option in parse_options(line.markup)
        if holds(option.shown_if)
    )
    step = Step(state, tuple(evaluator.warnings))
    if not any(option.enabled for option in options):
        message = "no option of this choice can be picked, so play goes on below"
        return step.cue(warning("no-options", message, "give one option no condition"))
    return Step(state._replace(choice=Choice(options, line.origin)), step.cues)


def answer(state: State, choice: Choice, index: int, library: Library) -> Step:
    """An option that leads nowhere goes on with the line below the choice."""
    state = state._replace(choice=None)
    target = choice.options[index].target
    if not target:
        return Step(state)
    try:
        is_label = "." not in target or target in library.scene(state.cursor.scene).labels
        return (to_label if is_label else to_scene)(state, target, library)
    except GameError as error:
        return Step(state, (error.diagnostic.at(*choice.origin),))
