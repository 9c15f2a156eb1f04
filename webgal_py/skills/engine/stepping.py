"""Advances a simulation. Steps of 1 ms define it, but only those with something to do are taken."""

import heapq
import math

from webgal_py.skills.engine import lifecycle, ticking
from webgal_py.skills.engine.runtime import Instance, Simulation

# Skipping ends this many steps early. A bullet reads where its victim was a step before, so it is
# exact only in the second of these.
_LEAD = 2


def next_step(sim: Simulation) -> float:
    if sim.unstarted or sim.is_unsettled:
        return sim.now
    while sim.agenda and not _is_due(sim, *sim.agenda[0]):
        heapq.heappop(sim.agenda)
    step = sim.agenda[0][0] if sim.agenda else math.inf
    if sim.dying:
        sim.spend(len(sim.dying) // 8)
        step = min(step, *(max(sim.now, each.removed_at) for each in sim.dying.values()))
    return step


def run_to(sim: Simulation, step: int) -> None:
    """Take every step before that one."""
    while (following := next_step(sim)) < step:
        take_step(sim, int(following), step)
    sim.now = step


def take_step(sim: Simulation, step: int, horizon: int) -> None:
    """The fight is not looked at before the step `horizon`, unless something happens in it."""
    sim.now, sim.is_unsettled = step, False
    ticked = []
    while sim.agenda and sim.agenda[0][0] <= step:
        due, key = heapq.heappop(sim.agenda)
        if _is_due(sim, due, key):
            sim.turn, instance = -key, sim.instances[-key]
            _tick(sim, instance)
            ticked.append(instance)
    sim.turn = 0
    _start_new(sim)
    for each in ticked:
        if each.role == "buff" and each.is_live and 0 < each.duration <= each.steps:
            lifecycle.end(each, "expired")
    while ((sim.fallen or sim.dying) and lifecycle.resolve_deaths(sim)) or sim.unstarted:
        _start_new(sim)
    sim.turn = math.inf
    if step > sim.busy_until and horizon > step + _LEAD:
        _skip_smooth_steps(sim, [each for each in ticked if each.due == step + 1], horizon)


def _skip_smooth_steps(sim: Simulation, moving: list[Instance], horizon: int) -> None:
    """Put off their next ticks until just before anything else happens."""
    for instance in moving:
        instance.due = None
        if (steps := ticking.steps_to_wait(instance, smooth=False)) is not None:
            horizon = min(horizon, sim.now + steps)
    step = int(max(sim.now + 1, min(horizon, next_step(sim)) - _LEAD))
    for instance in moving:
        sim.schedule(instance, step)


def _start_new(sim: Simulation) -> None:
    while sim.unstarted:
        instance = sim.unstarted.popleft()
        if instance.is_live:
            lifecycle.begin(instance)
            _tick(sim, instance)


def _tick(sim: Simulation, instance: Instance) -> None:
    sim.spend(1)
    is_first, instance.due = not instance.has_started, None
    goes_on = ticking.tick(instance)
    if is_first:
        lifecycle.after_first_tick(instance)
    if not goes_on:
        lifecycle.end(instance, "done")
    elif (steps := ticking.steps_to_wait(instance)) is not None:
        sim.schedule(instance, sim.now + steps)


def _is_due(sim: Simulation, step: int, key: int) -> bool:
    instance = sim.instances.get(-key)
    return instance is not None and instance.due == step
