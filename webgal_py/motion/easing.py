"""The ease curves that WebGAL names. Each maps progress, 0 to 1, to the share of the way gone."""

import math
from collections.abc import Callable

Ease = Callable[[float], float]


def _reverse(ease: Ease) -> Ease:
    return lambda p: 1 - ease(1 - p)


def _mirror(ease: Ease) -> Ease:
    return lambda p: ease(2 * p) / 2 if p <= 0.5 else 1 - ease(2 - 2 * p) / 2


def _square(p: float) -> float:
    return p * p


def _circle(p: float) -> float:
    return 1 - math.sqrt(1 - p * p)


def _back(p: float) -> float:
    return p * p * (2.525 * p - 1.525)


def _bounce(p: float) -> float:
    if p < 4 / 11:
        return 7.5625 * p * p
    if p < 8 / 11:
        return 9.075 * p * p - 9.9 * p + 3.4
    if p < 0.9:
        return 4356 / 361 * p * p - 35442 / 1805 * p + 16061 / 1805
    return 10.8 * p * p - 20.52 * p + 10.72


def _anticipate(p: float) -> float:
    return _back(2 * p) / 2 if p < 0.5 else 1 - math.pow(2, -10 * (2 * p - 1)) / 2


def exit_curve(p: float) -> float:
    """The engine's own fade out, which scripts cannot name."""
    return p**3


entry_curve = _reverse(exit_curve)


EASES: dict[str, Ease] = {
    "linear": lambda p: p,
    "easeIn": _square,
    "easeOut": _reverse(_square),
    "easeInOut": _mirror(_square),
    "circIn": _circle,
    "circOut": _reverse(_circle),
    "circInOut": _mirror(_reverse(_circle)),  # Inside out, as upstream: games are timed to it.
    "backIn": _back,
    "backOut": _reverse(_back),
    "backInOut": _mirror(_back),
    "bounceIn": _reverse(_bounce),
    "bounceOut": _bounce,
    "bounceInOut": _mirror(_reverse(_bounce)),
    "anticipate": _anticipate,
}

# Saves hold these names, so none may change or go.
STORED_EASES = {**EASES, "entry": entry_curve, "exit": exit_curve}


def ease_named(name: str) -> Ease:
    return EASES.get(name, EASES["easeInOut"])
