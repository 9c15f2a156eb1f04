"""The story's one way into story/fight/, which is slow to import and which few games need."""

from dataclasses import replace
from itertools import accumulate

from webgal_py.script.declarations import Argument, Flow, Meaning
from webgal_py.story.commands.command import Command, defaults, flags, numbers, texts
from webgal_py.story.cues import Cue, Hold
from webgal_py.story.state import Stage, State
from webgal_py.story.step import Line, Step

_COMBATANT = defaults(hp=100.0, mp=0.0, radius=1.0) | numbers("maxHp", "maxMp") | texts("camp")
_COMBATANT |= numbers("born", "dead", meaning=Meaning.SKILL) | flags("clear")
_CASTER = {"caster": Argument(str, meaning=Meaning.COMBATANT, is_required=True)}
_TARGET = texts("target", meaning=Meaning.COMBATANT)


@Command("combatant", Flow.NEXT, _COMBATANT, Meaning.NEW_COMBATANT, fights=True)
def combatant(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.combatant(state, line)


@Command("castSkill", Flow.TIMED, _CASTER | _TARGET, Meaning.SKILL, fights=True)
def cast_skill(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.cast_skill(state, line)


@Command("skillMessage", Flow.NEXT, _TARGET, fights=True)
def skill_message(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.skill_message(state, line)


@Command("onSkillMessage", Flow.NEXT, texts("label", meaning=Meaning.MESSAGE_LABEL), fights=True)
def on_skill_message(state: State, line: Line) -> Step:
    from webgal_py.story.fight import commands

    return commands.on_skill_message(state, line)


def wait_in_fight(state: State, line: Line, duration: float) -> Step:
    from webgal_py.story.fight import commands

    return commands.wait(state, line, duration)


def follow_stage(step: Step, line: Line, before: Stage) -> Step:
    from webgal_py.story.fight import figure_sync

    return figure_sync.follow_stage(step, line, before)


def with_one_hold(cues: list[Cue]) -> tuple[Cue, ...]:
    """Play goes on after the shortest hold that continues, which must not cut a segment off."""
    holds = [c for c in cues if isinstance(c, Hold) and c.is_fight] if len(cues) > 1 else ()
    if len(holds) < 2:
        return tuple(cues)
    others = [cue for cue in cues if not (isinstance(cue, Hold) and cue.is_fight)]
    ends = list(accumulate(hold.duration for hold in holds))
    blocked = [Hold(end, blocking=True) for end, h in zip(ends, holds, strict=True) if h.blocking]
    return (replace(holds[0], duration=ends[-1], blocking=False), *blocked[-1:], *others)
