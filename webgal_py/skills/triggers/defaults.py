"""The hit and the bullet that are sent where a skill names none of its own."""

from functools import cache

from webgal_py.script.values import to_text
from webgal_py.skills.engine import health
from webgal_py.skills.engine.targeting import is_hostile
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.language.arguments import name_in, number_in
from webgal_py.skills.language.catalog import DEFAULT_BULLET, DEFAULT_HIT, Script
from webgal_py.skills.language.compiler import compile_skill
from webgal_py.skills.language.signature import TRIGGERS, Trigger, Wake, trigger
from webgal_py.skills.language.syntax import CallNode, parse_skills
from webgal_py.skills.triggers.animation import play
from webgal_py.skills.triggers.effects import USUAL_MS, show_on

_UNLISTED: dict[str, Trigger] = {}
_SOURCES = {
    DEFAULT_HIT: "skill(0){section(0){defaulthit();};};",
    DEFAULT_BULLET: "skill(0){section(0){track(chest);};};",
}


@trigger(listed=_UNLISTED)
def default_hit(act: TriggerRun) -> Wake | None:
    """It is one trigger because its start times are variables, which authors' cannot be."""
    instance, variables = act.instance, act.instance.variables
    delay, shown = number_in(instance, "hitDelayTime"), number_in(instance, "hitEffectStartTime")
    if act.is_first:
        instance.length = max(0.0, delay) + (number_in(instance, "hitAnimTime") or USUAL_MS)
        if name := _setting(act, "hitAnim", "Hit" if is_hostile(instance) else ""):
            play(act, name)
    if act.clock >= shown and act.memory.gain("shown", 1.0):
        bone = to_text(variables.get("hitEffectBone", "chest"))
        life = number_in(instance, "hitEffectDeleteTime") or USUAL_MS
        show_on(act, act.owner, _setting(act, "hitEffect", "hitEffect"), life, bone, attach=True)
    if act.clock >= delay and act.memory.gain("dealt", 1.0):
        health.apply_amounts(instance)
    ahead = [mark for mark in (delay, shown) if mark > act.clock]
    return Wake(min(ahead)) if ahead else None


def _setting(act: TriggerRun, key: str, otherwise: str) -> str:
    is_set = key in act.instance.variables or key in act.instance.resources
    return name_in(act.instance, key) if is_set else otherwise


@cache
def default_programs() -> Script:
    return {
        path: compile_skill(node, TRIGGERS | _UNLISTED).script[""]
        for path, source in _SOURCES.items()
        for node in parse_skills(source, "")
        if isinstance(node, CallNode)
    }
