"""Every command, declared once. The parser, the reducer and the manual's test all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from webgal_py.script.values import Value


class Flow(Enum):
    """What play does after a statement."""

    NEXT = auto()  # goes straight on, as if it had -next
    CLICK = auto()  # waits for the player, unless it has -next
    TIMED = auto()  # goes on by itself when it is over
    INPUT = auto()  # waits for an answer; -next means nothing
    JUMP = auto()  # goes straight on, somewhere else
    END = auto()


@dataclass(frozen=True, slots=True)
class Argument:
    kind: type[Value]
    default: Value | None = None


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    flow: Flow
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    folder: str | None = None  # where the file that its content names is kept


FLAG = Argument(bool, False)
TEXT = Argument(str)
NUMBER = Argument(float)


def _ms(default: int) -> Argument:
    return Argument(float, float(default))


def _all(kind: Argument, names: str) -> dict[str, Argument]:
    return dict.fromkeys(names.split(), kind)


# Where a line has several, the first of these wins.
POSITIONS = ("center", "left", "right", "left13", "right13", "left14", "right14")

_COMMON = {"next": FLAG, "continue": FLAG, "when": TEXT}
_POSITION_FLAGS = dict.fromkeys(POSITIONS, FLAG)
_TRANSITIONS = _all(TEXT, "enter exit") | {"ignoreDefault": FLAG}
_ENTERING = _TRANSITIONS | _all(TEXT, "transform ease") | {"enterDuration": NUMBER}
_PLACEMENT = (
    _ENTERING
    | _POSITION_FLAGS
    | _all(TEXT, "id blendMode")
    | _all(FLAG, "clear none")
    | {"duration": _ms(300), "exitDuration": _ms(450), "zIndex": Argument(float, 0.0)}
)
SPRITES = ("mouthOpen", "mouthHalfOpen", "mouthClose", "eyesOpen", "eyesClose")
FACE_SPRITES = dict.fromkeys((*SPRITES, "animationFlag"), TEXT)
MODEL_ARGUMENTS = _all(TEXT, "motion expression skin bounds blink focus")
_ANIMATING = _all(TEXT, "target transformFrom") | _all(
    FLAG, "writeDefault keep parallel ignoreDefault"
)
_VOLUME = {"volume": Argument(float, 100.0)}
_SERIES = {"series": Argument(str, "default")}
_ORDER = {"order": Argument(float, 0.0)}

_DECLARED = (
    Command(
        "say",
        Flow.CLICK,
        _all(TEXT, "speaker vocal fontSize figureId wear")
        | _all(FLAG, "clear notend concat")
        | _POSITION_FLAGS
        | _VOLUME,
    ),
    Command("character", Flow.CLICK, _PLACEMENT | _all(TEXT, "preset components transformFrom")),
    Command("changeFigure", Flow.CLICK, _PLACEMENT | FACE_SPRITES | MODEL_ARGUMENTS, "figure"),
    Command(
        "changeFigureDiff", Flow.CLICK, _POSITION_FLAGS | FACE_SPRITES | {"id": TEXT}, "figure"
    ),
    Command(
        "changeBg",
        Flow.CLICK,
        _ENTERING
        | {"duration": _ms(1500), "exitDuration": _ms(1500), "unlockname": TEXT}
        | _SERIES
        | _ORDER,
        "background",
    ),
    Command("miniAvatar", Flow.NEXT, folder="figure"),
    Command("setTransform", Flow.CLICK, _ANIMATING | {"duration": _ms(500), "ease": TEXT}),
    Command("setAnimation", Flow.CLICK, _ANIMATING),
    Command("setTempAnimation", Flow.CLICK, _ANIMATING | _all(FLAG, "relative inherit")),
    Command("setComplexAnimation", Flow.CLICK, {"target": TEXT, "duration": _ms(0)}),
    Command("setTransition", Flow.NEXT, _TRANSITIONS | {"target": TEXT}),
    Command("pixiPerform", Flow.NEXT),
    Command("pixiInit", Flow.NEXT),
    Command("bgm", Flow.NEXT, _VOLUME | _SERIES | {"enter": _ms(0), "unlockname": TEXT}, "bgm"),
    Command("playEffect", Flow.NEXT, _VOLUME | {"id": TEXT}, "vocal"),
    Command("playVideo", Flow.TIMED, {"skipOff": FLAG}, "video"),
    Command("wait", Flow.TIMED, {"nobreak": FLAG}),
    Command(
        "intro",
        Flow.TIMED,
        {
            "fontSize": Argument(str, "medium"),
            "fontColor": Argument(str, "white"),
            "backgroundColor": Argument(str, "black"),
            "backgroundImage": TEXT,
            "animation": Argument(str, "fadeIn"),
            "delayTime": _ms(1500),
        }
        | _all(FLAG, "hold userForward"),
    ),
    Command("choose", Flow.INPUT, {"defaultChoose": NUMBER}),
    Command(
        "getUserInput",
        Flow.INPUT,
        {"title": Argument(str, "Please Input")}
        | _all(Argument(str, "OK"), "buttonText ruleButtonText")
        | _all(TEXT, "defaultValue rule ruleFlag ruleText"),
    ),
    Command("setVar", Flow.NEXT, _all(FLAG, "global local")),
    Command("showVars", Flow.CLICK),
    Command("label", Flow.NEXT),
    Command("jumpLabel", Flow.JUMP),
    Command("changeScene", Flow.JUMP, folder="scene"),
    Command("callScene", Flow.JUMP, {"writeReturnTo": TEXT}, "scene"),
    Command("return", Flow.JUMP),
    Command("end", Flow.END),
    Command("setTextbox", Flow.CLICK),
    Command("filmMode", Flow.NEXT),
    Command("unlockCg", Flow.NEXT, {"name": TEXT} | _SERIES | _ORDER, "background"),
    Command("unlockBgm", Flow.NEXT, {"name": TEXT} | _SERIES, "bgm"),
    Command("applyStyle", Flow.NEXT),
    Command("callSteam", Flow.NEXT, {"achievementId": TEXT}),
    Command("setFilter", Flow.CLICK),
    Command(
        "combatant",
        Flow.NEXT,
        {"hp": Argument(float, 100.0), "mp": Argument(float, 0.0), "radius": Argument(float, 1.0)}
        | _all(NUMBER, "maxHp maxMp born dead")
        | {"camp": TEXT, "clear": FLAG},
    ),
    Command("castSkill", Flow.TIMED, _all(TEXT, "caster target")),
    Command("onSkillMessage", Flow.NEXT, {"label": TEXT}),
    Command("skillMessage", Flow.NEXT, {"target": TEXT}),
)

COMMANDS: Mapping[str, Command] = {
    command.name: Command(
        command.name, command.flow, {**_COMMON, **command.arguments}, command.folder
    )
    for command in _DECLARED
}

ARGUMENT_NAMES = frozenset(key for command in COMMANDS.values() for key in command.arguments)

# Commands of old WebGAL versions, which today's would speak aloud, and what took their place.
RETIRED: Mapping[str, str] = {
    "setBgAni": "setAnimation with -target=bg-main",
    "setFigAni": "setAnimation",
    "setBgFilter": "setTransform with -target=bg-main",
    "setFigFilter": "setTransform",
    "setBgTransform": "setTransform with -target=bg-main",
    "setFigTransform": "setTransform",
}
