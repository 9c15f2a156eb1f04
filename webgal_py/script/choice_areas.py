"""The `-areas` of `choose`: for each option `[x,y,width,height]`, a target's name, or `none`."""

import re
from contextlib import suppress
from typing import TypeGuard

from webgal_py.diagnostics import GameError, quoted, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Meaning
from webgal_py.script.statement import Arguments, Statement
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import parse_number

Area = tuple[float, ...] | str | None
HINT = "write one for each option: -areas=[[200,300,400,800],yuki,none]"

# Brackets and commas as a Chinese or Japanese input method types them.
_PLAIN_SIGNS = str.maketrans("，、［］【】“”", ',,[][]""')
_ITEM = re.compile(r"""\s*+(?:\[([^\[\]]*+)\]|"([^"]*+)"|'([^']*+)'|([^\[\],]++))\s*+(?:,|$)""")


def parse_areas(written: str) -> list[Area]:
    """Raises GameError if any of it cannot be read."""
    text = reveal(written).translate(_PLAIN_SIGNS).strip()
    if not (text.startswith("[") and text.endswith("]")):
        raise _bad(f"-areas is {quoted(text)}, not a list in square brackets")
    text, position = text[1:-1].strip(), 0
    areas: list[Area] = []
    while position < len(text):
        if len(areas) == limits.AREAS:
            raise _bad(f"-areas lists more than {limits.AREAS} areas")
        if not (item := _ITEM.match(text, position)):
            raise _bad(f"-areas cannot be read from {quoted(text[position:])} on")
        areas.append(_name(item) if item[1] is None else _rectangle(item[1]))
        position = item.end()
    return areas


def targets_in_areas(statement: Statement) -> list[str]:
    if "areas" in statement.args and statement.content_is(Meaning.OPTIONS):
        with suppress(GameError):  # The reducer reports that.
            areas = parse_areas(Arguments(statement).raw("areas"))
            return [area for area in areas if isinstance(area, str)]
    return []


def _name(item: re.Match[str]) -> str | None:
    name = (item[2] or item[3] or item[4] or "").strip()
    if item[4] and name and parse_number(name) is not None:
        raise _bad(f"the number {quoted(name)} in -areas has no square brackets of its area")
    return None if name in ("", "none", "null") else name


def _rectangle(text: str) -> tuple[float, ...]:
    numbers = [parse_number(part) if part.strip() else None for part in text.split(",")]
    rectangle = tuple(filter(_is_in_range, numbers))
    if not len(numbers) == len(rectangle) == 4:
        raise _bad(f"the area {quoted(f'[{text}]')} is not four numbers: x, y, width and height")
    if min(rectangle[2:]) <= 0:
        raise _bad(f"the area {quoted(f'[{text}]')} has no width or no height")
    return rectangle


def _is_in_range(number: float | None) -> TypeGuard[float]:
    return number is not None and abs(number) <= limits.MAGNITUDE


def _bad(message: str) -> GameError:
    return GameError(warning("bad-argument", message, HINT))
