"""Everything that is true of a story at one moment. Nothing here is ever changed in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webgal_py.motion.animation import Animation, Pose
from webgal_py.motion.easing import Ease
from webgal_py.motion.timeline import Timeline
from webgal_py.script.values import Value

BACKGROUND = "bg-main"
CAMERA = "stage-main"


class Origin(NamedTuple):
    """The scene line that something came from, for faults that show up later."""

    file: str = ""
    line: int = 0


class Character(NamedTuple):
    name: str
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """An entrance whose batch is not over yet, so that later lines may still alter it."""

    duration: float
    ease: Ease
    animation: Animation | None = None
    continues: bool = False
    placed: bool = False  # whether its line had -transform
    replaces: int | None = None  # the serial of an image that it may cross-blend from


@dataclass(frozen=True, slots=True)
class Figure:
    """What holds a target: an image, a character, or, for the camera, nothing but a pose."""

    serial: int  # the same for as long as it stays on stage
    file: str | None = None
    character: Character | None = None
    position: str = "center"
    z_index: float = 0.0
    arrival: int = 0  # of two with one zIndex, the later is in front
    blend_mode: str = "normal"
    pose: Pose = field(default_factory=Pose)
    held: tuple[Timeline, ...] = ()  # animations that outlive a click
    exit: str = ""
    exit_duration: float = 0.0
    entry: Entry | None = None
    origin: Origin = field(default=Origin(), compare=False)

    @property
    def is_new(self) -> bool:
        """Whether it entered in the batch under way. Arrivals are numbered when that ends."""
        return self.serial > 0 and not self.arrival


@dataclass(frozen=True, slots=True)
class Stage:
    targets: Mapping[str, Figure] = field(default_factory=lambda: {CAMERA: Figure(0)})
    last_serial: int = 0

    @property
    def figures(self) -> dict[str, Figure]:
        return {t: figure for t, figure in self.targets.items() if t not in (BACKGROUND, CAMERA)}

    def target_of(self, name: str) -> str | None:
        """Where the character of that name stands."""
        holders = (t for t, f in self.targets.items() if f.character and f.character.name == name)
        return next(holders, None)

    def resolve(self, name: str) -> str | None:
        """The target that `-target=name` means: a figure's id before a character's name."""
        return name if name in self.targets else self.target_of(name)

    def put(self, target: str, figure: Figure) -> "Stage":
        return Stage({**self.targets, target: figure}, max(self.last_serial, figure.serial))

    def without(self, target: str) -> "Stage":
        return replace(self, targets={t: f for t, f in self.targets.items() if t != target})


class Dialogue(NamedTuple):
    """The text box. Speaker and text keep their markup."""

    speaker: str = ""
    text: str = ""
    font_size: str = ""
    hidden: bool = False


class Option(NamedTuple):
    text: str
    target: str
    enabled: bool


class Choice(NamedTuple):
    options: tuple[Option, ...]
    origin: Origin


class Cursor(NamedTuple):
    scene: str  # relative to the game's folder
    position: int = 0  # of the next statement


class State(NamedTuple):
    cursor: Cursor
    stage: Stage = Stage()
    dialogue: Dialogue = Dialogue()
    choice: Choice | None = None
    callers: tuple[Cursor, ...] = ()
    variables: Mapping[str, Value] = {}
    random: int = 0  # the generator's whole state
    ended: bool = False
