"""tinycss2's tokens to lengths, colours and angles."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.ui.colors import Rgba, parse_color
from webgal_py.ui.template.css.style import ROOT_EM, Length

T = TypeVar("T")
Token = Any
Tokens = Sequence[Token]

_LONGEST = 10_000.0  # layout units
_UNITS = {
    "px": Length(1),
    "pt": Length(4 / 3),
    "rem": Length(16),
    "em": Length(em=1),
}
_TURNS = {"deg": 360.0, "grad": 400.0, "rad": math.tau, "turn": 1.0}


class BadValue(Exception):
    """A value that is not CSS, or is outside what we draw."""


def solid(tokens: Tokens) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def resolve_viewport_units(tokens: Tokens, stage: Rect) -> None:
    """Turn `vw` and `vh` into pixels, in place. A token still prints as it was written."""
    wholes = {"vw": stage.width, "vh": stage.height}
    for token in tokens:
        if token.type == "dimension" and token.lower_unit in wholes:
            token.value, token.lower_unit = token.value * wholes[token.lower_unit] / 100, "px"
        elif token.type in ("function", "() block"):
            inner = token.arguments if token.type == "function" else token.content
            resolve_viewport_units(inner, stage)


def split(tokens: Tokens, sign: str = ",") -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    for token in solid(tokens):
        if token == sign:
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def only(tokens: Tokens) -> Token:
    if len(tokens) != 1:
        raise BadValue
    return tokens[0]


def word(token: Token) -> str:
    return token.lower_value if token.type == "ident" else ""


def keyword(token: Token, meanings: Mapping[str, T]) -> T:
    if word(token) not in meanings:
        raise BadValue
    return meanings[word(token)]


def reads_as(reader: Callable[[Token], object], token: Token) -> bool:
    try:
        reader(token)
    except BadValue:
        return False
    return True


def four(items: Sequence[T]) -> list[T]:
    """One to four values, spread over the sides or the corners."""
    if not 1 <= len(items) <= 4:
        raise BadValue
    return [items[n] for n in ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), range(4))[len(items) - 1]]


def number(token: Token) -> float:
    if token.type not in ("number", "percentage") or not abs(token.value) <= _LONGEST:
        raise BadValue
    return float(token.value) / (100 if token.type == "percentage" else 1)


def angle(token: Token) -> float:
    if token.type == "number" and token.value == 0:
        return 0.0
    if token.type != "dimension" or token.lower_unit not in _TURNS or not abs(token.value) < 1e6:
        raise BadValue
    return float(token.value) / _TURNS[token.lower_unit] * math.tau


def length(token: Token) -> Length:
    if token.type == "number" and token.value == 0:
        return Length()
    found = _term(token)
    if not isinstance(found, Length):
        raise BadValue
    if (
        not abs(found.px) + abs(found.em) * ROOT_EM + abs(found.share) * USUAL_STAGE.height
        <= _LONGEST
    ):
        raise BadValue
    return found


def extent(token: Token) -> Length:
    """A length that cannot be negative."""
    found = length(token)
    if token.type != "function" and min(found) < 0:
        raise BadValue
    return found


def color(token: Token) -> Rgba | None:
    """None is `currentColor`."""
    try:
        return parse_color(token)
    except ValueError:
        raise BadValue from None


def _term(token: Token) -> Length | float:
    if token.type == "number":
        return number(token)
    if token.type == "percentage":
        return Length(share=number(token))
    if token.type == "dimension" and token.lower_unit in _UNITS:
        return _times(_UNITS[token.lower_unit], token.value)
    if token.type == "function" and token.lower_name == "calc":
        return _sum(solid(token.arguments))
    if token.type == "() block":
        return _sum(solid(token.content))
    raise BadValue


def _sum(tokens: Tokens) -> Length | float:
    if len(tokens) % 2 == 0:
        raise BadValue
    terms = [_term(tokens[0])]
    for sign, term in zip(tokens[1::2], map(_term, tokens[2::2]), strict=True):
        if sign in ("+", "-"):
            terms.append(_product(term, 1.0 if sign == "+" else -1.0))
        elif sign == "*":
            terms[-1] = _product(terms[-1], term)
        elif sign == "/" and isinstance(term, float) and term:
            terms[-1] = _product(terms[-1], 1 / term)
        else:
            raise BadValue
    lengths = [term for term in terms if isinstance(term, Length)]
    if not lengths:
        return sum(term for term in terms if isinstance(term, float))
    if len(lengths) < len(terms):
        raise BadValue
    return Length(*map(sum, zip(*lengths, strict=True)))


def _product(first: Length | float, second: Length | float) -> Length | float:
    if isinstance(second, Length):
        first, second = second, first
    if isinstance(second, Length):
        raise BadValue
    return _times(first, second) if isinstance(first, Length) else first * second


def _times(length: Length, factor: float) -> Length:
    return Length(*(part * factor for part in length))
