"""Where the parts of a line stand in its text. script/parser.py says what they mean."""

import re
from typing import NamedTuple

from webgal_py.project.invisible_characters import ZERO_WIDTH, visible
from webgal_py.script.declarations import ARGUMENT_NAMES, COMMANDS, RETIRED, Declaration
from webgal_py.script.parser import COMMENT, is_voice

_DASH = re.compile(rf" [{ZERO_WIDTH}]*+-|[\t\xa0\u3000]-(?=(\w+))")
_BLANK = re.compile(rf"[\s{ZERO_WIDTH}]*+")
_COLON = re.compile("[:：]")


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class WrittenArgument(NamedTuple):
    name: str
    key: Span | None  # A voice may have none.
    value: Span | None


class LineSyntax(NamedTuple):
    command: str
    head: Span | None  # the command's name, or the speaker's
    content: Span
    arguments: tuple[WrittenArgument, ...]
    whole: Span  # without its comment

    @property
    def declaration(self) -> Declaration | None:
        return COMMANDS.get(self.command)


def trimmed(text: str, start: int, end: int) -> Span:
    """Without the spaces and invisible characters around it."""
    piece = text[start:end]
    before, after = (_BLANK.match(each) for each in (piece, piece[::-1]))
    first = start + (before.end() if before else 0)
    return Span(first, max(first, end - (after.end() if after else 0)))


def split_line(text: str) -> LineSyntax:
    end = comment.start() if (comment := COMMENT.search(text)) else len(text)
    colon = _COLON.search(text, 0, end)
    head_end = colon.start() if colon else end
    command = visible(text[:head_end]).strip()
    if colon and colon[0] == "：" and command in COMMANDS:
        end = wide if (wide := text.find("；", 0, end)) >= 0 else end
    elif command not in COMMANDS and (command not in RETIRED or (colon and colon[0] != ":")):
        command, head_end = "say", text.find(":", 0, end)
    dashes = [
        dash
        for dash in _DASH.finditer(text, head_end + 1, end)
        if dash[1] is None or dash[1] in ARGUMENT_NAMES
    ]
    ends = [*(dash.start() for dash in dashes), end]
    return LineSyntax(
        command,
        trimmed(text, 0, head_end) if head_end >= 0 else None,
        trimmed(text, min(head_end + 1, end), ends[0]),
        tuple(_argument(text, d.end(), stop) for d, stop in zip(dashes, ends[1:], strict=True)),
        trimmed(text, 0, end),
    )


def _argument(text: str, start: int, end: int) -> WrittenArgument:
    equals = text.find("=", start, end)
    key = trimmed(text, start, end if equals < 0 else equals)
    name = visible(key.of(text))
    if is_voice(name):
        return WrittenArgument("vocal", None, trimmed(text, start, end))
    return WrittenArgument(name, key, None if equals < 0 else trimmed(text, equals + 1, end))
