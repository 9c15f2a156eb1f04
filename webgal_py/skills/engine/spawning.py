"""Creates instances: skill, then bullet, then hit, then buff, each taking after its parent."""

from collections.abc import Mapping
from dataclasses import replace

from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import Instance, LimitExceeded, Simulation
from webgal_py.skills.events import Stacked
from webgal_py.skills.geometry import bounded
from webgal_py.skills.language.catalog import DEFAULT_HIT, SkillKind, SkillProgram
from webgal_py.skills.language.table import SkillRow
from webgal_py.skills.state import InstanceArguments, Launch, LiveInstance, PendingHit, Role


def create_skill(sim: Simulation, caster: Actor, row: SkillRow, target: str) -> Instance | None:
    program = sim.catalog.scripts[row.dsl_skill_id][""]
    args = InstanceArguments(
        *(sim.next_serial(), "skill", row.id, "", program.fingerprint),
        owner=caster.name,
        sender=caster.name,
        camp=caster.record.camp,
        target_type=row.target_type,
        damage=row.damage,
        add_hp=row.addhp,
        add_mp=row.addmp,
        add_shield=row.addshield,
        interrupts=row.is_interrupt,
        resources=tuple(row.resources.items()),
    )
    return _create(sim, LiveInstance(args, target), program, row.params)


def pending_hit_of(instance: Instance) -> PendingHit:
    """What its impact triggers send now."""
    if ready := instance.data.chosen or instance.args.cargo:
        return ready
    row = instance.row
    return embedded_hit(instance, 1) or external_hit(instance, row.impact) or _default(row, 0)


def embedded_hit(instance: Instance, id_: int) -> PendingHit | None:
    row = instance.row
    path = instance.sim.catalog.embedded(row.id, instance.args.program, "hit", id_)
    return PendingHit(row.id, path, row.impact) if path else None


def external_hit(instance: Instance, id_: int) -> PendingHit | None:
    row = instance.sim.catalog.rows.get(id_) if id_ else None
    if row is None or row.type == SkillKind.SKILL:
        return None
    return (
        _default(instance.row, id_)
        if row.type == SkillKind.BUFF
        else PendingHit(id_, "", row.impact)
    )


def send_hit(instance: Instance, victim: Actor | None) -> None:
    """What every impact trigger comes to."""
    if instance.role == "hit":
        pass_on_buff(instance)
    elif victim and victim.is_alive:
        _create_child(instance, "hit", victim, pending_hit_of(instance))
        _note_hit(instance)


def send_bullet(instance: Instance, victim: Actor, bullet: PendingHit, launch: Launch) -> None:
    _create_child(instance, "bullet", victim, bullet, pending_hit_of(instance), launch)


def pass_on_buff(hit: Instance) -> None:
    sim, owner = hit.sim, hit.owner
    row = sim.catalog.rows.get(hit.args.buff) if hit.args.buff else None
    if row is None or row.type != SkillKind.BUFF or not owner.is_alive:
        return
    _note_hit(hit)
    sim.spend(len(sim.owned[owner.name]) // 8)
    for buff in sim.owned[owner.name].values():
        if buff.role == "buff" and buff.row.id == row.id:
            buff.duration = bounded(buff.duration + row.duration)
            sim.emit(Stacked(sim.time, owner.name, row.id, buff.duration))
            return
    _create_child(hit, "buff", owner, PendingHit(row.id, ""))


def _default(row: SkillRow, buff: int) -> PendingHit:
    return PendingHit(row.id, DEFAULT_HIT, buff)


def _note_hit(instance: Instance) -> None:
    if "playsound" in instance.program.uses and not instance.data.has_hit:
        instance.data = replace(instance.data, has_hit=True)
        instance.sim.wake(instance)


def _create_child(
    parent: Instance,
    role: Role,
    owner: Actor,
    what: PendingHit,
    cargo: PendingHit | None = None,
    launch: Launch | None = None,
) -> None:
    sim, old = parent.sim, parent.args
    program = sim.catalog.program(what.row, what.program)
    if program is None:  # A bullet from before an edit may carry what is no longer there.
        return
    row = sim.catalog.rows[what.row]
    if old.depth >= limits.SKILL_NESTING:
        message = f"impacts send each other {limits.SKILL_NESTING} deep here; the next is not sent"
        hint = "look for a bullet or a hit that sends itself"
        sim.report(parent.program.place.problem("error", "runaway-skill", message, hint))
        return
    # An embedded program has its parent's row, whose first values must not undo later ones.
    is_external = not what.program
    resources = tuple({**parent.resources, **row.resources}.items()) if is_external else None
    args = InstanceArguments(
        *(sim.next_serial(), role, row.id, what.program, program.fingerprint),
        owner=owner.name,
        sender=old.sender,
        camp=old.camp,
        target_type=old.target_type,
        damage=is_external * row.damage or old.damage,
        add_hp=is_external * row.addhp or old.add_hp,
        add_mp=is_external * row.addmp or old.add_mp,
        add_shield=is_external * row.addshield or old.add_shield,
        interrupts=row.is_interrupt or (old.interrupts and role != "buff"),
        resources=resources or old.resources,
        buff=what.buff,
        cargo=cargo,
        launch=launch,
        depth=old.depth + 1,
        of_buff=old.of_buff or role == "buff",
        label=row.name if role == "buff" else "",
        icon=row.resources.get("icon", "") if role == "buff" else "",
    )
    variables = {**parent.variables, **row.params} if is_external else parent.variables
    _create(sim, LiveInstance(args, old.sender, duration=row.duration), program, variables)


def _create(
    sim: Simulation, record: LiveInstance, program: SkillProgram, variables: Mapping[str, Value]
) -> Instance | None:
    if not sim.may_spawn:
        return None
    if len(sim.instances) >= limits.FIGHT_INSTANCES:
        raise LimitExceeded(f"more than {limits.FIGHT_INSTANCES:,} instances would run at once")
    sim.spend(8 + (len(variables) + len(record.args.resources)) // 50)
    instance = sim.add(record, program)
    instance.variables = variables  # Shared, as `assign` never changes them in place.
    return instance
