"""Running triggers: a `TriggerRun` each, in the `TriggerSequence` of a section or a handler."""

from typing import TYPE_CHECKING, TypeVar

from webgal_py.project import limits
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.events import Triggered
from webgal_py.skills.geometry import Vec
from webgal_py.skills.language.catalog import Block, Call
from webgal_py.skills.language.signature import WITH_SECTION
from webgal_py.skills.state import UNIT, RunningTrigger, SectionProgress, units

if TYPE_CHECKING:
    from webgal_py.skills.engine.instance import Instance

T = TypeVar("T")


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

    def __init__(self, sequence: "TriggerSequence", slot: int) -> None:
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
        self.elapsed = 0.0  # on its strand's clock, as of this run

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

    def run(self, clock: int) -> bool:
        """Whether it goes on. `clock` is its strand's."""
        call = self.call
        self.elapsed = (clock - self._start) / UNIT if clock > self._start else 0.0
        arguments = call.arguments.read(self.instance)
        self.sim.spend(1 + len(arguments) // 16)
        wake = call.trigger.run(self, *arguments)
        self.is_first = False
        self.wake = wake or WITH_SECTION
        return wake is not None


class TriggerSequence:
    def __init__(self, instance: "Instance", calls: Block, progress: SectionProgress) -> None:
        self.instance, self.calls = instance, calls
        self.began, self.started = progress.began, progress.started
        self.running: list[TriggerRun] = []
        for record in progress.running:
            act = TriggerRun(self, record.slot)
            act.began, act.is_first, act.names = -record.steps, False, record.names
            act.memory.update(record.memory)
            self._keep(act)

    @property
    def clock(self) -> int:
        return self.instance.clock.at(self.instance.sim.now) - self.began

    @property
    def is_over(self) -> bool:
        return not self.running and self.started >= len(self.calls)

    def run(self) -> int:
        """It gives its clock."""
        sim, clock = self.instance.sim, self.clock
        for act in tuple(self.running):
            if not act.run(clock):
                self._drop(act)
        while self.started < len(self.calls) and units(self.calls[self.started].start) <= clock:
            act = TriggerRun(self, self.started)
            self.started += 1
            name = act.call.trigger.name
            sim.emit(Triggered(sim.time, self.instance.owner.name, name, self.instance.row.id))
            if act.run(clock):
                self._keep(act)
        return clock

    def cut(self, *, only_sectional: bool = False) -> None:
        for act in tuple(self.running):
            if act.wake.sectional or not only_sectional:
                self._drop(act)
                if act.call.trigger.tidies:
                    act.is_cut = True
                    act.run(self.clock)

    def next_steps(self) -> list[int]:
        """For each thing that it waits for, how many steps away that is."""
        dial, now = self.instance.clock, self.instance.sim.now
        waits, marks = [], []
        for act in self.running:
            clock, steps, _ = act.wake
            if steps == 1:
                return [1]
            if steps is not None:
                waits.append(steps)
            if clock is not None:
                marks.append(clock)
        if self.started < len(self.calls):
            marks.append(self.calls[self.started].start)
        if marks and (steps := dial.steps_until(self.began + units(min(marks)), now)) is not None:
            waits.append(steps)
        return waits

    def freeze(self) -> SectionProgress:
        running = (
            RunningTrigger(a.slot, a.steps, _frozen(a.memory), a.names) for a in self.running
        )
        return SectionProgress(self.began, self.started, tuple(running))

    def _keep(self, act: TriggerRun) -> None:
        self.running.append(act)
        self.instance.sim.lasting[act.call.trigger.name][act] = None

    def _drop(self, act: TriggerRun) -> None:
        self.running.remove(act)
        self.instance.sim.lasting[act.call.trigger.name].pop(act, None)


def _frozen(memory: TriggerMemory) -> tuple[tuple[str, float], ...]:
    most = limits.SAVE_MAGNITUDE
    return tuple((key, max(-most, min(float(memory[key]), most))) for key in sorted(memory))


def fits(progress: SectionProgress, calls: Block) -> bool:
    slots = [record.slot for record in progress.running]
    return 0 <= progress.started <= len(calls) and all(0 <= n < progress.started for n in slots)
