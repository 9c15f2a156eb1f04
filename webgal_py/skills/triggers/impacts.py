"""Impacts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from webgal_py.skills.engine import health, spawning
from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.engine.targeting import actors_in, area_of, victim_of
from webgal_py.skills.events import Arced, AreaFlashed
from webgal_py.skills.geometry import EPSILON, Area, Vec
from webgal_py.skills.language.signature import HERE, NEXT_STEP, Centre, Delay, Wake, trigger

_SWEEP = 0.5


class ImpactCondition(NamedTuple):
    condition: Literal["block"]


@trigger()
def damage(run: TriggerRun, t: Delay = 0.0) -> None:
    """In an impact or a buff: gives the owner `addhp`, `addshield` and `addmp` and, for a
    `targetType` of 1 or 3, takes `damage` from its shield and then from its hp.
    """
    if run.instance.role == "skill":
        hint = "write impact(...) here, and damage(...) in a hitskill"
        run.warning("misplaced-trigger", "damage does nothing in a skill itself", hint)
    else:
        health.apply_amounts(run.instance)


@trigger(sends=True)
def impact(run: TriggerRun, t: Delay = 0.0, centre: Centre = HERE) -> None:
    """Sends one hit: to the nearest in the row's area if anyone is there, else to whom `targetType`
    names. In a bullet or a buff it hits the owner, and in a hit it passes the buff on.
    """
    instance = run.instance
    near = actors_in(instance, area_of(instance, centre)) if instance.role == "skill" else []
    spawning.send_hit(instance, near[0] if near else victim_of(instance))


@trigger(sends=True)
def aoe_impact(run: TriggerRun, t: Delay = 0.0, centre: Centre = HERE) -> None:
    """Sends a hit to everyone in the row's area."""
    for victim in [run.owner] if run.instance.role == "hit" else flash_area(run, centre):
        spawning.send_hit(run.instance, victim)


@trigger(sends=True)
def periodically_impact(
    run: TriggerRun, t: Delay, centre: Centre, dur: float, interval: float
) -> Wake | None:
    """An `impact` on each pulse."""
    for _ in _pulses(run, dur, interval):
        impact(run, t, centre)
    return _next_pulse(run, dur)


@trigger(sends=True)
def periodically_aoe_impact(
    run: TriggerRun, t: Delay, centre: Centre, dur: float, interval: float
) -> Wake | None:
    """An `aoeimpact` on each pulse."""
    for _ in _pulses(run, dur, interval):
        aoe_impact(run, t, centre)
    return _next_pulse(run, dur)


@trigger(sends=True)
def chain_aoe_impact(
    run: TriggerRun, t: Delay, centre: Centre, dur: float, interval: float
) -> Wake | None:
    """The first pulse lists those in the area, nearest first, and each pulse hits the next one that
    is still alive.
    """
    sim, instance = run.sim, run.instance
    for _ in _pulses(run, dur, interval):
        if not run.names:  # They are the last one hit, and then those to come.
            found = [run.owner] if instance.role == "hit" else flash_area(run, centre)
            run.names = (run.owner.name, *(actor.name for actor in found))
        last, *ahead = run.names
        ahead = [name for name in ahead if name in sim.actors and sim.actors[name].is_alive]
        if not ahead:
            return None
        run.names = tuple(ahead)
        sim.emit(Arced(sim.time, last, ahead[0]))
        spawning.send_hit(instance, sim.actors[ahead[0]])
    return _next_pulse(run, dur)


@trigger(sends=True)
def collider_impact(
    run: TriggerRun,
    t: Delay,
    x: float,
    y: float,
    z: float,
    dur: float,
    finish: bool = False,
    single: bool = False,
) -> Wake | None:
    """Carries a point along, and each half metre and at the end hits those within `aoeSize` of the
    path that it swept. Contact posts `oncollide`, and with `finish` ends the trigger; `single` hits
    nobody twice. When `dur` runs out, the section ends.
    """
    sim, instance, here = run.sim, run.instance, run.body.at(Vec(x, y, z))
    if run.is_first:
        run.memory.keep("from", here)
    start, is_over = run.memory.vector("from"), run.elapsed >= dur
    way = here.minus(start)
    if way.xz_length >= _SWEEP - EPSILON or is_over:
        run.memory.keep("from", here)
        area = Area("capsule", start, way.yaw(run.body.yaw), instance.row.aoe_size, way.xz_length)
        victims = actors_in(instance, area, run.names)
        names = tuple(victim.name for victim in victims)
        run.names += names if single else ()
        sim.emit(AreaFlashed(sim.time, run.owner.name, area, names, trail=True))
        for victim in victims:
            spawning.send_hit(instance, victim)
        if victims:
            instance.post("oncollide")
            if finish:
                return None
    instance.is_stopping |= is_over
    return None if is_over else NEXT_STEP


@trigger({"if": ImpactCondition})
def use_impact(run: TriggerRun, id_: int, t: Delay = 0.0, external: bool = False) -> None:
    """Chooses the hit that this instance sends from now on: `hitskill(id)` or, with `external`,
    that row. With `if("block")` it does so only if the target has a shield, or the variable
    `impact_block` is set.
    """
    instance, target = run.instance, run.instance.target
    if run.options(ImpactCondition):
        is_shielded = target is not None and target.shield > 0
        if not (is_shielded or instance.variables.get("impact_block")):
            return
    chosen = (spawning.external_hit if external else spawning.embedded_hit)(instance, id_)
    if chosen:
        instance.data = replace(instance.data, chosen=chosen)
    else:
        message = f"there is no {f'impact or buff {id_}' if external else f'hitskill({id_})'}"
        run.warning(
            "unknown-skill", message, "the hit stays as it was; write the one that is meant"
        )


def flash_area(run: TriggerRun, centre: Centre) -> list[Actor]:
    sim, area = run.sim, area_of(run.instance, centre)
    if area is None:
        message = f"row {run.instance.row.id} has no area, so {run.call.trigger.name} finds nobody"
        run.warning("misplaced-trigger", message, "give the row an aoeType and an aoeSize")
        return []
    victims = actors_in(run.instance, area)
    sim.emit(AreaFlashed(sim.time, run.owner.name, area, tuple(each.name for each in victims)))
    return victims


def _pulses(run: TriggerRun, dur: float, interval: float) -> Iterator[None]:
    """One for each that is due: a fast instance may have several in a step."""
    memory, start = run.memory, run.call.start
    interval = max(1.0, interval if interval > 0 else run.instance.row.interval)
    if run.is_first:
        memory["next"] = max(start, interval)
    while memory["next"] <= min(run.clock, start + dur):
        run.sim.spend(1)
        memory["next"] = round(memory["next"] + interval, 6)
        yield


def _next_pulse(run: TriggerRun, dur: float) -> Wake | None:
    return Wake(run.memory["next"]) if run.memory["next"] <= run.call.start + dur else None
