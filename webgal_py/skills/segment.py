"""One line's worth of a fight: restore it, give the orders, let time pass, and freeze it again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from webgal_py.diagnostics import Diagnostic
from webgal_py.project import limits
from webgal_py.skills.engine import lifecycle, snapshots, stepping
from webgal_py.skills.engine.orders import Order
from webgal_py.skills.engine.runtime import (
    Instance,
    LimitExceeded,
    Simulation,
    TimeScaleSpan,
    real_at,
)
from webgal_py.skills.events import FightEvent
from webgal_py.skills.language.catalog import SkillSource
from webgal_py.skills.state import Fight

# So many ms, or until the skill that was cast and what is under way have ended.
Until = int | Literal["cast"]
_EVENTS_OF_A_RUNAWAY = 1000


@dataclass(frozen=True, slots=True)
class FightSegment:
    """What happened, and all that it takes to play it again."""

    before: Fight
    orders: tuple[Order, ...]
    after: Fight
    events: tuple[FightEvent, ...]
    problems: tuple[Diagnostic, ...]
    time_spans: tuple[TimeScaleSpan, ...]
    hit_limit: bool  # it passed a limit, and is not worth watching
    work: int
    source: SkillSource = field(compare=False, repr=False)

    @property
    def length(self) -> int:
        """In the fight's ms."""
        return self.after.time - self.before.time

    @property
    def real_length(self) -> float:
        """The ms that it takes to play."""
        return self.real_time(self.after.time)

    def real_time(self, time: int) -> float:
        """When that moment of the fight is played, from the segment's start."""
        return 0.0 if self.hit_limit else real_at(self.time_spans, time - self.before.time)


def simulate(
    fight: Fight, orders: Sequence[Order], span: Until, source: SkillSource
) -> FightSegment:
    sim, problem = snapshots.restore(fight, source), None
    try:
        skill = apply_orders(sim, orders)
        if span != "cast":
            stepping.run_to(sim, span)
        elif skill:
            _run_cast(sim, skill)
    except LimitExceeded as overrun:
        problem = overrun.diagnostic
        _stop_everything(sim)
    return FightSegment(
        fight,
        tuple(orders),
        snapshots.freeze(sim),
        tuple(sim.events[:_EVENTS_OF_A_RUNAWAY] if problem else sim.events),
        (*sim.problems, *([problem] if problem else ())),
        tuple(sim.time_spans),
        problem is not None,
        sim.work + 4 * (len(fight.combatants) + len(fight.instances)) + len(fight.effects),
        source,
    )


def apply_orders(sim: Simulation, orders: Sequence[Order]) -> Instance | None:
    """The skill that the last of them started, if it did."""
    for instance in sim.outdated:
        lifecycle.end(instance, "interrupted")
    skill = None
    for order in orders:
        skill = order.apply(sim)
    sim.is_unsettled = bool(sim.fallen)
    return skill


def _run_cast(sim: Simulation, skill: Instance) -> None:
    """A buff may go on hitting for ever, so only those of its hits that have begun are awaited."""
    _run_while(sim, lambda: skill.is_live or sim.in_flight > 0)
    begun = [each for each in sim.instances.values() if each.role in ("bullet", "hit")]

    def any_left() -> bool:
        while begun and not begun[-1].is_live:
            begun.pop()
        return bool(begun)

    _run_while(sim, any_left)


def _run_while(sim: Simulation, goes_on: Callable[[], bool]) -> None:
    while goes_on():
        step = stepping.next_step(sim)
        if step > limits.CAST_MS:
            sim.now = limits.CAST_MS
            raise LimitExceeded(f"this cast is not over after {limits.CAST_MS // 60_000} minutes")
        stepping.take_step(sim, int(step), limits.CAST_MS)


def _stop_everything(sim: Simulation) -> None:
    """Their last handlers run if there is time for that, as they take states off again."""
    spent, sim.work, sim.may_spawn = sim.work, limits.FIGHT_WORK * 3 // 4, False
    with suppress(LimitExceeded):
        for instance in reversed([*sim.instances.values()]):
            lifecycle.end(instance, "interrupted")
    for instance in [*sim.instances.values()]:
        sim.discard(instance)
        lifecycle.drop_references(sim, instance.serial, instance.owner, None, keep=False)
    sim.work = spent
