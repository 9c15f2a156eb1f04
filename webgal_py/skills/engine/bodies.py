"""Combatants and bullets while a simulation runs."""

from dataclasses import replace

from webgal_py.script.values import Value
from webgal_py.skills.geometry import Vec, bone_offset, bounded
from webgal_py.skills.state import (
    BodyState,
    ClipState,
    Combatant,
    Gauge,
    LinearClock,
    TintState,
)


class Body:
    def __init__(self, body: BodyState) -> None:
        self.position = body.position
        self.angles = body.angles
        self.clip = body.clip
        self.crossfade = body.crossfade
        self.tints = body.tints

    @property
    def yaw(self) -> float:
        return self.angles.y

    def place(self, point: Vec) -> None:
        is_near = abs(point.x) + abs(point.y) + abs(point.z) < 1e6
        self.position = point if is_near else Vec(*map(bounded, point))

    def face(self, yaw: float) -> None:
        self.angles = Vec(self.angles.x, yaw % 360, self.angles.z)

    def yaw_to(self, point: Vec) -> float:
        return point.minus(self.position).yaw(self.yaw)

    def at(self, offset: Vec, bone: str = "") -> Vec:
        """A point in its own frame."""
        return self.position.plus(bone_offset(bone)).plus(offset.turned(self.yaw))

    def freeze(self, now: int) -> BodyState:
        fade = self.crossfade
        is_fading = fade and not fade.is_over(now)
        return BodyState(
            self.position,
            self.angles,
            self.clip and _frozen_clip(self.clip, now),
            replace(fade, clock=fade.clock.rebased(now)) if fade and is_fading else None,
            tuple(_frozen_tint(tint, now) for tint in self.tints),
        )


class Actor:
    """`record` holds what only the script changes."""

    def __init__(self, record: Combatant) -> None:
        self.record = record
        self.name = record.name
        self.body = Body(record.body)
        self.items = record.items
        self.hp, self.mp, self.shield = record.hp, record.mp, record.shield
        self.states = record.states
        self.parameters: dict[str, Value] = dict(record.parameters)
        self.phase = record.phase
        self.removed_at = record.removed_in
        self.ready_at = dict(record.cooldowns)
        self.can_walk = record.can_walk

    @property
    def is_alive(self) -> bool:
        return self.phase in ("born", "alive")

    @property
    def is_present(self) -> bool:
        return self.phase not in ("dead", "left")

    def freeze(self, now: int) -> Combatant:
        cooldowns = sorted((id_, step - now) for id_, step in self.ready_at.items() if step > now)
        return replace(
            self.record,
            body=self.body.freeze(now),
            items=self.items,
            hp=self.hp,
            mp=self.mp,
            shield=self.shield,
            states=self.states,
            parameters=tuple(sorted(self.parameters.items())),
            phase=self.phase,
            removed_in=self.removed_at - now if self.phase == "dying" else 0,
            cooldowns=tuple(cooldowns),
            can_walk=self.can_walk,
        )


def filled(gauge: Gauge, amount: float) -> Gauge:
    """Rounded, so that ten hits of 0.1 take all of 1."""
    now = max(0.0, bounded(round(gauge.now + amount, 6)))
    if gauge.capped:
        return Gauge(min(now, gauge.full), gauge.full, True)
    return Gauge(now, max(now, gauge.full))


def _frozen_clip(clip: ClipState, now: int) -> ClipState:
    return replace(clip, progress=LinearClock(clip.progress_at(now), clip.progress.rate))


def _frozen_tint(tint: TintState, now: int) -> TintState:
    return replace(tint, clock=LinearClock(tint.clock_at(now), tint.clock.rate))
