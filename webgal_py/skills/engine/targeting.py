"""Whom an instance means: its victim, those in an area, or one picked by a rule."""

from collections.abc import Sequence
from typing import Literal

from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import Instance, TriggerRun
from webgal_py.skills.geometry import EPSILON, Area, Shape
from webgal_py.skills.language.catalog import Aim
from webgal_py.skills.language.signature import Centre

_SHAPES: dict[int, Shape] = {1: "circle", 2: "sector", 3: "capsule", 4: "rectangle"}
Pick = Literal["", "minhp", "maxdist", "randenemy", "randfriend"]


def is_hostile(instance: Instance) -> bool:
    return instance.args.target_type in (Aim.ENEMY, Aim.RANDOM_ENEMY)


def area_of(instance: Instance, centre: Centre) -> Area | None:
    row, body = instance.row, instance.owner.body
    target = instance.sim.actors.get(instance.target_name)  # One that has died still marks a spot.
    if row.aoe_type not in _SHAPES:
        return None
    origin, yaw = body.position, body.yaw
    if centre.at_target and target:
        origin, yaw = target.body.position, body.yaw_to(target.body.position)
    middle = origin.plus(centre.offset.turned(yaw))
    return Area(_SHAPES[row.aoe_type], middle, yaw, row.aoe_size, row.aoe_angle_or_length)


def actors_in(instance: Instance, area: Area | None, excluded: Sequence[str] = ()) -> list[Actor]:
    """Nearest first. The sort is stable, which leaves ties in the order of enrolment."""
    if area is None:
        return []
    caught = [
        actor
        for actor in _side(instance, enemies=is_hostile(instance))
        if area.touches(actor.body.position, actor.record.radius) and actor.name not in excluded
    ]
    caught.sort(key=lambda actor: round(actor.body.position.minus(area.centre).xz_length, 6))
    return caught[: instance.row.max_aoe_target_count or None]


def victim_of(instance: Instance) -> Actor | None:
    """Whom an impact goes to when no area has a say."""
    aim = instance.args.target_type
    if instance.role != "skill" or aim in (Aim.SELF, Aim.FRIEND):
        return instance.owner
    if aim == Aim.ENEMY:
        return instance.target
    if aim == Aim.RANDOM_ENEMY:
        return pick(instance, "randenemy")
    return pick(instance, "randfriend") or instance.owner


def pick(instance: Instance, rule: Pick, skipped: Sequence[str] = ()) -> Actor | None:
    owner, reach = instance.owner, instance.row.distance
    side = _side(instance, enemies=rule != "randfriend")
    left = [actor for actor in side if actor is not owner and actor.name not in skipped]
    if rule in ("randenemy", "randfriend"):
        return left[int(instance.sim.random() * len(left))] if left else None

    def distance(actor: Actor) -> float:
        return round(actor.body.position.minus(owner.body.position).xz_length, 6)

    near = [actor for actor in left if not reach or distance(actor) <= reach + EPSILON]
    if rule == "minhp":
        return min(near, key=lambda actor: actor.hp.now, default=None)
    return max(near, key=distance, default=None) if rule == "maxdist" else None


def kept_by(run: TriggerRun) -> list[str]:
    """Those whose death a running `keeptarget` holds off at this moment."""
    instance = run.instance
    instance.sim.spend(1)
    area = area_of(instance, Centre(run.memory.vector("centre"), bool(run.memory["atTarget"])))
    if area:
        return [actor.name for actor in actors_in(instance, area)]
    return [instance.target_name if instance.role == "skill" else instance.owner.name]


def _side(instance: Instance, *, enemies: bool) -> list[Actor]:
    actors, camp = instance.sim.actors, instance.args.camp
    instance.sim.spend(1 + len(actors) // 2)
    return [
        actor
        for actor in actors.values()
        if actor.is_alive and "hidden" not in actor.states
        if (actor.record.camp != camp) == enemies
    ]
