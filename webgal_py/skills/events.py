"""What happens in a fight. `run --json` prints each under its `type`, with its fields."""

from dataclasses import dataclass, fields
from typing import ClassVar, Literal, TypeVar, dataclass_transform

from webgal_py.script.values import Value, to_json
from webgal_py.skills.geometry import Area, Vec
from webgal_py.skills.state import Carrier, Role

T = TypeVar("T")
EndReason = Literal["done", "interrupted", "expired"]


@dataclass_transform(frozen_default=True)
def _event(kind: type[T]) -> type[T]:
    return dataclass(frozen=True, slots=True)(kind)


@_event
class FightEvent:
    type: ClassVar[str]
    time: int  # ms since the fight's start
    actor: str  # a combatant's name

    def to_json(self) -> dict[str, object]:
        details = {each.name: _plain(getattr(self, each.name)) for each in fields(self)[2:]}
        head = {"event": "skill", "time": self.time, "actor": self.actor, "type": self.type}
        return head | details


@_event
class Started(FightEvent):
    type = "start"
    role: Role
    skill: int
    target: str


@_event
class Ended(FightEvent):
    type = "end"
    role: Role
    skill: int
    reason: EndReason


@_event
class Refused(FightEvent):
    type = "refused"
    skill: int
    reason: str


@_event
class Stacked(FightEvent):
    type = "stack"
    skill: int
    duration: float


@_event
class Triggered(FightEvent):
    type = "trigger"
    trigger: str
    skill: int


@_event
class Damaged(FightEvent):
    type = "damage"
    amount: float
    hp: float
    shield: float
    absorbed: float  # the part of `amount` that the shield took
    sender: str


@_event
class Unharmed(FightEvent):
    type = "immune"


@_event
class Healed(FightEvent):
    type = "heal"
    amount: float
    hp: float


@_event
class MpChanged(FightEvent):
    type = "mp"
    amount: float
    mp: float


@_event
class ShieldChanged(FightEvent):
    type = "shield"
    amount: float
    shield: float


@_event
class StateChanged(FightEvent):
    type = "state"
    state: str
    on: bool


@_event
class Born(FightEvent):
    type = "born"


@_event
class Died(FightEvent):
    type = "death"


@_event
class Removed(FightEvent):
    type = "removed"


@_event
class StoryMessage(FightEvent):
    type = "message"
    message: str
    args: tuple[Value, ...]


@_event
class GfxMessage(FightEvent):
    type = "gfx"
    target: str
    message: str
    args: tuple[Value, ...]


@_event
class HudEvent(FightEvent):
    type = "hud"
    name: str
    group: str
    args: tuple[Value, ...]


@_event
class SoundStarted(FightEvent):
    """It takes the place of what its channel plays."""

    type = "sound"
    channel: str
    asset: str
    volume: float  # 1 is full
    position: Vec
    follows: Carrier
    offset: Vec  # in the frame of what it follows
    life: float | None  # the ms until its channel closes

    @property
    def instance(self) -> int:
        """The serial of the one that plays it, which is also the key of its bullet."""
        return int(self.channel.split(".")[1])


@_event
class SoundStopped(FightEvent):
    type = "silence"
    channel: str


@_event
class EffectSpawned(FightEvent):
    type = "effect"
    asset: str
    position: Vec


@_event
class Launched(FightEvent):
    type = "launch"
    asset: str
    bone: str
    position: Vec
    target: str


@_event
class AreaFlashed(FightEvent):
    type = "area"
    area: Area
    victims: tuple[str, ...]
    trail: bool = False  # a stretch of a collider's path


@_event
class Arced(FightEvent):
    """From the actor to the next victim of a chain."""

    type = "arc"
    target: str


@_event
class Teleported(FightEvent):
    type = "teleport"
    start: Vec
    end: Vec


@_event
class Aimed(FightEvent):
    """A reticle on `target`; with none, the actor's reticles clear."""

    type = "reticle"
    target: str


@_event
class Animated(FightEvent):
    type = "animation"
    animation: str


@_event
class LookChanged(FightEvent):
    type = "look"
    items: tuple[str, ...]


@_event
class Frozen(FightEvent):
    type = "freeze"


@_event
class Resumed(FightEvent):
    type = "resume"


@_event
class TimeScaled(FightEvent):
    type = "timescale"
    scale: float


def _plain(value: object) -> object:
    if isinstance(value, Area):
        return {name: _plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, float):
        return to_json(round(value, 6))
    return to_json(value) if isinstance(value, str) else value
