"""One running program: its sections, its message handlers and its clock."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from webgal_py.script.values import Value
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.engine.trigger_run import TriggerSequence, fits
from webgal_py.skills.language.catalog import Block, Program
from webgal_py.skills.state import LiveInstance, SectionProgress, units

if TYPE_CHECKING:
    from webgal_py.skills.engine.simulation import Simulation


class Instance:
    def __init__(self, sim: "Simulation", record: LiveInstance, program: Program) -> None:
        self.sim, self.program, self.errand = sim, program, record.errand
        self.serial, self.role = self.errand.serial, self.errand.role
        self.row = sim.book.rows[self.errand.row]
        self.owner = sim.actors[self.errand.owner]
        self.target_name = record.target
        self.variables: Mapping[str, Value] = dict(record.variables)
        self.resources: Mapping[str, str] = dict(self.errand.resources)
        self.clock = record.clock._replace(since=sim.now)
        self.began = sim.now - record.steps
        self.duration = record.duration
        self.due: int | None = None
        self.section, self.length = record.section, record.length
        self.is_stopping = False
        self.is_live = True
        self.queue = deque(record.queue)
        self.notes = record.notes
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
        self.sim.nudge(self)

    def set_speed(self, speed: float) -> None:
        now, rate = self.sim.now, units(max(0.0, speed))
        if rate == self.clock.rate:
            return
        self.clock = self.clock.at_rate(rate, now)
        self.sim.stir(self.owner, "lockframe")
        for body in filter(None, (self.owner.body, self.bullet)):
            body.tints = tuple(
                replace(t, clock=t.clock.at_rate(rate, now)) if t.instance == self.serial else t
                for t in body.tints
            )

    def tick(self) -> bool:
        """Whether it goes on."""
        if not self.has_started:
            self._enter_next_section()
        if self.queue and self.queue[0] not in self.handlers:
            message = self.queue.popleft()
            if message in self.program.handlers:
                self.handlers[message] = self._begin(self.program.handlers[message])
        for handler in self.handlers.values():
            handler.run()
        while self.sequence:
            if self.sequence.run() < units(self.length) and not self.is_stopping:
                break
            self.sequence.cut()
            self._cut_sectional()
            self._enter_next_section()
        if self.handlers:
            if not self.sequence:
                self._cut_sectional()
            self.handlers = {key: each for key, each in self.handlers.items() if not each.is_over}
        return bool(self.sequence or self.handlers)

    def steps_to_wait(self) -> int | None:
        """Until its next tick that can make a difference, unless something nudges it."""
        waits = self.sequence.next_steps() if self.sequence else []
        if 1 in waits or (self.queue and self.queue[0] not in self.handlers):
            return 1
        if self.sequence:
            end = self.sequence.began + units(self.length)
            if (steps := self.clock.steps_until(end, self.sim.now)) is not None:
                waits.append(steps)
        for handler in self.handlers.values():
            waits += handler.next_steps()
        if self.role == "buff" and self.duration:
            waits.append(math.ceil(self.duration) - self.steps)
        return max(1, min(waits)) if waits else None

    def wind_up(self, *, is_interrupted: bool) -> None:
        """Cut what runs, and give `oninterrupt` and `onstop` their one pass."""
        for sequence in filter(None, (*self.handlers.values(), self.sequence)):
            sequence.cut()
        self.sequence, self.handlers = None, {}
        for calls in (self.program.on_interrupt if is_interrupted else (), self.program.on_stop):
            if calls:
                last = TriggerSequence(self, calls, SectionProgress())
                last.run()
                last.cut()

    def freeze(self) -> LiveInstance:
        now = self.sim.now
        return LiveInstance(
            self.errand,
            self.target_name,
            tuple(sorted(self.variables.items())),
            self.clock.rebased(now),
            self.steps,
            self.duration,
            None if self.due is None else self.due - now,
            self.section,
            self.length,
            self.sequence.freeze() if self.sequence else None,
            tuple((message, sequence.freeze()) for message, sequence in self.handlers.items()),
            tuple(self.queue),
            self.notes,
            self.bullet.freeze(now) if self.bullet else None,
            self.flown,
        )

    def _begin(self, calls: Block) -> TriggerSequence:
        self.sim.spend(1)
        return TriggerSequence(self, calls, SectionProgress(self.clock.at(self.sim.now)))

    def _enter_next_section(self) -> None:
        self.section += 1
        self.sequence, self.is_stopping = None, False
        if self.section < len(self.program.sections):
            self.length, calls = self.program.sections[self.section]
            self.sequence = self._begin(calls)

    def _cut_sectional(self) -> None:
        for handler in self.handlers.values():
            handler.cut(only_sectional=True)


def can_go_on(record: LiveInstance, program: Program) -> bool:
    """Whether an instance from a save, or from before a reload, still fits its program."""
    if record.errand.mark != program.mark:
        return False
    if record.progress and not (
        0 <= record.section < len(program.sections)
        and fits(record.progress, program.sections[record.section].calls)
    ):
        return False
    handlers = program.handlers
    return all(key in handlers and fits(each, handlers[key]) for key, each in record.handlers)
