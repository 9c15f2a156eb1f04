"""Converts between the immutable `Fight` in the story's state and a running `Simulation`."""

from dataclasses import replace

from webgal_py.diagnostics import warning
from webgal_py.project import limits
from webgal_py.skills.engine import lifecycle
from webgal_py.skills.engine.runtime import (
    Instance,
    Simulation,
    TimeScaleSpan,
    TriggerMemory,
    TriggerSequence,
)
from webgal_py.skills.language.catalog import Calls, SkillProgram, SkillSource
from webgal_py.skills.state import Fight, LiveInstance, RunningTrigger, SectionProgress


def restore(fight: Fight, source: SkillSource) -> Simulation:
    sim = Simulation(fight, source)
    sim.outdated += [each for record in fight.instances if (each := _restore_instance(sim, record))]
    sim.time_spans.append(TimeScaleSpan(0, 0.0, sim.slowest_scale()))
    return sim


def freeze(sim: Simulation) -> Fight:
    return Fight(
        tuple(actor.freeze(sim.now) for actor in sim.actors.values()),
        tuple(_freeze_instance(instance) for instance in sim.instances.values()),
        sim.effects.freeze({name for name, a in sim.actors.items() if a.is_present}, sim.now),
        sim.bindings,
        sim.pending_messages,
        sim.random_state,
        sim.time,
    )


def _restore_instance(sim: Simulation, record: LiveInstance) -> Instance | None:
    """One whose program has changed is given back, to be stopped by its new `onstop`."""
    args = record.args
    program = sim.catalog.program(args.row, args.program)
    if program and _can_go_on(record, program):
        sim.add(record, program)
        return None
    message = f"skill {args.row} has changed since it began on {args.owner}, and is stopped"
    sim.report(warning("changed-skill", message, "it plays as it now is when it is next cast"))
    if program:
        return sim.add(replace(record, progress=None, handlers=(), due=None), program)
    lifecycle.drop_references(sim, args.serial, sim.actors[args.owner], None, keep=False)
    return None


def _freeze_instance(instance: Instance) -> LiveInstance:
    now = instance.sim.now
    return LiveInstance(
        instance.args,
        instance.target_name,
        tuple(sorted(instance.variables.items())),
        instance.clock.rebased(now),
        instance.steps,
        instance.duration,
        None if instance.due is None else instance.due - now,
        instance.section,
        instance.length,
        _freeze_sequence(instance.sequence) if instance.sequence else None,
        tuple(
            (message, _freeze_sequence(sequence)) for message, sequence in instance.handlers.items()
        ),
        tuple(instance.queue),
        instance.data,
        instance.bullet.freeze(now) if instance.bullet else None,
        instance.flown,
    )


def _freeze_sequence(sequence: TriggerSequence) -> SectionProgress:
    running = (
        RunningTrigger(a.slot, a.steps, _freeze_memory(a.memory), a.names) for a in sequence.running
    )
    return SectionProgress(sequence.began, sequence.started, tuple(running))


def _freeze_memory(memory: TriggerMemory) -> tuple[tuple[str, float], ...]:
    most = limits.SAVE_MAGNITUDE
    return tuple((key, max(-most, min(float(memory[key]), most))) for key in sorted(memory))


def _can_go_on(record: LiveInstance, program: SkillProgram) -> bool:
    """Whether an instance from a save, or from before a reload, still fits its program."""
    if record.args.fingerprint != program.fingerprint:
        return False
    if record.progress and not (
        0 <= record.section < len(program.sections)
        and _fits(record.progress, program.sections[record.section].calls)
    ):
        return False
    handlers = program.handlers
    return all(key in handlers and _fits(each, handlers[key]) for key, each in record.handlers)


def _fits(progress: SectionProgress, calls: Calls) -> bool:
    slots = [record.slot for record in progress.running]
    return 0 <= progress.started <= len(calls) and all(0 <= n < progress.started for n in slots)
