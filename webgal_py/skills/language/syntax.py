"""A .dsl file's text to a tree of calls, one skill at a time, so that a mistake costs only one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from webgal_py.diagnostics import Diagnostic, GameError, Severity, quoted
from webgal_py.project import limits
from webgal_py.script.values import Value

_TOKEN = re.compile(
    r"""//[^\n]*|/\*[\s\S]*?\*/|"[^"\n]*"|'[^'\n]*'|(?P<endless>/\*[\s\S]*)"""
    r"|(?P<skill>(?<![\w@.])skill(?:dsl)?\s*+\(\s*+(?P<id>[0-9]{1,10})?)|(?P<bracket>[(){}])"
)
_SIGNS = {"SEMICOLON": ";", "COMMA": ",", "RPAR": ")", "RBRACE": "}", "LPAR": "(", "LBRACE": "{"}
_HINT = "a trigger looks like this: impact(120); and a block like this: section(300){ ... };"


class SourcePosition(NamedTuple):
    file: str = ""
    line: int = 0
    column: int = 0

    def problem(self, severity: Severity, code: str, message: str, hint: str) -> Diagnostic:
        subject = f"{self.file}:{self.line}:{self.column}:{message}"
        file, line, column = self
        return Diagnostic(severity, code, message, hint, file, line, subject, column=column)

    def fault(self, code: str, message: str, hint: str) -> GameError:
        return GameError(self.problem("error", code, message, hint))


@dataclass(frozen=True, slots=True)
class ValueNode:
    value: Value
    place: SourcePosition

    def __repr__(self) -> str:
        return f"Atom(value={self.value!r})"


@dataclass(frozen=True, slots=True)
class CallNode:
    name: str
    place: SourcePosition
    arguments: tuple["ValueNode | CallNode", ...] = ()
    trailer: "CallNode | None" = None
    block: tuple["CallNode", ...] | None = None

    def __repr__(self) -> str:
        """Saves hold a hash of this text, and of a `ValueNode`'s, so neither may change."""
        call = f"name={self.name!r}, arguments={self.arguments!r}"
        return f"Node({call}, trailer={self.trailer!r}, block={self.block!r})"


class Unreadable(NamedTuple):
    skill: int | None  # the id that it seems to have
    problem: Diagnostic


def parse_skills(text: str, file: str) -> Iterator[CallNode | Unreadable]:
    reader = _Reader(text, file)
    starts: dict[int, int | None] = {0: None}
    for token in _TOKEN.finditer(text):
        if token["skill"]:
            starts[token.start()] = int(token["id"]) if token["id"] else None
    for start, end in pairwise([*starts, len(text)]):
        try:
            yield from reader.read(start, end)
        except GameError as error:
            yield Unreadable(starts[start], error.diagnostic)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=False)


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._lines = [0, *(match.end() for match in re.finditer("\n", text))]
        self._start = 0

    def read(self, start: int, end: int) -> tuple[CallNode, ...]:
        self._start, piece = start, self._text[start:end]
        self._check_nesting(piece)
        try:
            return self._statements(_parser().parse(piece))
        except UnexpectedInput as error:
            raise self._explain(error, piece) from None

    def _place(self, offset: int | None) -> SourcePosition:
        position = self._start + (offset or 0)
        line = bisect_right(self._lines, position)
        return SourcePosition(self._file, line, position - self._lines[line - 1] + 1)

    def _check_nesting(self, piece: str) -> None:
        depth = 0
        for token in _TOKEN.finditer(piece):
            if token["endless"]:
                message = "this comment is never closed"
                raise self._place(token.start()).fault("bad-skill", message, "end it with */")
            if token["skill"] or token["bracket"]:
                depth += -1 if token["bracket"] in (")", "}") else 1
            if depth > limits.SKILL_NESTING:
                message = f"brackets nest more than {limits.SKILL_NESTING} deep here"
                raise self._place(token.start()).fault("too-large", message, "make it flatter")

    def _explain(self, error: UnexpectedInput, piece: str) -> GameError:
        offset, hint = error.pos_in_stream or 0, _HINT
        if not isinstance(error, UnexpectedToken):
            message = f"{quoted(piece[offset])} is not expected here"
            if piece[offset] in "\"'":
                message, hint = "this text is never closed", "end it on the same line"
        elif error.token.type == "$END":
            message, hint = "this skill is never closed", 'look for a missing "};" or ")"'
        else:
            accepted = error.accepts or error.expected
            wanted = [f'"{sign}"' for name, sign in _SIGNS.items() if name in accepted]
            message = f"{quoted(error.token)} is not expected here"
            hint = f"is {' or '.join(wanted[:2])} missing before it?" if wanted else hint
        return self._place(offset).fault("bad-skill", message, hint)

    def _statements(self, tree: Tree[Token]) -> tuple[CallNode, ...]:
        nodes: list[CallNode] = []
        for statement in _branches(tree):
            parts = _branches(statement)
            block = self._statements(parts.pop()) if parts[-1].data == "block" else None
            if parts:
                trailer = self._call(parts[1]) if parts[1:] else None
                nodes.append(replace(self._call(parts[0]), trailer=trailer, block=block))
            elif nodes and nodes[-1].block is None:
                nodes[-1] = replace(nodes[-1], block=block)
            else:
                place = block[0].place if block else nodes[-1].place if nodes else self._place(0)
                raise place.fault("bad-skill", "a block here belongs to nothing", _HINT)
        return tuple(nodes)

    def _call(self, tree: Tree[Token]) -> CallNode:
        name, *arguments = tree.children
        assert isinstance(name, Token)
        return CallNode(
            str(name), self._place(name.start_pos), tuple(map(self._argument, arguments))
        )

    def _argument(self, item: Token | Tree[Token]) -> ValueNode | CallNode:
        if isinstance(item, Tree):
            return self._call(item)
        place, text = self._place(item.start_pos), str(item)
        if item.type == "NUMBER":
            return ValueNode(float(text), place)
        text = (text[1:-1] if item.type == "STRING" else text).removeprefix("@")
        return ValueNode(text == "true" if text in ("true", "false") else text, place)


def _branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]
