"""The mutable objects of a running fight, which all refer to one another.

A `Simulation` holds `Instance`s, each of those `TriggerSequence`s, and those `TriggerRun`s.
The other modules of this package are functions over them.
"""

from __future__ import annotations

import heapq
import math
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from webgal_py.diagnostics import Diagnostic
from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.engine.effects import ActiveEffects
from webgal_py.skills.events import FightEvent, TimeScaled
from webgal_py.skills.geometry import Vec
from webgal_py.skills.language.catalog import Call, Calls, SkillProgram, SkillSource
from webgal_py.skills.language.signature import WITH_SECTION
from webgal_py.skills.state import UNIT, Fight, LiveInstance, SectionProgress, units

SLOWEST = 0.01


class TimeScaleSpan(NamedTuple):
    """How fast steps are played. `timescale` changes that, and nothing else."""

    step: int
    real: float  # the ms that the steps before it take to play
    scale: float


def real_at(spans: Sequence[TimeScaleSpan], step: int) -> float:
    last = spans[bisect_right(spans, step, key=lambda each: each.step) - 1]
    return last.real + (step - last.step) / last.scale


def step_at(spans: Sequence[TimeScaleSpan], real: float) -> int:
    last = spans[bisect_right(spans, real, key=lambda each: each.real) - 1]
    return last.step + int((real - last.real) * last.scale + 1e-6)


T = TypeVar("T")


class LimitExceeded(Exception):
    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        message = f"{problem}, so every skill, impact and buff is stopped"
        hint = "look for a skill that sends itself, a speed of 0, or a section that is far too long"
        self.diagnostic = Diagnostic("error", "runaway-skill", message, hint)


