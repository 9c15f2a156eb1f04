"""Placing and turning."""

from dataclasses import replace
from typing import Literal

from webgal_py.skills.engine import targeting
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.engine.targeting import Pick
from webgal_py.skills.events import Teleported
from webgal_py.skills.geometry import ZERO, Vec, advanced_angle
from webgal_py.skills.language.signature import NEXT_STEP, Delay, NameArg, Wake, trigger
from webgal_py.skills.triggers.movement import can_move, move_to


@trigger()
def rotate(run: TriggerRun, t: Delay, dur: float, degrees: Vec) -> Wake | None:
    """Turns by so many degrees a second: x pitches, y yaws and z rolls."""
    before, ms = run.memory["ms"], max(0.0, min(run.elapsed, dur))
    run.memory["ms"] = ms
    body, start, end = run.body, before / 1000, ms / 1000
    (x, y, z), (by_x, by_y, by_z) = body.angles, degrees
    body.angles = Vec(
        advanced_angle(x, by_x * start, by_x * end) if by_x else x % 360,
        advanced_angle(y, by_y * start, by_y * end) if by_y else y % 360,
        advanced_angle(z, by_z * start, by_z * end) if by_z else z % 360,
    )
    if run.elapsed >= dur:
        return None
    may_bend_a_path = by_y and run.sim.running["curvemove"]
    return NEXT_STEP if may_bend_a_path else Wake(run.start + dur, smooth=True)


@trigger(cleans_up=True)
def face_to_target(
    run: TriggerRun, t: Delay, dur: float, speed: float = 0.0, pick: Pick = ""
) -> Wake | None:
    """Keeps turning to the target, at `speed` degrees a second or, with 0, at once. With no target,
    it picks one by the rule `pick`.
    """
    instance, body = run.instance, run.body
    if run.is_first and pick and not instance.target:
        picked = targeting.pick(instance, pick)
        instance.target_name = picked.name if picked else ""
    most = speed * run.memory.gain("ms", min(run.elapsed, dur) if dur > 0 else 1.0) / 1000
    if target := instance.target:
        wanted = body.yaw_to(target.body.position)
        turn = (wanted - body.yaw + 180) % 360 - 180
        is_there = speed <= 0 or run.is_cut or abs(turn) <= most
        body.face(wanted if is_there else body.yaw + (most if turn > 0 else -most))
    return NEXT_STEP if run.elapsed < dur else None


@trigger()
def store_pos(run: TriggerRun, t: Delay = 0.0) -> None:
    """Remembers where it stands."""
    run.instance.data = replace(run.instance.data, stored=run.body.position)


@trigger()
def restore_pos(run: TriggerRun, t: Delay = 0.0) -> None:
    """Goes back to where this instance's `storepos` found it, if one did."""
    if stored := run.instance.data.stored:
        move_to(run, stored)


@trigger()
def teleport(run: TriggerRun, t: Delay, x: float, y: float, z: float) -> None:
    """Blinks to an offset in the target's frame, and keeps its own height."""
    target, start = run.instance.target, run.body.position
    if target and can_move(run):
        move_to(run, target.body.at(Vec(x, y, z))._replace(y=start.y))
        run.sim.emit(Teleported(run.sim.time, run.owner.name, start, run.body.position))


@trigger()
def transform(
    run: TriggerRun,
    t: Delay,
    bone: NameArg,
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
    target = run.instance.target
    if relative == "RelativeTarget" and target is None:
        return None
    if run.is_first and random != ZERO:
        run.memory.keep("scatter", Vec(*((run.sim.random() - 0.5) * part for part in random)))
    point = pos.plus(run.memory.vector("scatter"))
    if relative == "RelativeSelf":
        point, angles = run.body.at(point), run.body.angles.plus(angles)
    elif relative == "RelativeTarget" and target:
        point, angles = target.body.at(point, bone), target.body.angles.plus(angles)
    move_to(run, point._replace(y=0.0) if ground else point)
    run.body.angles = Vec(*[round(angle, 9) % 360 for angle in angles])
    return Wake(steps=1, sectional=True) if attach and relative == "RelativeTarget" else None
