"""The decorator that declares a command on its reducer, and the arguments that several share."""

from collections.abc import Callable, Iterable

from webgal_py.motion import transition
from webgal_py.motion.blend_modes import BLEND_MODES
from webgal_py.motion.easing import EASES
from webgal_py.script.declarations import (
    ARGUMENT_NAMES,
    COMMANDS,
    FLAG,
    POSITIONS,
    Argument,
    Declaration,
    Meaning,
)
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step
from webgal_py.story.transitions import SOFTNESS
from webgal_py.story.translation import labels

Reducer = Callable[[State, Line], Step]
REDUCERS: dict[str, Reducer] = {}


class Command(Declaration):
    def __call__(self, reducer: Reducer) -> Reducer:
        COMMANDS[self.name], REDUCERS[self.name] = self, reducer
        ARGUMENT_NAMES.update(self.arguments)
        return reducer


def flags(*names: str) -> dict[str, Argument]:
    return dict.fromkeys(names, FLAG)


def texts(*names: str, meaning: Meaning = Meaning.OTHER) -> dict[str, Argument]:
    return dict.fromkeys(names, Argument(str, meaning=meaning))


def one_of(name: str, words: Iterable[str], default: str | None = None) -> dict[str, Argument]:
    return {name: Argument(str, default, words=tuple(words))}


def file_in(folder: str, name: str) -> dict[str, Argument]:
    return {name: Argument(str, folder=folder)}


def shared_text(name: str, label: str) -> dict[str, Argument]:
    return {name: Argument(str, meaning=Meaning.TEXT, shared_as=label)}


def defaults(meaning: Meaning = Meaning.OTHER, /, **values: str | float) -> dict[str, Argument]:
    return {name: Argument(type(value), value, meaning) for name, value in values.items()}


def numbers(*names: str, meaning: Meaning = Meaning.OTHER) -> dict[str, Argument]:
    return dict.fromkeys(names, Argument(float, meaning=meaning))


EASE = one_of("ease", EASES)
TRANSFORM_FROM = one_of("transformFrom", ("default", "current"))
FONT_SIZES = ("small", "medium", "large", "default")
TRANSITIONS = texts("enter", "exit", meaning=Meaning.ANIMATION) | flags("ignoreDefault")
ENTERING = TRANSITIONS | texts("transform", meaning=Meaning.TRANSFORM) | EASE
ENTERING |= numbers("enterDuration") | defaults(softness=SOFTNESS)
ENTERING |= {"transition": Argument(str, folder=transition.FOLDER, words=transition.BUILT_IN)}
PLACEMENT = ENTERING | flags(*POSITIONS, "clear", "none") | texts("id")
PLACEMENT |= one_of("blendMode", BLEND_MODES)
PLACEMENT |= defaults(duration=300.0, exitDuration=450.0, zIndex=0.0)
UNLOCKING = shared_text("unlockname", labels.GALLERY) | defaults(series="default")
