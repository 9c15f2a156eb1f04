"""Bullets."""

import math
from dataclasses import replace

from webgal_py.skills.engine import spawning
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.engine.targeting import victim_of
from webgal_py.skills.events import Launched
from webgal_py.skills.geometry import (
    EPSILON,
    ZERO,
    Vec,
    advanced,
    advanced_angle,
    bone_offset,
    bounded,
    sine_and_cosine,
)
from webgal_py.skills.language.catalog import DEFAULT_BULLET, Aim, SkillKind
from webgal_py.skills.language.signature import (
    ArgNodes,
    AssetArg,
    Centre,
    Delay,
    NameArg,
    Wake,
    trigger,
)
from webgal_py.skills.language.syntax import CallNode, ValueNode
from webgal_py.skills.state import BodyState, Launch, PendingHit
from webgal_py.skills.triggers.blocks import PLACEMENT, Placement, share
from webgal_py.skills.triggers.impacts import flash_area
from webgal_py.skills.triggers.movement import travel, until_arrival

_DEFAULT_FLIGHT_MS = 1000.0


@trigger(PLACEMENT)
def emit_effect(
    run: TriggerRun,
    fx: AssetArg,
    bone: NameArg,
    id_: int,
    speed: float,
    t: Delay = 0.0,
    external: bool = False,
) -> None:
    """Fires `emitskill(id)` or, with `external`, that row at the target, from `bone` and at `speed`
    m/s. In its `transform`, the offset moves the muzzle, the angles bend the path, and the scale's
    z, from 0 to 2, says how far.
    """
    instance = run.instance
    is_random = instance.args.target_type in (Aim.RANDOM_ENEMY, Aim.RANDOM_FRIEND)
    victim = None if is_random and instance.role == "skill" else instance.target
    if victim is None and instance.role == "skill":
        victim = victim_of(instance)
    _fire(run, [victim] if victim else [], fx, bone, _bullet(run, id_, external), speed)


@trigger(PLACEMENT)
def aoe_emit_effect(
    run: TriggerRun,
    fx: AssetArg,
    bone: NameArg,
    centre: Centre,
    id_: int,
    speed: float,
    t: Delay = 0.0,
    external: bool = False,
) -> None:
    """An `emiteffect` at everyone in the row's area."""
    _fire(run, flash_area(run, centre), fx, bone, _bullet(run, id_, external), speed)


def _with_no_impact(node: CallNode) -> ArgNodes:
    written = node.arguments
    if not written or (written[1:] and isinstance(getattr(written[1], "value", None), bool)):
        return written
    return (written[0], ValueNode(False, node.place), *written[1:])


@trigger(reshape=_with_no_impact, usage="track(bone[, noImpact][, t, dur, still])", sends=True)
def track(
    run: TriggerRun,
    bone: NameArg,
    no_impact: bool = False,
    t: Delay = 0.0,
    dur: float = 0.0,
    still: bool = False,
) -> Wake | None:
    """In an impact or a buff: flies to the owner's bone in `dur` or, with 0, at the launch speed,
    and stretches the section to fit. On arrival it sends the hit, unless `noImpact`, and ends the
    section. With `still` the bullet stays at the muzzle and hits nobody.
    """
    instance, memory = run.instance, run.memory
    if instance.role == "skill":
        hint = "write emiteffect(...) here, and track(...) in an emitskill"
        run.warning("misplaced-trigger", "track does nothing in a skill itself", hint)
        return None
    end = run.owner.body.position.plus(bone_offset(bone))
    if run.is_first:
        _launch(run, bone, end, dur)
        if still:
            return None
        instance.length = max(instance.length, run.start + memory["dur"])
    p = instance.flown = share(run.elapsed, memory["dur"])
    bend, way = memory.vector("bend"), end.minus(memory.vector("start"))
    travel(run, bend.times(2 * p * (1 - p)).plus(way.times(p * p)))
    _steer(run, bend.times(1 - 2 * p).plus(way.times(p)))
    if wake := until_arrival(run, p):
        return wake
    if not no_impact:
        spawning.send_hit(instance, run.owner)
    instance.is_stopping = True
    return None


def _bullet(run: TriggerRun, id_: int, external: bool) -> PendingHit:
    catalog, args = run.sim.catalog, run.instance.args
    if external and id_ in catalog.rows and catalog.rows[id_].type != SkillKind.SKILL:
        return PendingHit(id_, "")
    path = None if external else catalog.embedded(args.row, args.program, "emit", id_)
    if path is None and (external or id_ > 1):
        message = f"there is no {f'impact {id_}' if external else f'emitskill({id_})'}"
        run.warning("unknown-skill", message, "a plain bullet flies instead; write the one meant")
    return PendingHit(args.row, path or DEFAULT_BULLET)


def _fire(
    run: TriggerRun, victims: list[Actor], fx: str, bone: str, bullet: PendingHit, speed: float
) -> None:
    sim, name = run.sim, run.owner.name
    offset, angles, scale = run.option(Placement) or Placement()
    start = run.body.at(offset, "" if run.instance.bullet else bone)
    launch = Launch(fx, name, bone, start, speed, angles, max(0.0, min(scale.z, 2.0)))
    for victim in victims:
        if victim.is_alive:
            sim.emit(Launched(sim.time, name, fx, bone, start, victim.name))
            spawning.send_bullet(run.instance, victim, bullet, launch)


def _launch(run: TriggerRun, bone: str, end: Vec, dur: float) -> None:
    """What was not fired comes from its sender. A second flight begins where the first ended."""
    instance, sender = run.instance, run.instance.target or run.owner
    launch = instance.args.launch or Launch("", "", bone, sender.body.at(ZERO, bone))
    instance.bullet = instance.bullet or Body(BodyState(launch.start))
    instance.data, instance.flown = replace(instance.data, aim=bone), 0.0
    start = instance.bullet.position
    way = end.minus(start)
    distance = math.hypot(*way)
    if dur <= 0:
        dur = distance / launch.speed * 1000 if launch.speed > 0 else _DEFAULT_FLIGHT_MS
    run.memory["dur"] = math.ceil(bounded(dur) - 1e-3)
    run.memory.keep("start", start)
    sine, cosine = sine_and_cosine(_pitch(way) + launch.angles.x)
    aim = Vec(0.0, -sine, cosine).turned(way.yaw(0.0) + launch.angles.y)
    run.memory.keep("bend", aim.times(distance / 2 * launch.scale))
    _steer(run, way)


def _steer(run: TriggerRun, heading: Vec) -> None:
    """By the change of its heading, so that `rotate` can spin it meanwhile."""
    if math.hypot(*heading) > EPSILON:
        memory, (pitch, yaw, roll) = run.memory, run.body.angles
        old_pitch, old_yaw = memory["pitch"], memory["yaw"]
        memory["pitch"], memory["yaw"] = _pitch(heading), heading.yaw(old_yaw)
        pitch = advanced(pitch, old_pitch, memory["pitch"])
        run.body.angles = Vec(pitch, advanced_angle(yaw, old_yaw, memory["yaw"]), roll)


def _pitch(way: Vec) -> float:
    return round(math.degrees(math.atan2(-way.y, way.xz_length)), 9)
