"""One tick of one instance: runs its triggers, and says when it is next due."""

import math

from webgal_py.skills.engine.runtime import Instance, TriggerRun, TriggerSequence
from webgal_py.skills.events import Triggered
from webgal_py.skills.language.catalog import Calls
from webgal_py.skills.state import SectionProgress, units


def tick(instance: Instance) -> bool:
    """Whether it goes on."""
    if not instance.has_started:
        _enter_next_section(instance)
    if instance.queue and instance.queue[0] not in instance.handlers:
        message = instance.queue.popleft()
        if message in instance.program.handlers:
            instance.handlers[message] = _begin(instance, instance.program.handlers[message])
    for handler in instance.handlers.values():
        _run(handler)
    while instance.sequence:
        if _run(instance.sequence) < units(instance.length) and not instance.is_stopping:
            break
        _cut(instance.sequence)
        _cut_sectional(instance)
        _enter_next_section(instance)
    if instance.handlers:
        if not instance.sequence:
            _cut_sectional(instance)
        instance.handlers = {
            key: each for key, each in instance.handlers.items() if not each.is_over
        }
    return bool(instance.sequence or instance.handlers)


def steps_to_wait(instance: Instance, *, smooth: bool = True) -> int | None:
    """Until its next tick that can make a difference, unless something wakes it.

    Unless `smooth`, the changes that smooth triggers make on their way do not count.
    """
    waits = _next_steps(instance.sequence, smooth) if instance.sequence else []
    if 1 in waits or (instance.queue and instance.queue[0] not in instance.handlers):
        return 1
    if instance.sequence:
        end = instance.sequence.began + units(instance.length)
        if (steps := instance.clock.steps_until(end, instance.sim.now)) is not None:
            waits.append(steps)
    for handler in instance.handlers.values():
        waits += _next_steps(handler, smooth)
    if instance.role == "buff" and instance.duration:
        waits.append(math.ceil(instance.duration) - instance.steps)
    return max(1, min(waits)) if waits else None


def stop(instance: Instance, *, is_interrupted: bool) -> None:
    """Cut what runs, and give `oninterrupt` and `onstop` their one pass."""
    for sequence in filter(None, (*instance.handlers.values(), instance.sequence)):
        _cut(sequence)
    instance.sequence, instance.handlers = None, {}
    for calls in (
        instance.program.on_interrupt if is_interrupted else (),
        instance.program.on_stop,
    ):
        if calls:
            last = TriggerSequence(instance, calls, SectionProgress())
            _run(last)
            _cut(last)


def _begin(instance: Instance, calls: Calls) -> TriggerSequence:
    instance.sim.spend(1)
    return TriggerSequence(instance, calls, SectionProgress(instance.clock.at(instance.sim.now)))


def _enter_next_section(instance: Instance) -> None:
    instance.section += 1
    instance.sequence, instance.is_stopping = None, False
    if instance.section < len(instance.program.sections):
        instance.length, calls = instance.program.sections[instance.section]
        instance.sequence = _begin(instance, calls)


def _cut_sectional(instance: Instance) -> None:
    for handler in instance.handlers.values():
        _cut(handler, only_sectional=True)


def _run(sequence: TriggerSequence) -> int:
    """Run the triggers that are due, and give the sequence's clock."""
    sim, clock = sequence.instance.sim, sequence.clock
    for run in tuple(sequence.running):
        if not run.execute(clock):
            sequence.drop(run)
    while (
        sequence.started < len(sequence.calls)
        and units(sequence.calls[sequence.started].start) <= clock
    ):
        run = TriggerRun(sequence, sequence.started)
        sequence.started += 1
        name = run.call.trigger.name
        sim.emit(Triggered(sim.time, sequence.instance.owner.name, name, sequence.instance.row.id))
        if run.execute(clock):
            sequence.keep(run)
    return clock


def _cut(sequence: TriggerSequence, *, only_sectional: bool = False) -> None:
    for run in tuple(sequence.running):
        if run.wake.sectional or not only_sectional:
            sequence.drop(run)
            if run.call.trigger.cleans_up:
                run.is_cut = True
                run.execute(sequence.clock)


def _next_steps(sequence: TriggerSequence, smooth: bool) -> list[int]:
    """For each thing that it waits for, how many steps away that is."""
    instance_clock, now = sequence.instance.clock, sequence.instance.sim.now
    waits, marks = [], []
    for run in sequence.running:
        clock, steps, _, is_smooth = run.wake
        if steps == 1 or (smooth and is_smooth):
            return [1]
        if steps is not None:
            waits.append(steps)
        if clock is not None:
            marks.append(clock)
    if sequence.started < len(sequence.calls):
        marks.append(sequence.calls[sequence.started].start)
    if (
        marks
        and (steps := instance_clock.steps_until(sequence.began + units(min(marks)), now))
        is not None
    ):
        waits.append(steps)
    return waits
