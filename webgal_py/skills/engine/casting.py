"""Starting a Skill, and the reasons not to."""

import math
from dataclasses import replace

from webgal_py.diagnostics import GameError
from webgal_py.script.values import to_text
from webgal_py.skills.engine import health, spawning
from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import Instance, Simulation
from webgal_py.skills.events import Started
from webgal_py.skills.language.table import SkillRow


def refusal_reason(
    sim: Simulation, caster: Actor, row: SkillRow, target: Actor | None
) -> tuple[str, str]:
    """Why it cannot be cast and what to do about that, or two empty texts."""
    name = caster.name
    running = next((each for each in sim.owned[name].values() if each.role == "skill"), None)
    if not caster.is_alive:
        why = "has left the fight" if caster.phase == "left" else "is dead"
        return f"{name} {why}", f"ask first, with -when={name}.alive"
    for state, why in (("sleep", "is asleep"), ("silence", "is silenced")):
        if state in caster.states:
            return f"{name} {why}", f'removestate("{state}") ends that'
    if running and row.interrupt_priority <= running.row.interrupt_priority:
        hint = "wait for it, or give this one a higher interruptPriority"
        return f"{name} is still casting skill {running.row.id}", hint
    if (left := caster.ready_at.get(row.id, 0) - sim.now) > 0:
        return f"its cooldown has {left} ms left", "fight time passes only in casts and waits"
    if caster.mp.now < row.mp:
        why = f"it costs {to_text(row.mp)} mp, and {name} has {to_text(caster.mp.now)}"
        return why, f"ask first, with -when={name}.mp>={to_text(row.mp)}"
    if target and not target.is_present:
        return f"{target.name} is no longer there", f"ask first, with -when={target.name}.alive"
    return "", ""


def start(sim: Simulation, caster: Actor, row: SkillRow, target: Actor | None) -> Instance | None:
    instance = spawning.create_skill(sim, caster, row, target.name if target else "")
    if instance is None:
        return None
    if target:
        caster.body.face(caster.body.yaw_to(target.body.position))
        caster.record = replace(caster.record, has_faced=True)
    caster.ready_at[row.id] = sim.now + math.ceil(row.cooldown)
    sim.emit(Started(sim.time, caster.name, "skill", row.id, instance.target_name))
    if "consume" not in instance.program.uses:
        health.pay(instance)
    return instance


def force(sim: Simulation, actor: Actor, skill: int) -> bool:
    """A birth or death skill, which nothing refuses. False if there is no such skill."""
    try:
        row = sim.catalog.castable(skill)
    except GameError as error:
        sim.report(error.diagnostic)
        return False
    return start(sim, actor, row, None) is not None
