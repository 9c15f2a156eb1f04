"""What happens in a fight. `run --json` prints each under its `type`, with its fields."""

from dataclasses import dataclass, fields
from typing import ClassVar, Literal, TypeVar, dataclass_transform

from webgal_py.script.values import Value, to_json
from webgal_py.skills.geometry import Area, Vec
from webgal_py.skills.state import Carrier, Role

T = TypeVar("T")
Ending = Literal["done", "interrupted", "expired"]


@dataclass_transform(frozen_default=True)
def _event(kind: type[T]) -> type[T]:
    return dataclass(frozen=True, slots=True)(kind)


@_event
class Event:
    type: ClassVar[str]
    time: int  # ms since the fight's start
    actor: str  # a combatant's name

    def to_json(self) -> dict[str, object]:
        details = {each.name: _plain(getattr(self, each.name)) for each in fields(self)[2:]}
        head = {"event": "skill", "time": self.time, "actor": self.actor, "type": self.type}
        return head | details


@_event
class Started(Event):
    type = "start"
    role: Role
    skill: int
    target: str


@_event
class Ended(Event):
    type = "end"
    role: Role
    skill: int
    reason: Ending


@_event
class Refused(Event):
    type = "refused"
    skill: int
    reason: str


@_event
class Stacked(Event):
    type = "stack"
    skill: int
    duration: float


@_event
class Triggered(Event):
    type = "trigger"
    trigger: str
    skill: int


@_event
class Damaged(Event):
    type = "damage"
    amount: float
    hp: float
    shield: float
    absorbed: float  # the part of `amount` that the shield took
    sender: str


@_event
class Unharmed(Event):
    type = "immune"


@_event
class Healed(Event):
    type = "heal"
    amount: float
    hp: float


@_event
class MpChanged(Event):
    type = "mp"
    amount: float
    mp: float


@_event
class ShieldChanged(Event):
    type = "shield"
    amount: float
    shield: float


@_event
class StateChanged(Event):
    type = "state"
    state: str
    on: bool


@_event
class Born(Event):
    type = "born"


@_event
class Died(Event):
    type = "death"


@_event
class Removed(Event):
    type = "removed"


@_event
class StoryMessage(Event):
    type = "message"
    message: str
    args: tuple[Value, ...]


@_event
class GfxMessage(Event):
    type = "gfx"
    target: str
    message: str
    args: tuple[Value, ...]


@_event
class HudEvent(Event):
    type = "hud"
    name: str
    group: str
    args: tuple[Value, ...]


@_event
class SoundStarted(Event):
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
class SoundStopped(Event):
    type = "silence"
    channel: str


@_event
class EffectSpawned(Event):
    type = "effect"
    asset: str
    position: Vec


@_event
class Launched(Event):
    type = "launch"
    asset: str
    bone: str
    position: Vec
    target: str


@_event
class AreaFlashed(Event):
    type = "area"
    area: Area
    victims: tuple[str, ...]
    trail: bool = False  # a stretch of a collider's path


@_event
class Arced(Event):
    """From the actor to the next victim of a chain."""

    type = "arc"
    target: str


@_event
class Teleported(Event):
    type = "teleport"
    start: Vec
    end: Vec


@_event
class Aimed(Event):
    """A reticle on `target`; with none, the actor's reticles clear."""

    type = "reticle"
    target: str


@_event
class Animated(Event):
    type = "animation"
    animation: str


@_event
class Dressed(Event):
    type = "look"
    items: tuple[str, ...]


@_event
class Frozen(Event):
    type = "freeze"


@_event
class Resumed(Event):
    type = "resume"


@_event
class TimeScaled(Event):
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
