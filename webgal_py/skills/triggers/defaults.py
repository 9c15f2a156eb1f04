"""The hit and the bullet that are sent where a skill names none of its own."""

from functools import cache

from webgal_py.script.values import to_text
from webgal_py.skills.engine import health
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.engine.targeting import is_hostile
from webgal_py.skills.language.arguments import name_in, number_in
from webgal_py.skills.language.catalog import DEFAULT_BULLET, DEFAULT_HIT, Script
from webgal_py.skills.language.compiler import compile_skill
from webgal_py.skills.language.signature import TRIGGERS, Trigger, Wake, trigger
from webgal_py.skills.language.syntax import CallNode, parse_skills
from webgal_py.skills.triggers.animation import play
from webgal_py.skills.triggers.effects import DEFAULT_MS, show_on

_UNLISTED: dict[str, Trigger] = {}
_SOURCES = {
    DEFAULT_HIT: "skill(0){section(0){defaulthit();};};",
    DEFAULT_BULLET: "skill(0){section(0){track(chest);};};",
}


@trigger(listed=_UNLISTED)
def default_hit(run: TriggerRun) -> Wake | None:
    """It is one trigger because its start times are variables, which authors' cannot be."""
    instance, variables = run.instance, run.instance.variables
    delay, shown = number_in(instance, "hitDelayTime"), number_in(instance, "hitEffectStartTime")
    if run.is_first:
        instance.length = max(0.0, delay) + (number_in(instance, "hitAnimTime") or DEFAULT_MS)
        if name := _setting(run, "hitAnim", "Hit" if is_hostile(instance) else ""):
            play(run, name)
    if run.clock >= shown and run.memory.gain("shown", 1.0):
        bone = to_text(variables.get("hitEffectBone", "chest"))
        life = number_in(instance, "hitEffectDeleteTime") or DEFAULT_MS
        show_on(run, run.owner, _setting(run, "hitEffect", "hitEffect"), life, bone, attach=True)
    if run.clock >= delay and run.memory.gain("dealt", 1.0):
        health.apply_amounts(instance)
    ahead = [mark for mark in (delay, shown) if mark > run.clock]
    return Wake(min(ahead)) if ahead else None


def _setting(run: TriggerRun, key: str, otherwise: str) -> str:
    is_set = key in run.instance.variables or key in run.instance.resources
    return name_in(run.instance, key) if is_set else otherwise


@cache
def default_programs() -> Script:
    return {
        path: compile_skill(node, TRIGGERS | _UNLISTED).script[""]
        for path, source in _SOURCES.items()
        for node in parse_skills(source, "")
        if isinstance(node, CallNode)
    }
