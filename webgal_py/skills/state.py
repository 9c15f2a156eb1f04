"""A fight at one moment: immutable, hashable and equal by value.

Saves hold the names of these fields. A new one needs a default; a renamed one, a `SAVED_AS`.
Times count from this moment, so two routes that lead to the same situation give equal fights.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from webgal_py.script.values import Value
from webgal_py.skills.geometry import ONE, ZERO, Color, Vec

# Clocks count whole millionths of a millisecond, so that one long step equals many short ones.
UNIT = 1_000_000
SAVED_AS = {
    **{"args": "errand", "body": "bearing", "can_walk": "walks", "data": "notes"},
    **{"fingerprint": "mark", "pending_messages": "letters", "pending_move": "putOff"},
    **{"random_state": "dice", "removed_in": "lingers", "temporary": "passing"},
}

Role = Literal["skill", "bullet", "hit", "buff"]
Phase = Literal["born", "alive", "dying", "dead", "left"]
ClipKind = Literal["keyframes", "look", "built-in", "pulse"]
Carrier = Literal["", "actor", "bullet"]
NamedValues = tuple[tuple[str, Value], ...]


def units(amount: float) -> int:
    return round(amount * UNIT)


class LinearClock(NamedTuple):
    """A clock that needs no ticking: it showed `value` at step `since`, and gains `rate` a step."""

    value: int = 0
    rate: int = UNIT
    since: int = 0

    def at(self, step: int) -> int:
        return self.value + self.rate * (step - self.since)

    def at_rate(self, rate: int, step: int) -> "LinearClock":
        return LinearClock(self.at(step), rate, step)

    def rebased(self, step: int) -> "LinearClock":
        """For a fight in which `step` is step 0."""
        return LinearClock(self.at(step), self.rate)

    def steps_until(self, value: int, step: int) -> int | None:
        return -((self.at(step) - value) // self.rate) if self.rate > 0 else None


AT_ZERO = LinearClock()


@dataclass(frozen=True, slots=True)
class ClipState:
    name: str
    kind: ClipKind
    length: float
    loops: bool = False
    progress: LinearClock = AT_ZERO

    def progress_at(self, step: int) -> int:
        """One that has played through stops counting, so that fights at rest are equal."""
        progress, length = self.progress.at(step), units(self.length)
        if progress <= length:
            return progress
        return length + (progress % length if self.loops and length else 0)


@dataclass(frozen=True, slots=True)
class Crossfade:
    previous: ClipState  # stopped where the new one took over
    length: float
    clock: LinearClock = AT_ZERO

    def is_over(self, step: int) -> bool:
        return self.clock.at(step) >= units(self.length)


@dataclass(frozen=True, slots=True)
class TintState:
    path: str
    start: Color
    change: Color  # a second
    limit: float  # it changes for this long
    clock: LinearClock = AT_ZERO
    additive: bool = False
    temporary: bool = False  # it lies over the others, and goes with its trigger
    instance: int = 0  # whose trigger still drives it
    slot: int = 0

    def clock_at(self, step: int) -> int:
        return min(self.clock.at(step), units(self.limit))


@dataclass(frozen=True, slots=True)
class BodyState:
    """What a combatant and a bullet both have."""

    position: Vec = ZERO
    angles: Vec = ZERO
    clip: ClipState | None = None
    crossfade: Crossfade | None = None
    tints: tuple[TintState, ...] = ()


@dataclass(frozen=True, slots=True)
class Gauge:
    now: float = 0.0
    full: float = 0.0
    capped: bool = False  # otherwise `full` is the most that it has held


@dataclass(frozen=True, slots=True)
class ScriptPosition:
    """Where the script wants a figure: its position flag, and the x of its two transforms."""

    position: str
    base: float
    rest: float


@dataclass(frozen=True, slots=True)
class Combatant:
    name: str
    target: str  # on stage
    camp: str
    character: str = ""
    items: tuple[str, ...] = ()
    home: float = 0.0  # the x at which the script has put it
    body: BodyState = BodyState()
    facing: Literal[-1, 1] = 1  # the way that it first faced, along x
    has_faced: bool = False  # until then, it turns to the first enemy that comes
    radius: float = 1.0
    hp: Gauge = Gauge()
    mp: Gauge = Gauge()
    shield: float = 0.0
    states: tuple[str, ...] = ()
    parameters: NamedValues = ()
    phase: Phase = "alive"
    death_skill: int | None = None
    removed_in: int = 0  # while dying, the ms until it is removed
    cooldowns: tuple[tuple[int, int], ...] = ()  # skill, and ms left
    can_walk: bool = True  # whether its move agent is on
    pending_move: ScriptPosition | None = None  # a script's move that waits for that

    @property
    def is_present(self) -> bool:
        return self.phase not in ("dead", "left")


@dataclass(frozen=True, slots=True)
class PendingHit:
    """A hit that is still to be sent."""

    row: int
    program: str
    buff: int = 0


@dataclass(frozen=True, slots=True)
class Launch:
    asset: str
    shooter: str
    bone: str
    start: Vec
    speed: float = 0.0
    angles: Vec = ZERO
    scale: float = 1.0


@dataclass(frozen=True, slots=True)
class InstanceArguments:
    """What an instance is given when it is created."""

    serial: int
    role: Role
    row: int
    program: str  # its path inside the row's skill
    fingerprint: str  # that program's
    owner: str
    sender: str
    camp: str  # the sender's, which may be gone by now
    target_type: int = 0
    damage: float = 0.0
    add_hp: float = 0.0
    add_mp: float = 0.0
    add_shield: float = 0.0
    interrupts: bool = False
    resources: tuple[tuple[str, str], ...] = ()
    buff: int = 0  # that a hit passes on
    cargo: PendingHit | None = None  # of a bullet
    launch: Launch | None = None
    depth: int = 0
    of_buff: bool = False  # whether it is a buff or comes from one
    label: str = ""
    icon: str = ""


@dataclass(frozen=True, slots=True)
class RunningTrigger:
    """A trigger that has started and not finished."""

    slot: int
    steps: int = 0
    memory: tuple[tuple[str, float], ...] = ()
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SectionProgress:
    """How far a section or a message handler has come."""

    began: int = 0  # on its instance's clock
    started: int = 0  # how many of its triggers have
    running: tuple[RunningTrigger, ...] = ()


@dataclass(frozen=True, slots=True)
class InstanceData:
    """What an instance's triggers leave for its later ones."""

    stored: Vec | None = None
    picks: tuple[str, ...] = ()
    chosen: PendingHit | None = None
    has_paid: bool = False
    has_hit: bool = False
    has_animated: bool = False
    channels: tuple[tuple[str, float], ...] = ()  # name, and the age in steps at which it closes
    effect_speed: float = 1.0
    move_speed: float = 1.0
    aim: str = ""  # the bone that its bullet flies to


