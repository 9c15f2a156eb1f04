"""The commands of a fight. Their reducers, in story/fighting/, are imported when first needed."""

from webgal_py.story.state import State
from webgal_py.story.step import Line, Step


def combatant(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.combatant(state, line)


def cast_skill(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.cast_skill(state, line)


def skill_message(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.skill_message(state, line)


def on_skill_message(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.on_skill_message(state, line)
