"""The names in a line, and what each stands for. The commands' declarations say which is which."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from webgal_py.project import limits
from webgal_py.project.invisible_characters import WITHOUT_ZERO_WIDTH
from webgal_py.script.choice_options import COLON, option_places
from webgal_py.script.declarations import COMMANDS, Declaration, Flow, Meaning
from webgal_py.script.expression import ExpressionError, parse_expression
from webgal_py.script.interpolation import FIELD
from webgal_py.tools.lsp.line_syntax import Span, WrittenArgument, split_line, trimmed

# Completion puts this at the cursor. It is a letter, so that it becomes part of any name.
CURSOR = "\U00013000"


class Kind(Enum):
    COMMAND = auto()
    SPEAKER = auto()
    ARGUMENT = auto()
    FILE = auto()
    LABEL = auto()
    DESTINATION = auto()  # of an option: a label or a scene
    VARIABLE = auto()
    ANIMATION = auto()
    LOOK = auto()  # a character and its items
    ITEMS = auto()
    TARGET = auto()
    SKILL = auto()
    FIELD = auto()  # of a transform
    VALUE = auto()  # any other


class Mention(NamedTuple):
    kind: Kind
    name: str
    start: int
    end: int
    command: str
    key: str = ""  # of the argument that it is in; "" is the content
    folder: str = ""  # of a file
    defines: bool = False

    @property
    def is_enrolled(self) -> bool:
        """Whether it is the target that its line makes a combatant."""
        return not self.key and COMMANDS[self.command].content is Meaning.NEW_COMBATANT


_KINDS = {
    Meaning.VARIABLE: Kind.VARIABLE,
    Meaning.LABEL: Kind.LABEL,
    Meaning.MESSAGE_LABEL: Kind.LABEL,
    Meaning.TARGET: Kind.TARGET,
    Meaning.NEW_COMBATANT: Kind.TARGET,
    Meaning.COMBATANT: Kind.TARGET,
    Meaning.CHARACTER: Kind.LOOK,
    Meaning.ANIMATION: Kind.ANIMATION,
    Meaning.SKILL: Kind.SKILL,
}
_KINDS_BY_KEY = {
    "speaker": Kind.SPEAKER,
    "figureId": Kind.TARGET,
    **dict.fromkeys(("wear", "components", "preset"), Kind.ITEMS),
}
PATH_TO_VARIABLE = r"\$stage\.GameVar\.|\$userData\.globalGameVar\."
_VARIABLE = re.compile(rf"(?:{PATH_TO_VARIABLE})?(.*)", re.DOTALL)
_OPERAND = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|\{[^}]*+\}?|([\w$][\w$.]*+)""")
_NO_VARIABLE = re.compile(r"true|false|null|[0-9][0-9.]*(?:[eE][0-9]*)?|0[xX][0-9a-fA-F]+")
_TYPED_FIELD = re.compile(rf"[\w$.]*{CURSOR}")
_JSON_KEY = re.compile(r'[{,]\s*"(\w+)')
_JSON_TEXT = re.compile(r'"([^"]+)')


