"""Changes to hp, mp and shields."""

from dataclasses import replace

from webgal_py.skills.engine.bodies import filled
from webgal_py.skills.engine.runtime import Instance
from webgal_py.skills.engine.targeting import is_hostile
from webgal_py.skills.events import Damaged, Healed, MpChanged, ShieldChanged, Unharmed
from webgal_py.skills.geometry import bounded


def apply_amounts(instance: Instance) -> None:
    sim, owner, args = instance.sim, instance.owner, instance.args
    if not owner.is_alive:
        return
    if args.add_hp:
        before, owner.hp = owner.hp.now, filled(owner.hp, args.add_hp)
        sim.emit(Healed(sim.time, owner.name, owner.hp.now - before, owner.hp.now))
    add_shield(instance, args.add_shield)
    _add_mp(instance, args.add_mp)
    if args.damage and is_hostile(instance):
        _hurt(instance, args.damage)
    if owner.hp.now <= 0:
        sim.fallen.add(owner.name)


def add_shield(instance: Instance, amount: float) -> None:
    sim, owner = instance.sim, instance.owner
    before, owner.shield = owner.shield, max(0.0, bounded(round(owner.shield + amount, 6)))
    if owner.shield != before:
        sim.emit(ShieldChanged(sim.time, owner.name, owner.shield - before, owner.shield))
        sim.wake_triggers(owner, "stopsection")


def pay(instance: Instance) -> None:
    if instance.row.mp and not instance.data.has_paid:
        instance.data = replace(instance.data, has_paid=True)
        _add_mp(instance, -instance.row.mp)


def _add_mp(instance: Instance, amount: float) -> None:
    sim, owner = instance.sim, instance.owner
    if amount:
        before, owner.mp = owner.mp.now, filled(owner.mp, amount)
        sim.emit(MpChanged(sim.time, owner.name, owner.mp.now - before, owner.mp.now))


def _hurt(instance: Instance, amount: float) -> None:
    sim, owner, sender = instance.sim, instance.owner, instance.args.sender
    if owner.phase == "born" or "invincible" in owner.states:
        sim.emit(Unharmed(sim.time, owner.name))
        return
    absorbed = min(owner.shield, amount)
    if absorbed:
        add_shield(instance, -absorbed)
    owner.hp = filled(owner.hp, absorbed - amount)
    sim.emit(Damaged(sim.time, owner.name, amount, owner.hp.now, owner.shield, absorbed, sender))
