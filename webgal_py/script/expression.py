"""The expression grammar: text to a tree."""

import re
from dataclasses import dataclass
from functools import lru_cache

from webgal_py.project import limits
from webgal_py.script.values import Value, to_number


class ExpressionError(Exception):
    """The text is not an expression."""


@dataclass(frozen=True, slots=True)
class Literal:
    value: Value | None


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str  # a sign, "?" for the conditional, or "random"
    operands: tuple["Expression", ...]


Expression = Literal | Name | Operation

_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<number>0[xX][0-9a-fA-F]+|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?)(?![\w$])
    | (?P<text>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
    | (?P<typed>\ufdd0[^\ufdd1]*+\ufdd1)  # what a player typed, between its marks
    | (?P<name>[\w$][\w$.]*+)
    | (?P<sign>===|!==|==|!=|<=|>=|&&|\|\||[-+*/%<>!?:(),])
    )""",
    re.VERBOSE,
)
_LEVELS = ("||", "&&", "== != === !==", "< > <= >=", "+ -", "* / %")
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
_WORDS: dict[str, Value | None] = {"true": True, "false": False, "null": None}
_ESCAPES = {"n": "\n", "t": "\t"}


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Expression:
    parser = _Parser(_tokens(text.rstrip()))
    expression = parser.conditional(0)
    parser.expect("")
    return expression


def _tokens(text: str) -> list[Expression | str]:
    tokens: list[Expression | str] = []
    position = 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            found = text[position:].lstrip()[0]
            advice = '; compare with "=="' if found == "=" else ""
            raise ExpressionError(f"{found} is not expected here{advice}")
        if len(tokens) == limits.EXPRESSION_TOKENS:
            raise ExpressionError(f"it has more than {limits.EXPRESSION_TOKENS} parts")
        position = match.end()
        if match["number"]:
            tokens.append(Literal(to_number(match["number"])))
        elif match["text"]:
            plain = re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), match["text"][1:-1])
            tokens.append(Literal(plain))
        elif match["typed"]:
            tokens.append(Literal(match["typed"]))
        elif name := match["name"]:
            tokens.append(Literal(_WORDS[name]) if name in _WORDS else Name(name))
        else:
            tokens.append(match["sign"])
    return tokens


class _Parser:
    def __init__(self, tokens: list[Expression | str]) -> None:
        self._ahead = ["", *reversed(tokens)]  # "" marks the end.

    def accept(self, sign: str) -> bool:
        found = self._ahead[-1] == sign
        if found:
            self._ahead.pop()
        return found

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise ExpressionError(f'"{sign}" is missing' if sign else "an operator is missing")

    def conditional(self, depth: int) -> Expression:
        test = self._binary(1, depth)
        if not self.accept("?"):
            return test
        then = self.conditional(depth + 1)
        self.expect(":")
        return Operation("?", (test, then, self.conditional(depth + 1)))

    def _binary(self, level: int, depth: int) -> Expression:
        left = self._unary(depth)
        while isinstance(sign := self._ahead[-1], str) and _PRECEDENCE.get(sign, 0) >= level:
            self._ahead.pop()
            left = Operation(sign, (left, self._binary(_PRECEDENCE[sign] + 1, depth)))
        return left

    def _unary(self, depth: int) -> Expression:
        if depth > limits.EXPRESSION_DEPTH:
            raise ExpressionError(f"it nests more than {limits.EXPRESSION_DEPTH} deep")
        token = self._ahead.pop()
        if token == Name("random") and self.accept("("):
            return Operation("random", self._call_arguments(depth + 1))
        if not isinstance(token, str):
            return token
        if token in ("+", "-", "!"):
            return Operation(token, (self._unary(depth + 1),))
        if token != "(":
            raise ExpressionError("a value is missing")
        inner = self.conditional(depth + 1)
        self.expect(")")
        return inner

    def _call_arguments(self, depth: int) -> tuple[Expression, ...]:
        arguments: list[Expression] = []
        while not self.accept(")"):
            if arguments and not self.accept(","):
                raise ExpressionError('")" is missing')
            arguments.append(self.conditional(depth))
        return tuple(arguments)