class Simulation:
    """`now` counts 1 ms steps from `fight`. The script acts at a step's start, before its ticks."""

    def __init__(self, fight: Fight, source: SkillSource) -> None:
        self.source, self.catalog = source, source.catalog
        self.now, self.epoch = 0, fight.time
        self.actors = {record.name: Actor(record) for record in fight.combatants}
        self.instances: dict[int, Instance] = {}  # oldest first
        self.owned: defaultdict[str, dict[int, Instance]] = defaultdict(dict)
        self.running: defaultdict[str, dict[TriggerRun, None]] = defaultdict(dict)  # by trigger
        self.effects = ActiveEffects(fight.effects)
        self.bindings, self.pending_messages = fight.bindings, fight.pending_messages
        self.events: list[FightEvent] = []
        self.problems: dict[Diagnostic, None] = {}
        self.work = 0
        self.may_spawn = True
        self.in_flight = 0  # bullets and hits that come from no buff
        self.fallen = {a.name for a in self.actors.values() if a.is_alive and a.hp.now <= 0}
        self.dying = {a.name: a for a in self.actors.values() if a.phase == "dying"}
        self.is_unsettled = bool(self.fallen)  # whether this step must be taken, ticks or none
        self.busy_until = 0  # the last step in which more may happen than smooth changes
        self._names: set[str] = set()
        self.random_state = fight.random_state
        self._serial = max((each.args.serial for each in fight.instances), default=0)
        self.agenda: list[tuple[int, int]] = []  # step, and minus the serial: newest first
        self.unstarted: deque[Instance] = deque()
        self.turn = math.inf  # instances with a lower serial are still to tick in this step
        self.outdated: list[Instance] = []  # their programs have changed, so they must stop
        self.time_spans: list[TimeScaleSpan] = []

    @property
    def time(self) -> int:
        return self.epoch + self.now

    def emit(self, event: FightEvent) -> None:
        self.work += 1
        self.busy_until = max(self.busy_until, self.now)
        self.events.append(event)

    def report(self, problem: Diagnostic) -> None:
        if len(self.problems) < limits.SKILL_FAULTS:
            self.problems[problem] = None

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.FIGHT_WORK:
            raise LimitExceeded("the fight has too much to work out for one line")

    def spend_on_name(self, name: str) -> None:
        """A new animation's name sends the library to the disk."""
        self.spend(0 if name in self._names else 500)
        self._names.add(name)

    def random(self) -> float:
        """From 0 up to, but not including, 1: mulberry32, whose state JSON holds exactly."""
        self.random_state = bits = (self.random_state + 0x6D2B79F5) & 0xFFFFFFFF
        bits = (bits ^ bits >> 15) * (bits | 1) & 0xFFFFFFFF
        bits ^= bits + (bits ^ bits >> 7) * (bits | 61) & 0xFFFFFFFF
        return (bits ^ bits >> 14) / 2**32

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def add(self, record: LiveInstance, program: SkillProgram) -> Instance:
        instance = Instance(self, record, program)
        self.instances[instance.serial] = instance
        self.owned[instance.owner.name][instance.serial] = instance
        self.in_flight += instance.role != "skill" and not instance.args.of_buff
        if not instance.has_started:
            instance.due = self.now
            self.unstarted.append(instance)
        elif record.due is not None:
            self.schedule(instance, self.now + max(0, record.due))
        return instance

    def discard(self, instance: Instance) -> None:
        instance.is_live = False
        del self.instances[instance.serial], self.owned[instance.owner.name][instance.serial]
        self.in_flight -= instance.role != "skill" and not instance.args.of_buff

    def wake(self, instance: Instance) -> None:
        """Something that it waits for may have happened: its next turn must not be skipped."""
        if instance.has_started:
            self.busy_until = self.now + 1
            self.schedule(instance, self.now + (instance.serial >= self.turn))

    def wake_triggers(self, owner: Actor, *triggers: str) -> None:
        """Wake the instances on `owner` in which one of these triggers runs."""
        for name in triggers:
            self.spend(len(self.running[name]) // 8)
            for run in self.running[name]:
                if run.owner is owner:
                    self.wake(run.instance)

    def schedule(self, instance: Instance, step: int) -> None:
        if instance.due is None or step < instance.due:
            instance.due = step
            heapq.heappush(self.agenda, (step, -instance.serial))

    def set_time_scale(self, run: TriggerRun, scale: float | None) -> None:
        """That trigger now asks for `scale`, or for nothing. Of several, the slowest wins."""
        spans, slowest = self.time_spans, self.slowest_scale(run, scale)
        if slowest != spans[-1].scale:
            spans.append(TimeScaleSpan(self.now, real_at(spans, self.now), slowest))
            self.emit(TimeScaled(self.time, run.owner.name, slowest))

    def slowest_scale(self, run: TriggerRun | None = None, scale: float | None = None) -> float:
        running = self.running["timescale"]
        self.work += len(running) // 8
        scales = [other.memory["scale"] for other in running if other is not run]
        return max(SLOWEST, min(scales if scale is None else [*scales, scale], default=1.0))


class Instance:
    """One running skill, bullet, hit or buff: its sections, message handlers and clock."""

    def __init__(self, sim: Simulation, record: LiveInstance, program: SkillProgram) -> None:
        self.sim, self.program, self.args = sim, program, record.args
        self.serial, self.role = self.args.serial, self.args.role
        self.row = sim.catalog.rows[self.args.row]
        self.owner = sim.actors[self.args.owner]
        self.target_name = record.target
        self.variables: Mapping[str, Value] = dict(record.variables)
        self.resources: Mapping[str, str] = dict(self.args.resources)
        self.clock = record.clock._replace(since=sim.now)
        self.began = sim.now - record.steps
        self.duration = record.duration
        self.due: int | None = None
        self.section, self.length = record.section, record.length
        self.is_stopping = False
        self.is_live = True
        self.queue = deque(record.queue)
        self.data = record.data
        self.bullet = Body(record.bullet) if record.bullet else None
        self.flown = record.flown
        self.sequence: TriggerSequence | None = None
        if record.progress:
            self.sequence = TriggerSequence(
                self, program.sections[record.section].calls, record.progress
            )
        self.handlers = {
            message: TriggerSequence(self, program.handlers[message], progress)
            for message, progress in record.handlers
        }

    @property
    def has_started(self) -> bool:
        return self.section >= 0

    @property
    def steps(self) -> int:
        return self.sim.now - self.began

    @property
    def target(self) -> Actor | None:
        actor = self.sim.actors.get(self.target_name)
        return actor if actor and actor.is_present else None

    @property
    def impact_duration(self) -> float:
        """0 where it has none."""
        return 0.0 if self.role == "skill" else self.duration

    def assign(self, values: Mapping[str, Value]) -> None:
        self.sim.spend(len(self.variables) // 50)
        self.variables = {**self.variables, **values}

    def post(self, message: str) -> None:
        self.queue.append(message)
        self.sim.wake(self)

    def set_speed(self, speed: float) -> None:
        now, rate = self.sim.now, units(max(0.0, speed))
        if rate == self.clock.rate:
            return
        self.clock = self.clock.at_rate(rate, now)
        self.sim.wake_triggers(self.owner, "lockframe")
        for body in filter(None, (self.owner.body, self.bullet)):
            body.tints = tuple(
                replace(t, clock=t.clock.at_rate(rate, now)) if t.instance == self.serial else t
                for t in body.tints
            )


class TriggerSequence:
    """The triggers of one section or message handler, and how many have started."""

    def __init__(self, instance: Instance, calls: Calls, progress: SectionProgress) -> None:
        self.instance, self.calls = instance, calls
        self.began, self.started = progress.began, progress.started
        self.running: list[TriggerRun] = []
        for record in progress.running:
            run = TriggerRun(self, record.slot)
            run.began, run.is_first, run.names = -record.steps, False, record.names
            run.memory.update(record.memory)
            self.keep(run)

    @property
    def clock(self) -> int:
        return self.instance.clock.at(self.instance.sim.now) - self.began

    @property
    def is_over(self) -> bool:
        return not self.running and self.started >= len(self.calls)

    def keep(self, run: TriggerRun) -> None:
        self.running.append(run)
        self.instance.sim.running[run.call.trigger.name][run] = None

    def drop(self, run: TriggerRun) -> None:
        self.running.remove(run)
        self.instance.sim.running[run.call.trigger.name].pop(run, None)


class TriggerMemory(dict[str, float]):
    """All that a trigger keeps between steps, besides names. What it never set is 0."""

    def __missing__(self, key: str) -> float:
        return 0.0

    def vector(self, key: str) -> Vec:
        return Vec(self[f"{key}X"], self[f"{key}Y"], self[f"{key}Z"])

    def keep(self, key: str, vector: Vec) -> None:
        self[f"{key}X"], self[f"{key}Y"], self[f"{key}Z"] = vector

    def gain(self, key: str, total: float) -> float:
        """How much `total` has grown since the last time."""
        gained, self[key] = total - self[key], total
        return gained


class TriggerRun:
    """What a trigger's function is given. Running it again within a step must change nothing."""

    def __init__(self, sequence: TriggerSequence, slot: int) -> None:
        self.sequence, self.slot = sequence, slot
        self.instance = sequence.instance
        self.sim = self.instance.sim
        self.call: Call = sequence.calls[slot]
        self.start = max(self.call.start, 0.0)
        self._start = units(self.start)
        self.memory = TriggerMemory()
        self.names: tuple[str, ...] = ()
        self.began = self.sim.now
        self.wake = WITH_SECTION
        self.is_first = True
        self.is_cut = False
        self.elapsed = 0.0  # on its sequence's clock, as of this run

    @property
    def owner(self) -> Actor:
        return self.instance.owner

    @property
    def body(self) -> Body:
        """The bullet's, once `track` has started."""
        return self.instance.bullet or self.instance.owner.body

    @property
    def clock(self) -> float:
        return self.sequence.clock / UNIT

    @property
    def steps(self) -> int:
        """Unlike `elapsed`, they pass at any speed."""
        return self.sim.now - self.began

    def options(self, kind: type[T]) -> list[T]:
        if not self.call.options:
            return []
        self.sim.spend(len(self.call.options))
        built = (option.build(*bound.read(self.instance)) for option, bound in self.call.options)
        return [each for each in built if isinstance(each, kind)]

    def option(self, kind: type[T]) -> T | None:
        return next(reversed(self.options(kind)), None)

    def warning(self, code: str, message: str, hint: str) -> None:
        self.sim.report(self.call.place.problem("warning", code, message, hint))

    def execute(self, clock: int) -> bool:
        """Whether it goes on. `clock` is its sequence's."""
        call = self.call
        self.elapsed = (clock - self._start) / UNIT if clock > self._start else 0.0
        arguments = call.arguments.read(self.instance)
        self.sim.spend(1 + len(arguments) // 16)
        wake = call.trigger.run(self, *arguments)
        if wake is None or wake.steps == 1:
            self.sim.busy_until = max(self.sim.busy_until, self.sim.now)
        self.is_first = False
        self.wake = wake or WITH_SECTION
        return wake is not None
