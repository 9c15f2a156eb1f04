"""How instances begin and end, and how combatants die and leave."""

from dataclasses import replace

from webgal_py.project import limits
from webgal_py.skills.engine import casting, spawning, targeting, ticking
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.engine.runtime import Instance, Simulation
from webgal_py.skills.events import Died, Ended, EndReason, Removed, Started
from webgal_py.skills.state import Phase


def begin(instance: Instance) -> None:
    """A skill's start is reported when it is cast; that of the others at their first tick."""
    sim, owner, args = instance.sim, instance.owner, instance.args
    if instance.role == "skill":
        return
    sim.emit(Started(sim.time, owner.name, instance.role, args.row, instance.target_name))
    # A birth or a death that was cut short would never finish.
    may_interrupt = owner.phase == "alive" and args.sender != owner.name
    if instance.role == "hit" and args.interrupts and may_interrupt:
        interrupt_all(sim, owner, "skill")


def after_first_tick(instance: Instance) -> None:
    if instance.role == "hit" and not instance.program.sends:
        spawning.pass_on_buff(instance)


def end(instance: Instance, reason: EndReason) -> None:
    sim, is_interrupted = instance.sim, reason == "interrupted"
    is_known = instance.has_started or instance.role == "skill"
    if is_known:
        ticking.stop(instance, is_interrupted=is_interrupted)
    sim.discard(instance)
    drop_references(sim, instance.serial, instance.owner, instance.bullet, keep=not is_interrupted)
    if is_known:
        sim.emit(Ended(sim.time, instance.owner.name, instance.role, instance.row.id, reason))


def drop_references(
    sim: Simulation, serial: int, owner: Actor, bullet: Body | None, *, keep: bool
) -> None:
    """Nothing may go on naming an instance that is over, as its serial will be used again."""
    if keep:
        sim.effects.release(serial, bullet, sim.now)
    else:
        sim.effects.remove(serial)
    if any(tint.instance == serial for tint in owner.body.tints):
        owner.body.tints = tuple(tint for tint in owner.body.tints if tint.instance != serial)
    if sim.pending_messages:
        sim.pending_messages = tuple(
            replace(m, held_by=0) if m.held_by == serial else m for m in sim.pending_messages
        )


def interrupt_all(sim: Simulation, owner: Actor, *roles: str) -> None:
    """Those of these roles, or all; newest first."""
    sim.spend(len(sim.owned[owner.name]) // 8)
    for instance in reversed([*sim.owned[owner.name].values()]):
        if instance.is_live and (instance.role in roles or not roles):
            end(instance, "interrupted")


def resolve_deaths(sim: Simulation) -> bool:
    """Whether anything came of it."""
    happened = False
    if sim.fallen:
        sim.spend(len(sim.actors) // 8)
        kept = {name for run in sim.running["keeptarget"] for name in targeting.kept_by(run)}
        for actor in [each for each in sim.actors.values() if each.name in sim.fallen]:
            if not actor.is_alive or actor.hp.now > 0:
                sim.fallen.discard(actor.name)
            elif actor.name not in kept:
                _die(sim, actor)
                happened = True
    due = {name for name, actor in sim.dying.items() if actor.removed_at <= sim.now}
    for actor in [each for each in sim.actors.values() if each.name in due] if due else ():
        remove(sim, actor, "dead")
    return happened or bool(due)


def schedule_removal(sim: Simulation, actor: Actor, delay: int) -> None:
    """It is removed with the deaths of that step."""
    if actor.is_present:
        actor.phase, actor.removed_at = "dying", sim.now + delay
        sim.dying[actor.name] = actor


def remove(sim: Simulation, actor: Actor, phase: Phase) -> None:
    actor.phase = phase  # First, so that no last handler can send it anything.
    sim.dying.pop(actor.name, None)
    interrupt_all(sim, actor)
    sim.emit(Removed(sim.time, actor.name))


def _die(sim: Simulation, actor: Actor) -> None:
    sim.fallen.discard(actor.name)
    schedule_removal(sim, actor, limits.DEATH_MS)
    sim.emit(Died(sim.time, actor.name))
    interrupt_all(sim, actor, "skill")
    interrupt_all(sim, actor, "buff")
    skill = actor.record.death_skill
    if skill is None or not casting.force(sim, actor, skill):
        remove(sim, actor, "dead")
