"""The calls that several triggers take in their blocks."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from webgal_py.script.values import Value, to_text
from webgal_py.skills.geometry import ONE, ZERO, Vec
from webgal_py.skills.language.signature import ValueArg


class Placement(NamedTuple):
    offset: Vec = ZERO
    angles: Vec = ZERO
    scale: Vec = ONE


class Keyframe(NamedTuple):
    time: float
    value: float
    slope_in: float = 0.0
    slope_out: float = 0.0


class Variable(NamedTuple):
    name: str
    value: Value


def whole_variable(name: str, value: float) -> Variable:
    return Variable(name, float(int(value)))


def number_variable(name: str, value: float) -> Variable:
    return Variable(name, value)


def text_variable(name: str, value: ValueArg) -> Variable:
    return Variable(name, to_text(value))


BlockCalls = Mapping[str, Callable[..., object]]
PLACEMENT: BlockCalls = {"transform": Placement}
KEYFRAMES: BlockCalls = {"keyframe": Keyframe}
VARIABLES: BlockCalls = {
    **dict.fromkeys(("int", "long"), whole_variable),
    **dict.fromkeys(("float", "double"), number_variable),
    "string": text_variable,
}


def on_curve(keyframes: Sequence[Keyframe], time: float) -> float:
    """A Hermite curve, level beyond its ends."""
    keys = sorted(keyframes, key=lambda key: key.time)
    if time <= keys[0].time:
        return keys[0].value
    for before, after in pairwise(keys):
        if time < after.time:
            span = after.time - before.time
            p = (time - before.time) / span
            slopes = before.slope_out * p * (1 - p) * (1 - p) - after.slope_in * p * p * (1 - p)
            return before.value + (after.value - before.value) * p * p * (3 - 2 * p) + slopes * span
    return keys[-1].value


def share(elapsed: float, length: float) -> float:
    """How much of `length` has passed, from 0 to 1."""
    return 1.0 if elapsed >= length else elapsed / length
