"""Targets."""

from dataclasses import replace
from typing import Literal

from webgal_py.skills.engine import targeting
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.events import Aimed
from webgal_py.skills.language.signature import HERE, WITH_SECTION, Centre, Start, Wake, trigger


def _aoe_centre(centre: Centre) -> Centre:
    return centre


@trigger()
def select_target(
    act: TriggerRun, pick: Literal["minhp", "maxdist", "randenemy", "randfriend"], t: Start = 0.0
) -> None:
    """Takes a new target by the rule `pick`, passing over those that this instance has picked
    before. If nobody is left, the target stays.
    """
    instance = act.instance
    if picked := targeting.pick(instance, pick, instance.notes.picks):
        instance.target_name = picked.name
        instance.notes = replace(instance.notes, picks=(*instance.notes.picks, picked.name))
        act.sim.emit(Aimed(act.sim.time, act.owner.name, picked.name))


@trigger()
def clear_targets(act: TriggerRun, t: Start = 0.0) -> None:
    """Forgets earlier picks, so that they can be picked again."""
    act.instance.notes = replace(act.instance.notes, picks=())
    act.sim.emit(Aimed(act.sim.time, act.owner.name, ""))


@trigger({"aoecenter": _aoe_centre})
def keep_target(act: TriggerRun, t: Start = 0.0, dur: float = 0.0) -> Wake | None:
    """Keeps the victim, or everyone in the row's area, standing at 0 hp for `dur` or, with 0, until
    the section ends.
    """
    if act.is_first:
        centre = act.option(Centre) or HERE
        act.memory.keep("centre", centre.offset)
        act.memory["atTarget"] = centre.at_target
    if dur <= 0:
        return WITH_SECTION
    return Wake(act.start + dur) if act.elapsed < dur else None
