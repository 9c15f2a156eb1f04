"""Takes the story to the label that a skill's message is bound to."""

from dataclasses import replace

from webgal_py.diagnostics import GameError
from webgal_py.script.values import Value
from webgal_py.story.jumps import back_in, to_label
from webgal_py.story.library import Library
from webgal_py.story.step import Step

_ARGUMENT = "skillArg"


def deliver(step: Step, library: Library) -> Step:
    """The first that has come decides; the others that have come are dropped."""
    fight = step.state.fight
    if fight is None or all(sent.held_by for sent in fight.pending_messages):
        return step
    sent = next(sent for sent in fight.pending_messages if not sent.held_by)
    held = tuple(each for each in fight.pending_messages if each.held_by)
    state = step.state._replace(fight=replace(fight, pending_messages=held))
    binding = next((each for each in fight.bindings if each.message == sent.message), None)
    if binding is None:
        return Step(state, step.cues)
    variables: dict[str, Value] = {
        **{name: value for name, value in state.variables.items() if not _is_argument(name)},
        "skillMessage": sent.message,
        "skillSender": sent.sender,
        **{f"{_ARGUMENT}{n}": value for n, value in enumerate(sent.arguments, 1)},
    }
    state = state._replace(variables=variables)
    try:
        scene = library.game.files.find("", binding.scene)
        return Step(to_label(back_in(scene, state), binding.label, library).state, step.cues)
    except GameError as error:
        return Step(state, (*step.cues, error.diagnostic))


def _is_argument(name: str) -> bool:
    return name.startswith(_ARGUMENT) and name.removeprefix(_ARGUMENT).isdecimal()
