"""Placing and turning."""

from dataclasses import replace
from typing import Literal

from webgal_py.skills.engine import targeting
from webgal_py.skills.engine.targeting import Pick
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.events import Teleported
from webgal_py.skills.geometry import ZERO, Vec
from webgal_py.skills.language.signature import NEXT_STEP, Name, Start, Wake, trigger
from webgal_py.skills.triggers.movement import can_move, move_to


@trigger()
def rotate(act: TriggerRun, t: Start, dur: float, degrees: Vec) -> Wake | None:
    """Turns by so many degrees a second: x pitches, y yaws and z rolls."""
    seconds = act.memory.gain("ms", max(0.0, min(act.elapsed, dur))) / 1000
    (x, y, z), (by_x, by_y, by_z) = act.body.angles, degrees
    _set_angles(act, x + by_x * seconds, y + by_y * seconds, z + by_z * seconds)
    return NEXT_STEP if act.elapsed < dur else None


@trigger(tidies=True)
def face_to_target(
    act: TriggerRun, t: Start, dur: float, speed: float = 0.0, pick: Pick = ""
) -> Wake | None:
    """Keeps turning to the target, at `speed` degrees a second or, with 0, at once. With no target,
    it picks one by the rule `pick`.
    """
    instance, body = act.instance, act.body
    if act.is_first and pick and not instance.target:
        picked = targeting.pick(instance, pick)
        instance.target_name = picked.name if picked else ""
    most = speed * act.memory.gain("ms", min(act.elapsed, dur) if dur > 0 else 1.0) / 1000
    if target := instance.target:
        wanted = body.yaw_to(target.body.position)
        turn = (wanted - body.yaw + 180) % 360 - 180
        is_there = speed <= 0 or act.is_cut or abs(turn) <= most
        body.face(wanted if is_there else body.yaw + (most if turn > 0 else -most))
    return NEXT_STEP if act.elapsed < dur else None


@trigger()
def store_pos(act: TriggerRun, t: Start = 0.0) -> None:
    """Remembers where it stands."""
    act.instance.notes = replace(act.instance.notes, stored=act.body.position)


@trigger()
def restore_pos(act: TriggerRun, t: Start = 0.0) -> None:
    """Goes back to where this instance's `storepos` found it, if one did."""
    if stored := act.instance.notes.stored:
        move_to(act, stored)


@trigger()
def teleport(act: TriggerRun, t: Start, x: float, y: float, z: float) -> None:
    """Blinks to an offset in the target's frame, and keeps its own height."""
    target, start = act.instance.target, act.body.position
    if target and can_move(act):
        move_to(act, target.body.at(Vec(x, y, z))._replace(y=start.y))
        act.sim.emit(Teleported(act.sim.time, act.owner.name, start, act.body.position))


@trigger()
def transform(
    act: TriggerRun,
    t: Start,
    bone: Name,
    pos: Vec,
    angles: Vec,
    relative: Literal["RelativeSelf", "RelativeTarget", "RelativeWorld"],
    attach: bool,
    ground: bool = False,
    random: Vec = ZERO,
) -> Wake | None:
    """Sets its place and angles: from its own, from the target's `bone`, or in the world. With
    `attach` it goes on following the target. `ground` sets y to 0, and `random` adds up to half of
    each of its parts, either way.
    """
    target = act.instance.target
    if relative == "RelativeTarget" and target is None:
        return None
    if act.is_first and random != ZERO:
        act.memory.keep("scatter", Vec(*((act.sim.draw() - 0.5) * part for part in random)))
    point = pos.plus(act.memory.vector("scatter"))
    if relative == "RelativeSelf":
        point, angles = act.body.at(point), act.body.angles.plus(angles)
    elif relative == "RelativeTarget" and target:
        point, angles = target.body.at(point, bone), target.body.angles.plus(angles)
    move_to(act, point._replace(y=0.0) if ground else point)
    _set_angles(act, *angles)
    return Wake(steps=1, sectional=True) if attach and relative == "RelativeTarget" else None


def _set_angles(act: TriggerRun, x: float, y: float, z: float) -> None:
    act.body.angles = Vec(_angle(x), _angle(y), _angle(z))


def _angle(degrees: float) -> float:
    """Rounded, so that a whole turn made in small steps ends on 0. A whole number saves that."""
    return (round(degrees, 9) if degrees % 1 else degrees) % 360
