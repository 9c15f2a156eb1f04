"""Targets."""

from dataclasses import replace
from typing import Literal

from webgal_py.skills.engine import targeting
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import Aimed
from webgal_py.skills.language.signature import HERE, WITH_SECTION, Centre, Delay, Wake, trigger


def _aoe_centre(centre: Centre) -> Centre:
    return centre


@trigger()
def select_target(
    run: TriggerRun, pick: Literal["minhp", "maxdist", "randenemy", "randfriend"], t: Delay = 0.0
) -> None:
    """Takes a new target by the rule `pick`, passing over those that this instance has picked
    before. If nobody is left, the target stays.
    """
    instance = run.instance
    if picked := targeting.pick(instance, pick, instance.data.picks):
        instance.target_name = picked.name
        instance.data = replace(instance.data, picks=(*instance.data.picks, picked.name))
        run.sim.emit(Aimed(run.sim.time, run.owner.name, picked.name))


@trigger()
def clear_targets(run: TriggerRun, t: Delay = 0.0) -> None:
    """Forgets earlier picks, so that they can be picked again."""
    run.instance.data = replace(run.instance.data, picks=())
    run.sim.emit(Aimed(run.sim.time, run.owner.name, ""))


@trigger({"aoecenter": _aoe_centre})
def keep_target(run: TriggerRun, t: Delay = 0.0, dur: float = 0.0) -> Wake | None:
    """Keeps the victim, or everyone in the row's area, standing at 0 hp for `dur` or, with 0, until
    the section ends.
    """
    if run.is_first:
        centre = run.option(Centre) or HERE
        run.memory.keep("centre", centre.offset)
        run.memory["atTarget"] = centre.at_target
    if dur <= 0:
        return WITH_SECTION
    return Wake(run.start + dur) if run.elapsed < dur else None
