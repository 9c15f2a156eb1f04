"""Time and sections."""

import math
from typing import Literal, NamedTuple

from webgal_py.project import limits
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.language.signature import WITH_SECTION, Delay, Wake, trigger


class Condition(NamedTuple):
    condition: Literal["shield"]


@trigger(cleans_up=True)
def time_scale(run: TriggerRun, t: Delay, scale: float, dur: float = 0.0) -> Wake | None:
    """Plays the whole fight at `scale` times its speed, 0.01 at least, for `dur` of the fight's ms
    or, with 0, until the section ends. No result changes. Of several at once, the slowest wins.
    """
    left = math.ceil(dur) - run.steps
    if run.is_cut or (dur > 0 and left <= 0):
        run.sim.set_time_scale(run, None)
        return None
    if run.is_first:
        run.memory["scale"] = scale
        run.sim.set_time_scale(run, scale)
    return Wake(steps=left) if dur > 0 else WITH_SECTION


@trigger()
def adjust_section_duration(
    run: TriggerRun, type_: Literal["anim", "impact"], t: Delay = 0.0, extra: float = 0.0
) -> None:
    """Makes the section as long as the current animation (`anim`), or as the duration of this
    impact or buff (`impact`), plus `extra`. If there is none, the length stays.
    """
    clip = run.body.clip
    length = run.instance.impact_duration if type_ == "impact" else clip.length if clip else 0.0
    if length > 0:
        run.instance.length = length + extra


@trigger()
def keep_section_for_buff(
    run: TriggerRun, interval: float, t: Delay = 0.0, extra: float = 50.0
) -> Wake:
    """At `t` and after each `interval`, makes the section as long as the buff's stacked duration
    plus `extra`. In a buff with no limit, the section has none either.
    """
    instance, memory = run.instance, run.memory
    interval = max(1.0, interval if interval > 0 else instance.row.interval)
    if run.elapsed >= memory["next"]:
        memory["next"] = round((run.elapsed // interval + 1) * interval, 6)
        if instance.impact_duration:
            instance.length = instance.impact_duration + extra
        elif instance.role == "buff":
            instance.length = limits.MAGNITUDE
            return WITH_SECTION
    return Wake(run.start + memory["next"], sectional=True)


@trigger({"if": Condition})
def stop_section(run: TriggerRun, t: Delay = 0.0) -> Wake | None:
    """Ends the section. With `if("shield")`, it waits from `t` on until the owner has no shield."""
    if run.call.options and run.owner.shield > 0:
        return WITH_SECTION
    run.instance.is_stopping = True
    return None