@dataclass(frozen=True, slots=True)
class LiveInstance:
    args: InstanceArguments
    target: str = ""
    variables: NamedValues = ()
    clock: LinearClock = AT_ZERO
    steps: int = 0
    duration: float = 0.0  # a buff's, with all that was stacked
    due: int | None = 0  # steps until it next has anything to do
    section: int = -1  # -1 before its first tick
    length: float = 0.0
    progress: SectionProgress | None = None  # None once its sections are over
    handlers: tuple[tuple[str, SectionProgress], ...] = ()
    queue: tuple[str, ...] = ()
    data: InstanceData = InstanceData()
    bullet: BodyState | None = None
    flown: float = 0.0  # the share of its flight


@dataclass(frozen=True, slots=True)
class Effect:
    key: int
    asset: str
    position: Vec  # where it appeared
    life: float  # 0 lasts as long as its instance
    age: LinearClock = AT_ZERO
    actor: str = ""
    bone: str = ""
    offset: Vec = ZERO  # from the bone, in the frame of what it is on
    follows: Carrier = ""
    angles: Vec = ZERO
    scale: Vec = ONE
    instance: int = 0  # 0 once that has ended


@dataclass(frozen=True, slots=True)
class Binding:
    message: str
    scene: str
    label: str


@dataclass(frozen=True, slots=True)
class PendingMessage:
    """A bound message on its way to the story."""

    message: str
    sender: str
    arguments: tuple[Value, ...] = ()
    held_by: int = 0  # the skill whose end it waits for


@dataclass(frozen=True, slots=True)
class Fight:
    combatants: tuple[Combatant, ...] = ()
    instances: tuple[LiveInstance, ...] = ()  # oldest first
    effects: tuple[Effect, ...] = ()
    bindings: tuple[Binding, ...] = ()
    pending_messages: tuple[PendingMessage, ...] = ()
    random_state: int = 0
    time: int = field(default=0, compare=False)  # it only labels events

    @property
    def is_on(self) -> bool:
        return any(combatant.is_present for combatant in self.combatants)

    def combatant(self, name: str) -> Combatant | None:
        """By the name that it was enrolled under, else by its target or its character."""
        for each in self.combatants:
            if each.name == name:
                return each
        alike = [each for each in self.combatants if name and name in (each.target, each.character)]
        return max(reversed(alike), key=lambda each: each.is_present, default=None)
