"""The arguments of a Live2D or Spine figure, from their text."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.project import limits
from webgal_py.script.values import parse_number

NO_BOUNDS = (0.0, 0.0, 0.0, 0.0)


class Blink(NamedTuple):
    """In ms. By default the eyes close once a day."""

    interval: float = 24 * 3600 * 1000.0
    spread: float = 1000.0
    closing: float = 100.0
    closed: float = 50.0
    opening: float = 150.0


class Focus(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    instant: float = False


class ModelArguments(NamedTuple):
    motion: str = ""
    expression: str = ""
    skin: str = ""
    blink: Blink = Blink()
    focus: Focus = Focus()


# The keys of the two arguments that are JSON, in the order of their records.
JSON_KEYS = {
    "blink": (
        *("blinkInterval", "blinkIntervalRandom"),
        *("closingDuration", "closedDuration", "openingDuration"),
    ),
    "focus": ("x", "y", "instant"),
}


def model_arguments(written: Mapping[str, str]) -> ModelArguments:
    def filled(name: str, defaults: tuple[float, ...]) -> list[float]:
        given = numbers_in(written.get(name, "")) or {}
        return [given.get(key, d) for key, d in zip(JSON_KEYS[name], defaults, strict=True)]

    return ModelArguments(
        motion=written.get("motion", ""),
        expression=written.get("expression", ""),
        skin=written.get("skin", ""),
        blink=Blink(*filled("blink", Blink())),
        focus=Focus(*filled("focus", Focus())),
    )


def numbers_in(text: str) -> dict[str, float] | None:
    """None unless it is a JSON object of numbers, true and false."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    is_fit = isinstance(value, dict) and all(
        isinstance(each, int | float) and abs(each) <= limits.MAGNITUDE for each in value.values()
    )
    return value if is_fit else None


def parse_bounds(text: str) -> tuple[float, float, float, float] | None:
    match [parse_number(piece.strip()) for piece in text.split(",", 4)]:
        case [float(a), float(b), float(c), float(d)] if max(map(abs, (a, b, c, d))) < 1e6:
            return a, b, c, d
    return None
