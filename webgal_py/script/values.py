"""Script values, converted and printed as JavaScript does it, since WebGAL games rely on that."""

import math
import re
from decimal import Decimal

from webgal_py.script.typed_text import reveal

Value = float | str | bool

_DECIMAL = re.compile(r"[+-]?(?:Infinity|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?)")
_RADIX = re.compile(r"0(?:[xX][0-9a-fA-F]{1,200}|[oO][0-7]{1,200}|[bB][01]{1,200})")


def parse_number(text: str) -> float | None:
    """What `Number(text)` gives, or None where that is NaN. Empty text is 0."""
    text = text.strip()
    if not text:
        return 0.0
    if _DECIMAL.fullmatch(text):
        return float(text)
    return float(int(text, 0)) if _RADIX.fullmatch(text) else None


def typed(text: str) -> Value:
    """The boolean or number that `text` spells, else the text."""
    if text in ("true", "false"):
        return text == "true"
    number = parse_number(text)
    return text if number is None else number


def to_number(value: Value | None) -> float:
    number = parse_number(reveal(value)) if isinstance(value, str) else float(value or 0)
    return math.nan if number is None else number


def is_truthy(value: Value | None) -> bool:
    return bool(value) and value == value  # NaN differs from itself.


def to_text(value: Value | None) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value == 0:
        return "0"
    digits = Decimal(repr(value)).normalize()
    return format(digits, "f" if 1e-6 <= abs(value) < 1e21 else "e")


def to_json(value: Value) -> Value | int | None:
    """Whole numbers lose their `.0`; NaN and the infinities, which JSON lacks, become null."""
    if not isinstance(value, float):
        return reveal(value) if isinstance(value, str) else value
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 2**53 else value
