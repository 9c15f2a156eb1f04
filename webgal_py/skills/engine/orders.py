"""What the script can ask of a fight."""

from dataclasses import dataclass, replace

from webgal_py.diagnostics import warning
from webgal_py.skills.engine import casting, lifecycle
from webgal_py.skills.engine.bodies import Actor, filled
from webgal_py.skills.engine.runtime import Instance, Simulation
from webgal_py.skills.events import Refused
from webgal_py.skills.geometry import EPSILON, Vec
from webgal_py.skills.state import BodyState, Combatant, Gauge


@dataclass(frozen=True, slots=True)
class AddCombatant:
    """A new combatant, or new figures for one that is alive. None keeps what it has."""

    name: str
    target: str
    home: float
    character: str = ""
    items: tuple[str, ...] = ()
    camp: str | None = None
    hp: float | None = None
    mp: float | None = None
    max_hp: float | None = None
    max_mp: float | None = None
    radius: float | None = None
    birth_skill: int | None = None
    death_skill: int | None = None

    def apply(self, sim: Simulation) -> None:
        actor = sim.actors.get(self.name)
        is_new = actor is None or not actor.is_alive
        if actor is None or is_new:
            RemoveCombatant(self.name, forget=True).apply(sim)
            actor = sim.actors[self.name] = Actor(self._newcomer())
        record = actor.record
        actor.record = replace(
            record,
            camp=self.camp or record.camp,
            radius=record.radius if self.radius is None else self.radius,
            death_skill=record.death_skill if self.death_skill is None else self.death_skill,
        )
        actor.hp, actor.mp = (
            _set(actor.hp, self.hp, self.max_hp),
            _set(actor.mp, self.mp, self.max_mp),
        )
        if actor.hp.now <= 0:
            sim.fallen.add(actor.name)
        if is_new:
            _face_enemies(sim, actor)
        if self.birth_skill is not None:
            lifecycle.interrupt_all(sim, actor, "skill")
            if casting.force(sim, actor, self.birth_skill):
                actor.phase = "born"

    def _newcomer(self) -> Combatant:
        faces_right = self.home <= 0
        hp = next(amount for amount in (self.hp, self.max_hp, 100.0) if amount is not None)
        mp = next(amount for amount in (self.mp, self.max_mp, 0.0) if amount is not None)
        return Combatant(
            *(self.name, self.target, self.name, self.character, self.items, self.home),
            body=BodyState(Vec(self.home), Vec(0.0, 90.0 if faces_right else 270.0)),
            facing=1 if faces_right else -1,
            hp=Gauge(hp, hp),
            mp=Gauge(mp, mp),
        )


@dataclass(frozen=True, slots=True)
class RemoveCombatant:
    name: str
    forget: bool = False  # otherwise the script can still read it

    def apply(self, sim: Simulation) -> None:
        actor = sim.actors.get(self.name)
        if actor and actor.is_present:
            lifecycle.remove(sim, actor, "left" if actor.is_alive else "dead")
        sim.fallen.discard(self.name)
        if self.forget:
            sim.actors.pop(self.name, None)


@dataclass(frozen=True, slots=True)
class SyncFigure:
    """The script has moved, changed or replaced its figure. What skills added stays on top."""

    name: str
    target: str
    home: float
    items: tuple[str, ...]

    def apply(self, sim: Simulation) -> None:
        actor = sim.actors[self.name]
        shift = Vec(self.home - actor.record.home)
        actor.body.place(actor.body.position.plus(shift))
        actor.record = replace(actor.record, target=self.target, home=self.home)
        actor.items = self.items


@dataclass(frozen=True, slots=True)
class SendMessage:
    message: str
    owner: str | None = None  # None is everyone

    def apply(self, sim: Simulation) -> None:
        for instance in sim.instances.values():
            if self.owner in (None, instance.owner.name):
                instance.post(self.message)


@dataclass(frozen=True, slots=True)
class CastSkill:
    skill: int  # a sound row of type 0
    caster: str
    target: str | None = None

    def apply(self, sim: Simulation) -> Instance | None:
        row, caster = sim.catalog.rows[self.skill], sim.actors[self.caster]
        target = None if self.target is None else sim.actors[self.target]
        reason, hint = casting.refusal_reason(sim, caster, row, target)
        if reason:
            sim.emit(Refused(sim.time, caster.name, row.id, reason))
            sim.report(warning("cast-refused", f"skill {row.id} is not cast: {reason}", hint))
            return None
        lifecycle.interrupt_all(sim, caster, "skill")
        return casting.start(sim, caster, row, target)


Order = AddCombatant | RemoveCombatant | SyncFigure | SendMessage | CastSkill


def _set(gauge: Gauge, amount: float | None, most: float | None) -> Gauge:
    now = gauge.now if amount is None else amount
    return filled(replace(gauge, now=now) if most is None else Gauge(now, most, True), 0.0)


def _face_enemies(sim: Simulation, newcomer: Actor) -> None:
    """It faces its nearest enemy, and those that had none so far face it."""
    here, camp = newcomer.body.position.x, newcomer.record.camp
    enemies = [each for each in sim.actors.values() if each.is_alive and each.record.camp != camp]
    if enemies:
        _first_face(newcomer, min(enemies, key=lambda each: abs(each.body.position.x - here)))
    for enemy in enemies:
        _first_face(enemy, newcomer)


def _first_face(actor: Actor, enemy: Actor) -> None:
    way = enemy.body.position.x - actor.body.position.x
    if not actor.record.has_faced and abs(way) > EPSILON:
        actor.record = replace(actor.record, has_faced=True, facing=1 if way > 0 else -1)
        actor.body.face(90.0 if way > 0 else 270.0)
