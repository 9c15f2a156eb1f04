"""One-off things that a batch asks for. Dropping them all still leaves a correct stage."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from webgal_py.diagnostics import Diagnostic
from webgal_py.motion.timeline import Timeline
from webgal_py.motion.transition import Transition
from webgal_py.script.values import Value
from webgal_py.story.state import Character, Dialogue, Intro, Origin, Stage, Track

if TYPE_CHECKING:
    from webgal_py.skills.segment import FightSegment


@dataclass(frozen=True, slots=True)
class Hold:
    """The batch takes this long. A click cuts it short, unless it is blocking."""

    duration: float
    continues: bool = False
    blocking: bool = False
    is_fight: bool = False  # A batch's segments play one after another, so such holds add up.


@dataclass(frozen=True, slots=True)
class Speak:
    dialogue: Dialogue
    origin: Origin
    already_shown: int = 0  # characters that an earlier line typed
    continues: bool = False
    lingers: bool = True  # whether the line lasts a moment past its last letter
    voice: Track | None = None
    talker: int | None = None  # the serial of the figure whose mouth moves
    is_talker_guessed: bool = False  # A voice moves the mouth of the image at the centre.


@dataclass(frozen=True, slots=True)
class Enter:
    """Play this once the figure's picture is there."""

    serial: int
    timeline: Timeline
    replaces: int | None = None  # an image of the same size cross-blends from this one instead


@dataclass(frozen=True, slots=True)
class Leave:
    serial: int
    timeline: Timeline
    is_fade: bool  # It then starts from the alpha that shows, which may not be the resting one.


@dataclass(frozen=True, slots=True)
class Animate:
    """Unless `parallel`, the figure's other animations end first. A held one outlives clicks."""

    serial: int
    timeline: Timeline
    parallel: bool = False
    held: bool = False


@dataclass(frozen=True, slots=True)
class Switch:
    """The figure's next picture cross-blends in, and it glides to a new position."""

    serial: int
    blend: float
    glide: float | None = None  # None where its position stays
    glides_from: str = ""  # a position, which only a figure that has not shown yet needs


@dataclass(frozen=True, slots=True)
class Reveal:
    """The figure's next picture, or its absence if it is leaving, takes the place of what shows."""

    serial: int
    transition: Transition
    origin: Origin


@dataclass(frozen=True, slots=True)
class SetGlobal:
    name: str
    value: Value


@dataclass(frozen=True, slots=True)
class Introduce:
    intro: Intro


@dataclass(frozen=True, slots=True)
class MusicChange:
    """The state's music fades in over this long; if there is none, the old one fades out."""

    fade: float


@dataclass(frozen=True, slots=True)
class PlayEffect:
    """Stop the sound effect that has no id, and play this one once."""

    track: Track | None


@dataclass(frozen=True, slots=True)
class Unlock:
    kind: Literal["cg", "bgm"]
    file: str
    name: str
    series: str
    order: float


@dataclass(frozen=True, slots=True)
class Achievement:
    name: str


StageCue = Enter | Leave | Animate | Switch | Reveal


@dataclass(frozen=True, slots=True)
class FightChanged:
    """A line has changed the fight. `FightPlayback` plays a batch's segments in order."""

    segment: "FightSegment"
    stage: Stage  # as the segment found it; the state has it as the segment left it
    # What it does to the stage, each with the real ms from its start at which that is due.
    outcome: tuple[tuple[float, StageCue], ...] = ()
    # Each time that it changes an onlooker: when, the figure's serial, and its look until then.
    looks: tuple[tuple[float, int, Character], ...] = ()


SoundCue = MusicChange | PlayEffect
ProfileCue = SetGlobal | Unlock
Cue = (
    Hold
    | Speak
    | Introduce
    | FightChanged
    | StageCue
    | SoundCue
    | ProfileCue
    | Achievement
    | Diagnostic
)
