"""Everything that is true of a story at one moment. Nothing here is ever changed in place."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from webgal_py.motion.animation import Animation, Pose
from webgal_py.motion.easing import Ease
from webgal_py.motion.timeline import Timeline
from webgal_py.script.rich_text import Span, parse_rich_text
from webgal_py.script.values import Value

if TYPE_CHECKING:
    from webgal_py.skills.state import Fight

T = TypeVar("T")

BACKGROUND = "bg-main"
CAMERA = "stage-main"
FITS = ("contain", "none")


class Origin(NamedTuple):
    """The scene line that something came from, for faults that show up later."""

    file: str = ""
    line: int = 0


class FilledVariable(NamedTuple):
    name: str
    value: Value


class TextSource(NamedTuple):
    """The line that a text came from, and what its {variables} were: enough to translate it."""

    origin: Origin
    values: tuple[FilledVariable, ...] = ()


class Phrase(NamedTuple):
    """Text for the player, from `Line.phrase`. In a `StateField`, the screen gets it translated."""

    text: str  # with its markup
    source: TextSource
    part: str = ""  # an argument's name; empty for the content


class Character(NamedTuple):
    name: str
    items: tuple[str, ...]
    flipped: bool = False


class FaceSprites(NamedTuple):
    """Whole images in figure/ that stand in for a plain figure's own. Any may be empty."""

    mouth_open: str = ""
    mouth_half_open: str = ""
    mouth_close: str = ""
    eyes_open: str = ""
    eyes_close: str = ""


class ImageFile(NamedTuple):
    file: str  # a still, an animated image or a video
    sprites: FaceSprites = FaceSprites()


class Model(NamedTuple):
    file: str  # its description
    kind: str  # "Live2D" or "Spine"
    arguments: Mapping[str, str]
    bounds: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # those that it entered with


# The kinds of figure. Each has a renderer in stage/figures/kinds/.
Source = ImageFile | Character | Model


@dataclass(frozen=True, slots=True)
class Entry:
    """An entrance whose batch is not over yet, so that later lines may still alter it."""

    duration: float
    ease: Ease
    animation: Animation | None = None
    continues: bool = False
    placed: bool = False  # whether its line had -transform
    replaces: int | None = None  # the serial of an image that it may cross-blend from
    fades: bool = True  # False where a transition brings it in


@dataclass(frozen=True, slots=True)
class Figure:
    """What holds a target, and where it stands."""

    serial: int  # the same for as long as it stays on stage
    source: Source | None = None  # The camera has only a pose.
    position: str = "center"
    z_index: float = 0.0
    arrival: int = 0  # of two with one zIndex, the later is in front
    blend_mode: str = "normal"
    pose: Pose = field(default_factory=Pose)
    held: tuple[Timeline, ...] = ()  # animations that outlive a click
    loops: tuple[Timeline, ...] = ()  # They repeat over its pose, and share no field.
    fit: str = "contain"  # one of FITS
    framing: str = ""  # the one that placed it, until something else does
    framing_shift: float = 0.0  # how far that moved it sideways, to keep it on the stage
    exit: str = ""
    exit_duration: float = 0.0
    entry: Entry | None = None
    origin: Origin = field(default=Origin(), compare=False)

    @property
    def character(self) -> Character | None:
        """Its source, for code that deals with characters alone."""
        return self.source if isinstance(self.source, Character) else None

    @property
    def is_new(self) -> bool:
        """Whether it entered in the batch under way. Arrivals are numbered when that ends."""
        return self.serial > 0 and not self.arrival


@dataclass(frozen=True, slots=True)
class Stage:
    targets: Mapping[str, Figure] = field(default_factory=lambda: {CAMERA: Figure(0)})
    particles: Mapping[str, int] = field(default_factory=dict)  # a new serial restarts the effect
    last_serial: int = 0
    # By name, characters who lost their place to another in the batch under way.
    displaced: Mapping[str, Figure] = field(default_factory=dict)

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
        last_serial = max(self.last_serial, figure.serial)
        return replace(self, targets={**self.targets, target: figure}, last_serial=last_serial)

    def without(self, target: str) -> "Stage":
        return replace(self, targets={t: f for t, f in self.targets.items() if t != target})


class Asset(NamedTuple):
    file: str  # as the script names it, inside its command's folder
    origin: Origin


class Track(NamedTuple):
    file: str  # in bgm/ for music, else in vocal/
    volume: float  # 0 to 100
    origin: Origin


