"""What the parser and the tools know of a command. story/commands/ declares each one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal

from webgal_py.script.values import Value


class Flow(Enum):
    """What play does after a statement."""

    NEXT = auto()  # goes straight on, as if it had -next
    CLICK = auto()  # waits for the player, unless it has -next
    TIMED = auto()  # goes on by itself when it is over
    INPUT = auto()  # waits for an answer; -next means nothing
    JUMP = auto()  # goes straight on, somewhere else
    CALL = auto()  # jumps, and comes back; its arguments, whatever their names, become locals
    RETURN = auto()
    END = auto()


class Meaning(StrEnum):
    """What a line's content, or one of its arguments, stands for."""

    OTHER = auto()
    TEXT = auto()  # that the player reads
    DIALOGUE = auto()  # text with markup
    OPTIONS = auto()  # of a choice
    ASSIGNMENT = auto()  # name=value
    VARIABLE = auto()  # that it sets
    LABEL = auto()  # that it marks
    MESSAGE_LABEL = auto()  # that a skill's message will lead to
    TARGET = auto()  # on stage
    CHARACTER = auto()
    ANIMATION = auto()  # by name
    TRANSFORM = auto()  # as JSON, or a list of them
    STYLE_SWAPS = auto()
    NEW_COMBATANT = auto()
    COMBATANT = auto()
    SKILL = auto()


@dataclass(frozen=True, slots=True)
class Argument:
    kind: type[Value]
    default: Value | None = None
    meaning: Meaning = Meaning.OTHER
    is_required: bool = False
    # A text that is a name is translated once for the whole game, under this label.
    shared_as: str = ""
    folder: str | None = None  # where the file that it names is kept
    words: tuple[str, ...] = ()  # An editor offers them. With no `folder`, `check` allows no other.


FLAG = Argument(bool, False)
TEXT = Argument(str)


@dataclass
class Declaration:
    name: str
    flow: Flow
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    content: Meaning = Meaning.OTHER
    folder: str | None = None  # where the file that its content names is kept
    places: Literal["figure", "background"] | None = None
    must_be_seen: bool = False  # It waits for the end of an intro or a video that would hide it.
    fights: bool = False  # It may change a fight.
    is_cheap: bool = False  # The guard against endless loops lets it repeat more often.
    words: tuple[str, ...] = ()  # that an editor offers for its content

    def __post_init__(self) -> None:
        self.arguments = {"next": FLAG, "continue": FLAG, "when": TEXT, **self.arguments}
        self.branches = self.flow is Flow.JUMP or self.content is Meaning.OPTIONS
        self.jumps = self.branches or self.flow in (Flow.CALL, Flow.RETURN, Flow.END)
        self.assigns = self.content in (Meaning.ASSIGNMENT, Meaning.VARIABLE)
        self.shows_text = self.content in (Meaning.TEXT, Meaning.DIALOGUE, Meaning.OPTIONS)
        self.keys_by_meaning: dict[Meaning, list[str]] = {}
        for key, argument in self.arguments.items():
            self.keys_by_meaning.setdefault(argument.meaning, []).append(key)
        self.targets = Meaning.TARGET in self.keys_by_meaning


# Importing `webgal_py.story` fills these.
COMMANDS: dict[str, Declaration] = {}
ARGUMENT_NAMES: set[str] = set()


# Where a line has several, the first of these wins.
POSITIONS = ("center", "left", "right", "left13", "right13", "left14", "right14")
SPRITES = ("mouthOpen", "mouthHalfOpen", "mouthClose", "eyesOpen", "eyesClose")
FACE_SPRITES = dict.fromkeys(SPRITES, Argument(str, folder="figure")) | {"animationFlag": TEXT}
MODEL_ARGUMENTS = dict.fromkeys(("motion", "expression", "skin", "bounds", "blink", "focus"), TEXT)

# Commands of old WebGAL versions, which today's would speak aloud, and what took their place.
RETIRED: Mapping[str, str] = {
    "setBgAni": "setAnimation with -target=bg-main",
    "setFigAni": "setAnimation",
    "setBgFilter": "setTransform with -target=bg-main",
    "setFigFilter": "setTransform",
    "setBgTransform": "setTransform with -target=bg-main",
    "setFigTransform": "setTransform",
}
