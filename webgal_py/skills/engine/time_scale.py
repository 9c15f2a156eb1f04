"""How fast steps are played. `timescale` changes that, and nothing else."""

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from webgal_py.skills.events import TimeScaled

if TYPE_CHECKING:
    from webgal_py.skills.engine.simulation import Simulation
    from webgal_py.skills.engine.trigger_run import TriggerRun

SLOWEST = 0.01


class TimeScaleSpan(NamedTuple):
    step: int
    real: float  # the ms that the steps before it take to play
    scale: float


class TimeScale:
    def __init__(self, sim: "Simulation") -> None:
        self._sim = sim
        self.stretches = [TimeScaleSpan(0, 0.0, self._slowest(None, None))]

    def change(self, act: "TriggerRun", scale: float | None) -> None:
        """That trigger now asks for `scale`, or for nothing. Of several, the slowest wins."""
        sim, slowest = self._sim, self._slowest(act, scale)
        if slowest != self.stretches[-1].scale:
            self.stretches.append(TimeScaleSpan(sim.now, real_at(self.stretches, sim.now), slowest))
            sim.emit(TimeScaled(sim.time, act.owner.name, slowest))

    def _slowest(self, act: "TriggerRun | None", scale: float | None) -> float:
        running = self._sim.lasting["timescale"]
        self._sim.work += len(running) // 8
        scales = [other.memory["scale"] for other in running if other is not act]
        return max(SLOWEST, min(scales if scale is None else [*scales, scale], default=1.0))


def real_at(stretches: "list[TimeScaleSpan] | tuple[TimeScaleSpan, ...]", step: int) -> float:
    last = stretches[bisect_right(stretches, step, key=lambda each: each.step) - 1]
    return last.real + (step - last.step) / last.scale


def step_at(stretches: tuple[TimeScaleSpan, ...], real: float) -> int:
    last = stretches[bisect_right(stretches, real, key=lambda each: each.real) - 1]
    return last.step + int((real - last.real) * last.scale + 1e-6)