class Sound(NamedTuple):
    music: Track | None = None
    loops: Mapping[str, Track] = {}  # by id


class Dialogue(NamedTuple):
    """The text box. Speaker and text keep their markup."""

    speaker: str = ""
    text: str = ""
    font_size: str = ""
    hidden: bool = False
    avatar: Asset | None = None  # in figure/
    film: bool = False
    sources: tuple[TextSource, ...] = ()  # of the text: one for each -concat piece
    speaker_source: TextSource | None = None  # only where its line fills in a variable
    translated_speaker: str = ""  # Figures still know their lines by `speaker`.

    @property
    def shown_speaker(self) -> str:
        return self.translated_speaker or self.speaker

    def showing(self, text: str) -> "Dialogue":
        """With text that no line has written, and no speaker."""
        return self._replace(speaker="", text=text, sources=(), speaker_source=None)


class Region(NamedTuple):
    """A rectangle of the stage."""

    x: float
    y: float
    width: float
    height: float


class Option(NamedTuple):
    text: str
    target: str
    enabled: bool
    # With one of these it is picked on the stage, and has no button.
    region: Region | None = None
    figure: str = ""  # a target
    number: int = 0  # from 1, among the written options
    markup: str = ""  # the text with a second language under it; only for showing

    @property
    def label(self) -> str | tuple[Span, ...]:
        return parse_rich_text(self.markup) if self.markup else self.text


class Choice(NamedTuple):
    options: tuple[Option, ...]
    origin: Origin
    timeout: float = 0.0  # 0 waits for ever
    default: int = 0  # the index of the option that is picked when the time is up
    values: tuple[FilledVariable, ...] = ()  # as in a TextSource


class Question(NamedTuple):
    """A `getUserInput` that waits for its answer. Its texts are plain."""

    variable: str
    title: str
    button: str
    default: str
    rule: str
    rule_flags: str
    refusal: str  # "$0" stands for the answer; empty refuses silently
    refusal_button: str
    origin: Origin
    values: tuple[FilledVariable, ...] = ()  # as in a TextSource


class Intro(NamedTuple):
    lines: tuple[str, ...]  # plain text
    font_size: str
    font_color: str  # CSS
    background_color: str
    background: Asset | None  # in background/
    animation: str
    delay: float  # between lines
    holds: bool  # it waits for a click at its end
    shown: int | None  # with -userForward, how many lines show; each takes a stop
    origin: Origin
    values: tuple[FilledVariable, ...] = ()  # as in a TextSource
    markup: tuple[str, ...] = ()  # of each line, where any has a style or ruby


class Video(NamedTuple):
    file: str  # in video/
    skippable: bool
    origin: Origin


class Cursor(NamedTuple):
    scene: str  # relative to the game's folder
    position: int = 0  # of the next statement


class Caller(NamedTuple):
    cursor: Cursor
    locals: Mapping[str, Value]
    result: str  # the variable that takes the returned value, if any


class State(NamedTuple):
    cursor: Cursor
    stage: Stage = Stage()
    sound: Sound = Sound()
    dialogue: Dialogue = Dialogue()
    cover: Intro | Video | None = None  # hides all else until the next batch
    choice: Choice | None = None
    question: Question | None = None
    callers: tuple[Caller, ...] = ()
    variables: Mapping[str, Value] = {}
    locals: Mapping[str, Value] = {}
    random: int = 0  # the generator's whole state
    ended: bool = False
    fight: "Fight | None" = None
    extras: Mapping[str, Any] = {}  # the value of each `StateField` that is not at its default

    @property
    def is_waiting(self) -> bool:
        """Whether no statement can run now."""
        return self.ended or self.choice is not None or self.question is not None


class StateField(Generic[T]):
    """State that one command owns, declared beside its reducer. It is saved by its type, `kind`."""

    def __init__(
        self, name: str, kind: object, default: T, summary: Callable[[T], object] = copy
    ) -> None:
        """`summary` gives the value as a transcript ends with it."""
        self.name, self.kind, self.default, self.summary = name, kind, default, summary
        STATE_FIELDS[name] = self

    def of(self, state: State) -> T:
        value: T = state.extras.get(self.name, self.default)
        return value

    def set(self, state: State, value: T) -> State:
        return state._replace(extras=extras_of(**{**state.extras, self.name: value}))


STATE_FIELDS: dict[str, StateField[Any]] = {}


def extras_of(**values: object) -> dict[str, object]:
    return {
        name: values[name] for name in sorted(values) if values[name] != STATE_FIELDS[name].default
    }
