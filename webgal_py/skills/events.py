"""What happens in a fight. `run --json` prints each under its `type`, with its fields."""

from dataclasses import dataclass, fields
from typing import ClassVar, Literal, dataclass_transform

from webgal_py.script.values import Value, to_json
from webgal_py.skills.geometry import Area, Vec
from webgal_py.skills.state import Carrier, Role

EndReason = Literal["done", "interrupted", "expired"]


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class FightEvent:
    """Each subclass names its `type`, and is a frozen dataclass too."""

    type: ClassVar[str]
    time: int  # ms since the fight's start
    actor: str  # a combatant's name

    def __init_subclass__(cls, type: str) -> None:
        cls.type = type
        dataclass(frozen=True)(cls)

    def to_json(self) -> dict[str, object]:
        details = {each.name: _plain(getattr(self, each.name)) for each in fields(self)[2:]}
        head = {"event": "skill", "time": self.time, "actor": self.actor, "type": self.type}
        return head | details


class Started(FightEvent, type="start"):
    role: Role
    skill: int
    target: str


class Ended(FightEvent, type="end"):
    role: Role
    skill: int
    reason: EndReason


class Refused(FightEvent, type="refused"):
    skill: int
    reason: str


class Stacked(FightEvent, type="stack"):
    skill: int
    duration: float


class Triggered(FightEvent, type="trigger"):
    trigger: str
    skill: int


class Damaged(FightEvent, type="damage"):
    amount: float
    hp: float
    shield: float
    absorbed: float  # the part of `amount` that the shield took
    sender: str


class Unharmed(FightEvent, type="immune"):
    """A blow met one who is invincible, or still being born."""


class Healed(FightEvent, type="heal"):
    amount: float
    hp: float


class MpChanged(FightEvent, type="mp"):
    amount: float
    mp: float


class ShieldChanged(FightEvent, type="shield"):
    amount: float
    shield: float


class StateChanged(FightEvent, type="state"):
    state: str
    on: bool


class Born(FightEvent, type="born"):
    """Its birth is over, and it can be hurt."""


class Died(FightEvent, type="death"):
    """Its death skill may still play."""


class Removed(FightEvent, type="removed"):
    """It has left the fight."""


class StoryMessage(FightEvent, type="message"):
    message: str
    args: tuple[Value, ...]


class GfxMessage(FightEvent, type="gfx"):
    target: str
    message: str
    args: tuple[Value, ...]


class HudEvent(FightEvent, type="hud"):
    name: str
    group: str
    args: tuple[Value, ...]


class SoundStarted(FightEvent, type="sound"):
    """It takes the place of what its channel plays."""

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


class SoundStopped(FightEvent, type="silence"):
    channel: str


class EffectSpawned(FightEvent, type="effect"):
    asset: str
    position: Vec


class Launched(FightEvent, type="launch"):
    asset: str
    bone: str
    position: Vec
    target: str


class AreaFlashed(FightEvent, type="area"):
    area: Area
    victims: tuple[str, ...]
    trail: bool = False  # a stretch of a collider's path


class Arced(FightEvent, type="arc"):
    """From the actor to the next victim of a chain."""

    target: str


class Teleported(FightEvent, type="teleport"):
    start: Vec
    end: Vec


class Aimed(FightEvent, type="reticle"):
    """A reticle on `target`; with none, the actor's reticles clear."""

    target: str


class Animated(FightEvent, type="animation"):
    animation: str


class LookChanged(FightEvent, type="look"):
    items: tuple[str, ...]


class Frozen(FightEvent, type="freeze"):
    """A hit-stop begins."""


class Resumed(FightEvent, type="resume"):
    """The hold of a hit-stop is over."""


class TimeScaled(FightEvent, type="timescale"):
    scale: float


def _plain(value: object) -> object:
    if isinstance(value, Area):
        return {name: _plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, float):
        return to_json(round(value, 6))
    return to_json(value) if isinstance(value, str) else value
