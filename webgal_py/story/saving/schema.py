"""Version 1 of the save format. It must open for ever; docs/saves.md describes it.

A batch gives only what differs from the one before it, and a figure or the dialogue likewise: a
field that is left out is unchanged. Unknown fields are passed over. So a later release may add
a field, if it is optional, but may never rename or drop one, or narrow what one accepts.
"""

from collections.abc import Collection
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from webgal_py.motion.blend_modes import BLEND_MODES
from webgal_py.motion.easing import STORED_EASES
from webgal_py.project import limits
from webgal_py.project.json_text import first_problem, show_path
from webgal_py.script.declarations import MODEL_ARGUMENTS, POSITIONS
from webgal_py.script.values import Value
from webgal_py.story.commands.particles import EFFECTS
from webgal_py.story.saving.constants import FIELDS, HALTS, SPRITES
from webgal_py.story.saving.document import Json, damaged

T = TypeVar("T")
R = TypeVar("R", bound="Record")

_YEAR_3000 = 32_503_680_000  # Windows cannot print a later date.


def _one_of(names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError("is no known name")
        return name

    return AfterValidator(check)


def _fits_a_line(text: str) -> str:
    """pydantic's own bound refuses lone surrogates. A shield adds two characters."""
    if len(text) > limits.TEXT_LENGTH + 2:
        raise ValueError("is too long")
    return text


class Record(BaseModel):
    model_config = ConfigDict(strict=True, alias_generator=to_camel, defer_build=True)


class OddNumber(Record):
    """One that JSON cannot spell."""

    number: Literal["NaN", "Infinity", "-Infinity"]


StoredValue = bool | float | str | OddNumber
Count = Annotated[int, Field(ge=0, le=2**53)]
Number = Annotated[float, Field(ge=-limits.SAVE_MAGNITUDE, le=limits.SAVE_MAGNITUDE)]
Amount = Annotated[float, Field(ge=0, le=limits.MAGNITUDE)]
Moment = Annotated[float, Field(ge=0, le=limits.SAVE_MAGNITUDE)]
FieldName = Annotated[str, _one_of(FIELDS)]


class Patch(Record, Generic[T]):
    """Changes to an ordered mapping. Removals come first; new keys go last."""

    remove: list[str] = []
    set: dict[str, T] = {}


class Origin(Record):
    scene: str
    line: Count


class Place(Record):
    scene: str  # relative to the game's folder
    passed: Count  # how many of its statements lie before the next one to run


class Asset(Record):
    file: str
    origin: Origin


class Track(Asset):
    volume: Annotated[float, Field(ge=0, le=100)]


class Key(Record):
    time: Moment
    value: Number
    ease: Annotated[str, _one_of(STORED_EASES)]


class Timeline(Record):
    duration: Moment
    tracks: dict[FieldName, Annotated[list[Key], Field(min_length=1)]]


class Character(Record):
    name: str
    items: Annotated[list[str], Field(max_length=4 * limits.LAYERS)]


class Model(Record):
    kind: Literal["Live2D", "Spine"]
    arguments: dict[Annotated[str, _one_of(MODEL_ARGUMENTS)], str]


class Figure(Record):
    serial: Count = 0
    file: str | None = None
    character: Character | None = None
    model: Model | None = None
    sprites: dict[Annotated[str, _one_of(SPRITES)], str] = {}
    position: Annotated[str, _one_of(POSITIONS)] = "center"
    z_index: Amount = 0.0
    arrival: Count = 0
    blend_mode: Annotated[str, _one_of(BLEND_MODES)] = "normal"
    base_transform: dict[FieldName, Number] = {}  # the fields that are not at their defaults
    transform: dict[FieldName, Number] = {}
    held: list[Timeline] = []
    exit: str = ""
    exit_duration: Amount = 0.0
    origin: Origin = Origin.model_construct(scene="", line=0)


class Dialogue(Record):
    speaker: str = ""
    text: Annotated[str, AfterValidator(_fits_a_line)] = ""
    font_size: str = ""
    hidden: bool = False
    avatar: Asset | None = None
    film: bool = False


class Intro(Record):
    kind: Literal["intro"]
    lines: Annotated[list[str], Field(min_length=1)]
    font_size: str
    font_color: str
    background_color: str
    background: Asset | None
    animation: str
    delay: Amount
    holds: bool
    shown: Annotated[int, Field(ge=1)] | None
    origin: Origin


class Video(Asset):
    kind: Literal["video"]
    skippable: bool


class Option(Record):
    text: str
    target: str
    enabled: bool


class Choice(Record):
    options: list[Option]
    origin: Origin


class Question(Record):
    variable: str
    title: str
    button: str
    default: str
    rule: str
    rule_flags: str
    refusal: str
    refusal_button: str
    origin: Origin


class Caller(Record):
    place: Place
    locals: dict[str, StoredValue]
    result: str


class Say(Record):
    kind: Literal["say"]
    origin: Origin
    dialogue: Dialogue | None = None  # where it differs from its batch's
    already_shown: Count = 0
    continues: bool = False
    lingers: bool = True
    voice: Track | None = None
    talker: Count | None = None


class Batch(Record):
    halt: Annotated[str, _one_of(HALTS)]
    place: Place
    figures: Patch[Figure] | None = None
    particles: dict[Annotated[str, _one_of(EFFECTS)], Count] | None = None
    last_serial: Count | None = None
    music: Track | None = None
    loops: Patch[Track] | None = None
    dialogue: Dialogue | None = None
    cover: Annotated[Intro | Video, Field(discriminator="kind")] | None = None
    choice: Choice | None = None
    question: Question | None = None
    asked_by: str = ""  # the fingerprint of the open choice's or question's statement
    styles: Patch[str] | None = None
    callers: Annotated[list[Caller], Field(max_length=limits.CALL_DEPTH)] | None = None
    variables: Patch[StoredValue] | None = None
    locals: Patch[StoredValue] | None = None
    random: Annotated[str, Field(pattern=r"^-?0x[0-9a-f]+$")] | None = None
    ended: bool | None = None
    fight: Json | None = None  # whole, whenever it has changed; fights.py checks it
    spoken: list[Annotated[Say | Intro, Field(discriminator="kind")]] | None = None


_LANDMARK = r"^[0-9]{1,9} [A-Za-z]{1,40} [0-9a-f]{10}( [0-9]{1,9}/[0-9]{1,9})?$"


class Passage(Record):
    first: Count  # the index of its first statement
    statements: list[Annotated[str, Field(pattern=_LANDMARK)]]


class Outline(Record):
    length: Count
    passages: list[Passage]


class SaveFile(Record):
    game: str  # Game_key, or empty
    title: str
    time: Annotated[float, Field(ge=0, le=_YEAR_3000)]  # seconds since 1970, UTC
    speaker: Annotated[str, AfterValidator(_fits_a_line)]
    text: Annotated[str, AfterValidator(_fits_a_line)]
    globals: dict[str, StoredValue]
    batches: Annotated[list[Batch], Field(min_length=1, max_length=limits.SAVE_BATCHES)]
    scenes: dict[str, Outline]
    thumbnail: str | None = None  # a JPEG, in base64


def checked(shape: type[R], document: Json, file: str) -> R:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        path, message = first_problem(error)
        raise damaged(file, f"{show_path(path)[:120]} {message[:120]}") from None


def value_of(stored: StoredValue) -> Value:
    return float(stored.number) if isinstance(stored, OddNumber) else stored
