"""The options of `choose`: `(shown if)[enabled if]->text:target`, with `|` between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from webgal_py.script.rich_text import unescape
from webgal_py.script.typed_text import reveal

_BAR = re.compile(r"(?<!\\)\|")
COLON = re.compile(r"(?<!\\):")
_OUTSIDE = re.compile(r"->|[(\[|]")
_INSIDE = re.compile(r"""(?<!\w)(?:"[^"]*+"|'[^']*+')|[()\[\]]""")


@dataclass(frozen=True, slots=True)
class WrittenOption:
    text: str
    target: str
    shown_if: str = ""
    enabled_if: str = ""


class OptionPlace(NamedTuple):
    start: int
    text: int  # where `text:target` begins, after any conditions
    end: int
    conditions: dict[str, str]  # by their opening bracket


def parse_options(content: str) -> list[WrittenOption]:
    options = []
    for place in option_places(content):
        text, target, *_ = [*COLON.split(content[place.text : place.end]), ""]
        if text.strip() or target.strip():
            shown_if, enabled_if = place.conditions.get("(", ""), place.conditions.get("[", "")
            options.append(
                WrittenOption(unescape(text.strip()), reveal(target.strip()), shown_if, enabled_if)
            )
    return options


def option_places(content: str) -> Iterator[OptionPlace]:
    start = 0
    while start < len(content):
        # Conditions are read first, as they may hold "||" and ":".
        conditions, position = _conditions(content, start)
        bar = _BAR.search(content, position)
        end = bar.start() if bar else len(content)
        yield OptionPlace(start, position, end, conditions)
        start = end + 1


def _conditions(content: str, start: int) -> tuple[dict[str, str], int]:
    """The conditions at `start`, by their opening bracket, and where the option's text begins."""
    spans: dict[str, tuple[int, int]] = {}
    depth, opener, opened_at = 0, "", 0
    position = start
    # Quotes count only inside brackets; outside, they are the apostrophes of an option's text.
    while piece := (_INSIDE if depth else _OUTSIDE).search(content, position, start + 2000):
        sign, position = piece[0], piece.end()
        if sign in ("(", "["):
            if not depth:
                opener, opened_at = sign, piece.start()
            depth += 1
        elif sign in (")", "]"):
            depth -= 1
            if not depth:
                spans[opener] = (spans.get(opener, (opened_at, 0))[0], piece.start())
        elif sign == "->" and (spans or not content[start : piece.start()].strip()):
            found = {key: content[first : last + 1] for key, (first, last) in spans.items()}
            return {key: _unwrap(text) for key, text in found.items()}, piece.end()
        elif sign == "|":
            break
    return {}, start


def _unwrap(condition: str) -> str:
    """`(a)&&(b)` is one condition with its own brackets; `[a]` and `()` lose theirs."""
    inner = condition[1:-1].strip()
    return condition if condition.startswith("(") and inner else inner
