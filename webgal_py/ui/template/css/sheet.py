"""A style sheet, read as WebGAL reads it: flat classes, with no Sass compiled."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import tinycss2

from webgal_py.diagnostics import Diagnostic, nearest, quoted
from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.ui.template.css.properties import READERS
from webgal_py.ui.template.css.style import Settings, Url
from webgal_py.ui.template.css.values import (
    BadValue,
    Token,
    Tokens,
    resolve_viewport_units,
    solid,
    word,
)

_MOST_WARNINGS = 20
MOST_SELECTORS = 40
# Strings, addresses and block comments may hold what would otherwise be syntax.
_LEXEME = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|url\([^"'()\n]*+\)|/\*[\s\S]*?(?:\*/|\Z))"""
    r"|//[^\n]*|[{}]",
    re.IGNORECASE,
)
_CLASS = re.compile(r"\.([-\w]+)(:hover)?")
_DECLARATION = re.compile(r"[-\w]+:\s")
_RESETS = ("inherit", "initial", "unset", "revert")
_ADD_SEMICOLON = "is a ; missing at the end of the line?"
_LISTED = "docs/templates.md lists what can be used"


@dataclass
class Rule:
    line: int
    plain: Settings = field(default_factory=dict)
    hover: Settings = field(default_factory=dict)
    is_declared: bool = False  # by more than a :hover block


Target = tuple[Rule, bool]  # with whether it is the hovered look


class StyleSheet:
    def __init__(self, text: str, file: str, stage: Rect = USUAL_STAGE) -> None:
        self.file, self._stage = file, stage
        self.rules: dict[str, Rule] = {}
        self.problems: list[Diagnostic] = []
        self._has_open_block = False
        try:
            plain = self._without_line_comments(text)
            self._read(tinycss2.parse_blocks_contents(plain, True, True), [])
        except (RecursionError, ValueError):
            self._warn(
                1, "this sheet nests too deeply, or holds a number that is too long", _LISTED
            )

    @property
    def all_rules(self) -> Iterable[Rule]:
        return self.rules.values()

    def _without_line_comments(self, text: str) -> str:
        opened: list[int] = []
        strays: list[int] = []

        def keep(lexeme: re.Match[str]) -> str:
            if lexeme[0] == "{":
                opened.append(lexeme.start())
            elif lexeme[0] == "}":
                if not opened:
                    strays.append(lexeme.start())
                    return " "
                opened.pop()
            elif lexeme[0].startswith("/*") and not lexeme[0].endswith("*/"):
                self._warn(_line_at(text, lexeme.start()), "this comment never ends", "add */")
            return "" if lexeme[0].startswith("//") else lexeme[0]

        plain = _LEXEME.sub(keep, text)
        if opened:
            self._warn(_line_at(text, opened[0]), "this { is never closed", "add a } after it")
        if strays:
            self._warn(_line_at(text, strays[0]), "this } closes nothing", "remove it")
        self._has_open_block = bool(opened)
        return plain

    def _read(self, nodes: Tokens, targets: list[Target]) -> None:
        """`targets` are the rules that the enclosing selector names."""
        for node in nodes:
            if node.type == "declaration" and targets:
                settings = self._settings(node)
                for rule, hovered in targets:
                    (rule.hover if hovered else rule.plain).update(settings)
            elif node.type == "declaration":
                self._warn(node.source_line, f"{quoted(node.name)} is in no class", _LISTED)
            elif node.type == "error":
                hint = "write name: value; with plain punctuation. Sass variables are not read"
                self._warn(node.source_line, "this is not CSS, so it is left out", hint)
            elif node.type == "qualified-rule" and (inner := self._targets(node, targets)):
                contents = tinycss2.parse_blocks_contents(node.content, True, True)
                self._read(contents, inner)

    def _targets(self, node: Token, outer: list[Target]) -> list[Target]:
        targets = []
        for selector in selectors_of(node):
            if selector in ("&:hover", ":hover"):
                targets += [(rule, True) for rule, _ in outer]
            # After a forgotten }, the classes that follow only seem to be nested.
            elif (named := _CLASS.fullmatch(selector)) and (self._has_open_block or not outer):
                rule = self.rules.setdefault(named[1], Rule(node.source_line))
                rule.is_declared |= not named[2]
                targets.append((rule, bool(named[2])))
            else:
                self._check_run_on(selector, outer, node.source_line)
        return targets[:MOST_SELECTORS]

    def _check_run_on(self, selector: str, outer: list[Target], line: int) -> None:
        if outer and _DECLARATION.match(selector):
            self._warn(line, "this runs on into the next rule", _ADD_SEMICOLON)

    def _settings(self, node: Token) -> Settings:
        name, tokens = node.lower_name.removeprefix("-webkit-"), solid(node.value)
        if name not in READERS:
            self._check_spelling(name, node.source_line)
            return {}
        if not tokens or word(tokens[0]) in _RESETS:
            return {}
        try:
            resolve_viewport_units(tokens, self._stage)
            return {key: self._placed(value) for key, value in READERS[name](tokens).items()}
        except (BadValue, ArithmeticError):
            value = " ".join(tinycss2.serialize(node.value).split())
            hint = _ADD_SEMICOLON if ":" in tokens else _LISTED
            self._warn(node.source_line, f"{node.name} cannot be {quoted(value)} here", hint)
            return {}

    def _check_spelling(self, name: str, line: int) -> None:
        """Most unknown properties are real CSS that we do not draw."""
        if len(self.problems) < _MOST_WARNINGS and not name.startswith("-"):
            alike = [n for n in READERS if n[0] == name[:1] and abs(len(n) - len(name)) <= 1]
            if meant := nearest(name, alike, 0.88 if len(name) > 7 else 0.8):
                self._warn(line, f"there is no property {quoted(name)}", f'did you mean "{meant}"?')

    def _placed(self, value: Any) -> Any:
        if isinstance(value, Url):
            return value._replace(file=self.file)
        return tuple(map(self._placed, value)) if type(value) is tuple else value

    def _warn(self, line: int, message: str, hint: str) -> None:
        if len(self.problems) < _MOST_WARNINGS:
            self.problems.append(Diagnostic("warning", "bad-style", message, hint, self.file, line))


def selectors_of(node: Token) -> list[str]:
    return [text.strip() for text in tinycss2.serialize(node.prelude).split(",")[:MOST_SELECTORS]]


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