@lru_cache(maxsize=20_000)  # An edit leaves a scene's other lines as they were.
def mentions_in(text: str) -> tuple[Mention, ...]:
    return tuple(_Reader(text).mentions()) if len(text) <= limits.TEXT_LENGTH else ()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._syntax = split_line(text)
        self._key = ""

    def mentions(self) -> Iterator[Mention]:
        syntax, command = self._syntax, self._syntax.declaration
        if head := syntax.head:
            is_command = head.of(self._text).translate(WITHOUT_ZERO_WIDTH) == syntax.command
            yield from self._name(Kind.COMMAND if is_command else Kind.SPEAKER, head)
            yield from self._fields(head)
        if command is None:
            return
        yield from self._content(command, syntax.content)
        yield from self._fields(syntax.content)
        for argument in syntax.arguments:
            self._key = argument.name
            yield from self._argument(command, argument)

    def _content(self, command: Declaration, span: Span) -> Iterator[Mention]:
        if command.content is Meaning.OPTIONS:
            yield from self._options(span)
        elif command.content is Meaning.ASSIGNMENT:
            equals = self._text.find("=", *span)
            name = trimmed(self._text, span.start, span.end if equals < 0 else equals)
            yield from self._name(Kind.VARIABLE, name, defines=True)
            if equals >= 0:
                yield from self._assigned(Span(equals + 1, span.end))
        elif command.flow is Flow.RETURN:
            yield from self._assigned(span)
        elif command.flow is Flow.JUMP and not command.folder:
            yield from self._name(Kind.LABEL, span)
        elif not command.shows_text:
            yield from self._value(command.content, command.folder, span)

    def _argument(self, command: Declaration, written: WrittenArgument) -> Iterator[Mention]:
        name, key, value = written
        declared = command.arguments.get(name)
        if key and command.flow is Flow.CALL and not declared:
            yield from self._name(Kind.VARIABLE, key, defines=True)
        elif key:
            yield from self._name(Kind.ARGUMENT, key)
        if value is None:
            return
        yield from self._fields(value)
        if name == "when":
            yield from self._expression(value)
        elif name == "id" and command.places == "figure":
            yield from self._name(Kind.TARGET, value, defines=True)
        elif name == "areas":
            yield from self._groups(Kind.TARGET, _JSON_TEXT, value)
        elif declared and name in _KINDS_BY_KEY:
            yield from self._name(_KINDS_BY_KEY[name], value)
        elif declared:
            yield from self._value(declared.meaning, declared.folder, value)

    def _value(self, meaning: Meaning, folder: str | None, span: Span) -> Iterator[Mention]:
        if folder:
            yield from self._name(Kind.FILE, span, folder=folder)
        elif meaning is Meaning.TRANSFORM:
            yield from self._groups(Kind.FIELD, _JSON_KEY, span)
        else:
            defines = meaning in (Meaning.VARIABLE, Meaning.LABEL)
            yield from self._name(_KINDS.get(meaning, Kind.VALUE), span, defines=defines)

    def _options(self, span: Span) -> Iterator[Mention]:
        for place in option_places(span.of(self._text)):
            start, text, end = (span.start + at for at in (place.start, place.text, place.end))
            yield from self._expression(Span(start, text))
            colons = [colon.start() for colon in COLON.finditer(self._text, text, end)]
            if colons:
                target = trimmed(self._text, colons[0] + 1, [*colons, end][1])
                yield from self._name(Kind.DESTINATION, target)

    def _assigned(self, span: Span) -> Iterator[Mention]:
        """What is no expression is stored as text, and its words are only words."""
        text = span.of(self._text)
        try:
            if CURSOR not in text:
                parse_expression(FIELD.sub("0", text))
        except ExpressionError:
            return
        yield from self._expression(span)

    def _expression(self, span: Span) -> Iterator[Mention]:
        for operand in _OPERAND.finditer(self._text, *span):
            is_call = operand[1] == "random" and self._text.startswith("(", operand.end())
            if operand[1] and not (is_call or _NO_VARIABLE.fullmatch(operand[1])):
                yield from self._variable(Span(*operand.span(1)))

    def _fields(self, span: Span) -> Iterator[Mention]:
        for field in FIELD.finditer(self._text, *span):
            if typed := _TYPED_FIELD.match(self._text, *field.span(1)):
                yield from self._variable(Span(*typed.span()))
            elif field[2] and '"' not in field[1]:
                yield from self._variable(Span(*field.span(1)))

    def _variable(self, span: Span) -> Iterator[Mention]:
        if path := _VARIABLE.match(self._text, *span):
            yield from self._name(Kind.VARIABLE, Span(*path.span(1)))

    def _groups(self, kind: Kind, pattern: re.Pattern[str], span: Span) -> Iterator[Mention]:
        for match in pattern.finditer(self._text, *span):
            yield from self._name(kind, Span(*match.span(1)))

    def _name(
        self, kind: Kind, span: Span, folder: str = "", defines: bool = False
    ) -> Iterator[Mention]:
        name = span.of(self._text).replace("\\;", ";")
        name = name if name.isascii() else name.translate(WITHOUT_ZERO_WIDTH)
        if name:
            yield Mention(kind, name, *span, self._syntax.command, self._key, folder, defines)
