"""A fight while it runs. Steps of 1 ms define it, but only those with something to do are taken."""

import heapq
import math
from collections import defaultdict, deque
from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project import limits
from webgal_py.skills.engine import lifecycle
from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.effects import ActiveEffects
from webgal_py.skills.engine.instance import Instance, can_go_on
from webgal_py.skills.engine.limit_error import LimitExceeded
from webgal_py.skills.engine.time_scale import TimeScale
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.events import Event
from webgal_py.skills.language.catalog import Program, SkillSource
from webgal_py.skills.state import Fight, LiveInstance


class Simulation:
    """`now` counts steps from the thaw. The script acts at a step's start, ahead of its ticks."""

    def __init__(self, fight: Fight, repertoire: SkillSource) -> None:
        self.repertoire, self.book = repertoire, repertoire.book
        self.now, self.epoch = 0, fight.time
        self.actors = {record.name: Actor(record) for record in fight.combatants}
        self.instances: dict[int, Instance] = {}  # oldest first
        self.owned: defaultdict[str, dict[int, Instance]] = defaultdict(dict)
        self.lasting: defaultdict[str, dict[TriggerRun, None]] = defaultdict(dict)  # by trigger
        self.effects = ActiveEffects(fight.effects)
        self.bindings, self.letters = fight.bindings, fight.letters
        self.events: list[Event] = []
        self.problems: dict[Diagnostic, None] = {}
        self.work = 0
        self.may_spawn = True
        self.under_way = 0  # bullets and hits that come from no buff
        self.fallen = {a.name for a in self.actors.values() if a.is_alive and a.hp.now <= 0}
        self.dying = {a.name: a for a in self.actors.values() if a.phase == "dying"}
        self.is_unsettled = bool(self.fallen)  # whether this step must be taken, ticks or none
        self._names: set[str] = set()
        self._dice = fight.dice
        self._serial = max((each.errand.serial for each in fight.instances), default=0)
        self._agenda: list[tuple[int, int]] = []  # step, and minus the serial: newest first
        self._fresh: deque[Instance] = deque()
        self._turn = math.inf  # instances with a lower serial are still to tick in this step
        self.outdated = [each for record in fight.instances if (each := self._thaw(record))]
        self.tempo = TimeScale(self)

    @property
    def time(self) -> int:
        return self.epoch + self.now

    def freeze(self) -> Fight:
        return Fight(
            tuple(actor.freeze(self.now) for actor in self.actors.values()),
            tuple(instance.freeze() for instance in self.instances.values()),
            self.effects.freeze(self),
            self.bindings,
            self.letters,
            self._dice,
            self.time,
        )

    def emit(self, event: Event) -> None:
        self.work += 1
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

    def draw(self) -> float:
        """From 0 up to, but not including, 1: mulberry32, whose state JSON holds exactly."""
        self._dice = bits = (self._dice + 0x6D2B79F5) & 0xFFFFFFFF
        bits = (bits ^ bits >> 15) * (bits | 1) & 0xFFFFFFFF
        bits ^= bits + (bits ^ bits >> 7) * (bits | 61) & 0xFFFFFFFF
        return (bits ^ bits >> 14) / 2**32

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def add(self, record: LiveInstance, program: Program) -> Instance:
        instance = Instance(self, record, program)
        self.instances[instance.serial] = instance
        self.owned[instance.owner.name][instance.serial] = instance
        self.under_way += instance.role != "skill" and not instance.errand.of_buff
        if not instance.has_started:
            instance.due = self.now
            self._fresh.append(instance)
        elif record.due is not None:
            self._schedule(instance, self.now + max(0, record.due))
        return instance

    def discard(self, instance: Instance) -> None:
        instance.is_live = False
        del self.instances[instance.serial], self.owned[instance.owner.name][instance.serial]
        self.under_way -= instance.role != "skill" and not instance.errand.of_buff

    def nudge(self, instance: Instance) -> None:
        """Something that it waits for may have happened: its next turn must not be skipped."""
        if instance.has_started:
            self._schedule(instance, self.now + (instance.serial >= self._turn))

    def stir(self, owner: Actor, *triggers: str) -> None:
        """Nudge the instances on `owner` in which one of these triggers runs."""
        for name in triggers:
            self.spend(len(self.lasting[name]) // 8)
            for act in self.lasting[name]:
                if act.owner is owner:
                    self.nudge(act.instance)

    def next_step(self) -> float:
        if self._fresh or self.is_unsettled:
            return self.now
        while self._agenda and not self._is_due(*self._agenda[0]):
            heapq.heappop(self._agenda)
        step = self._agenda[0][0] if self._agenda else math.inf
        if self.dying:
            self.spend(len(self.dying) // 8)
            step = min(step, *(max(self.now, each.removed_at) for each in self.dying.values()))
        return step

    def run_to(self, step: int) -> None:
        """Take every step before that one."""
        while (following := self.next_step()) < step:
            self.take_step(int(following))
        self.now = step

    def take_step(self, step: int) -> None:
        self.now, self.is_unsettled = step, False
        buffs = []
        while self._agenda and self._agenda[0][0] <= step:
            due, key = heapq.heappop(self._agenda)
            if self._is_due(due, key):
                self._turn, instance = -key, self.instances[-key]
                self._tick(instance)
                if instance.role == "buff":
                    buffs.append(instance)
        self._turn = 0
        self._start_the_fresh()
        for buff in buffs:
            if buff.is_live and 0 < buff.duration <= buff.steps:
                lifecycle.end(buff, "expired")
        while ((self.fallen or self.dying) and lifecycle.resolve_deaths(self)) or self._fresh:
            self._start_the_fresh()
        self._turn = math.inf

    def _start_the_fresh(self) -> None:
        while self._fresh:
            instance = self._fresh.popleft()
            if instance.is_live:
                lifecycle.begin(instance)
                self._tick(instance)

    def _tick(self, instance: Instance) -> None:
        self.spend(1)
        is_first, instance.due = not instance.has_started, None
        goes_on = instance.tick()
        if is_first:
            lifecycle.after_first_tick(instance)
        if not goes_on:
            lifecycle.end(instance, "done")
        elif (steps := instance.steps_to_wait()) is not None:
            self._schedule(instance, self.now + steps)

    def _schedule(self, instance: Instance, step: int) -> None:
        if instance.due is None or step < instance.due:
            instance.due = step
            heapq.heappush(self._agenda, (step, -instance.serial))

    def _is_due(self, step: int, key: int) -> bool:
        instance = self.instances.get(-key)
        return instance is not None and instance.due == step

    def _thaw(self, record: LiveInstance) -> Instance | None:
        """One whose program has changed is given back, to be stopped by its new `onstop`."""
        errand = record.errand
        program = self.book.program(errand.row, errand.program)
        if program and can_go_on(record, program):
            self.add(record, program)
            return None
        message = f"skill {errand.row} has changed since it began on {errand.owner}, and is stopped"
        self.report(warning("changed-skill", message, "it plays as it now is when it is next cast"))
        if program:
            return self.add(replace(record, progress=None, handlers=(), due=None), program)
        lifecycle.clear_away(self, errand.serial, self.actors[errand.owner], None, keep=False)
        return None
