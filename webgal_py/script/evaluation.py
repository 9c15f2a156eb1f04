"""Gives an expression its value, with WebGAL's coercions."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.script.expression import (
    Expression,
    ExpressionError,
    Literal,
    Name,
    Operation,
    parse_expression,
)
from webgal_py.script.interpolation import Lookup, check_length
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import Value, is_truthy, to_number, to_text, typed


@dataclass(frozen=True, slots=True)
class _Unset:
    """JavaScript's `undefined`, remembering which name it came from."""

    name: str


_Operand = Value | _Unset | None
_PLAIN_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Evaluator:
    """Evaluates the expressions of one statement, and collects what was wrong with them."""

    def __init__(self, lookup: Lookup, draw: Callable[[], float] | None = None) -> None:
        self._lookup = lookup
        self._draw = draw  # Only assignments may use random().
        self.warnings: list[Diagnostic] = []

    def condition(self, text: str) -> bool:
        """A faulty condition is false."""
        try:
            return self.holds(parse_expression(text))
        except ExpressionError as error:
            message = f"the condition {quoted(text)} counts as false: {error}"
            hint = 'write it like this: gold>=5&&name=="Ann"'
            self.warnings.append(warning("bad-expression", message, hint))
            return False

    def holds(self, test: Expression) -> bool:
        return _truth(self._evaluate(test, assigning=False))

    def assignment(self, text: str) -> Value:
        """The right side of `setVar`. What is not an expression is plain text."""
        try:
            expression = parse_expression(text)
        except ExpressionError as error:
            return self._unparsed(text, error)
        if isinstance(expression, Literal) and not text.startswith("("):
            return typed(text)  # As upstream, bare quotes stay in the text.
        if isinstance(expression, Name):
            value = self._lookup(expression.name)
            return text if value is None else value
        if all(self._is_unset(leaf) for leaf in _leaves(expression)):
            message = f"no name in {quoted(text)} is a variable, so it is stored as text"
            hint = f'set the variables first, or, if text is meant, write ("{text[:40]}")'
            self.warnings.append(warning("unset-variable", message, hint))
            return text
        result = self._evaluate(expression, assigning=True)
        return result.name if isinstance(result, _Unset) else "" if result is None else result

    def _unparsed(self, text: str, error: ExpressionError) -> Value:
        known = self._lookup(text)
        if known is not None or not text:
            return text if known is None else known
        words = "".join(" " if c in "+-*/()<>=" else c for c in text)
        found = words.split() if words != text else []
        is_sum = bool(found) and all(_PLAIN_NUMBER.fullmatch(word) for word in found)
        if is_sum or any(word == "random" or self._lookup(word) is not None for word in found):
            message = f"{quoted(text)} is stored as text, not worked out: {error}"
            hint = 'write a sum like this: (gold+5)*2; or put text in brackets and quotes: ("...")'
            self.warnings.append(warning("bad-expression", message, hint))
        return typed(text)

    def _is_unset(self, leaf: Expression) -> bool:
        return isinstance(leaf, Name) and self._lookup(leaf.name) is None

    def _evaluate(self, expression: Expression, assigning: bool) -> _Operand:
        if isinstance(expression, Literal):
            return expression.value
        if isinstance(expression, Name):
            value = self._lookup(expression.name)
            return _Unset(expression.name) if value is None else value
        sign, operands = expression.operator, expression.operands
        if sign == "random":
            return self._random([self._evaluate(operand, assigning) for operand in operands])
        left = self._evaluate(operands[0], assigning)
        if len(operands) == 1:
            if sign == "!":
                return not _truth(left)
            number = 0.0 if isinstance(left, _Unset) else to_number(left)
            return -number if sign == "-" else number
        if sign == "?":
            return self._evaluate(operands[1 if _truth(left) else 2], assigning)
        if sign in ("&&", "||"):
            return (
                self._evaluate(operands[1], assigning) if _truth(left) == (sign == "&&") else left
            )
        right = self._evaluate(operands[1], assigning)
        if sign not in _ARITHMETIC:
            return _compare(sign, left, right)
        if assigning:
            left, right = self._stand_in(left, right), self._stand_in(right, left)
        return _calculate(sign, left, right)

    def _stand_in(self, operand: _Operand, other: _Operand) -> _Operand:
        """In an assignment an unset name is its own text beside text, else 0."""
        if not isinstance(operand, _Unset):
            return operand
        value = operand.name if isinstance(other, str) else 0.0
        message = f"{quoted(operand.name)} is not set, so it counts as {quoted(to_text(value))}"
        hint = f"set it first: setVar:{operand.name}=0;"
        self.warnings.append(warning("unset-variable", message, hint))
        return value

    def _random(self, arguments: list[_Operand]) -> float:
        """random(), random(high) or random(low, high); a last `true` asks for a fraction."""
        if self._draw is None:
            raise ExpressionError("random() works only in setVar")
        fraction = bool(arguments) and isinstance(arguments[-1], bool) and arguments.pop()
        if not arguments:
            return self._draw()
        bounds = [n if math.isfinite(n := _number(argument)) else 0.0 for argument in arguments]
        low, high = sorted([0.0, *bounds[:2]][-2:])
        if fraction or low % 1 or high % 1:
            return low + self._draw() * (high - low)
        return low + self._draw() * (high - low + 1) // 1


def _leaves(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Operation) and expression.operator != "random":
        for operand in expression.operands:
            yield from _leaves(operand)
    else:
        yield expression


def _truth(operand: _Operand) -> bool:
    return not isinstance(operand, _Unset) and is_truthy(operand)


def _number(operand: _Operand) -> float:
    return math.nan if isinstance(operand, _Unset) else to_number(operand)


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
}
_ORDERINGS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}


def _calculate(sign: str, left: _Operand, right: _Operand) -> _Operand:
    if sign == "+":
        if isinstance(left, _Unset):
            return right
        if isinstance(right, _Unset):
            return left
        if isinstance(left, str) or isinstance(right, str):
            text = to_text(left) + to_text(right)
            check_length(len(text))
            return text
    if sign == "-":
        left, right = (0.0 if isinstance(side, _Unset) else side for side in (left, right))
    return _ARITHMETIC[sign](_number(left), _number(right))


def _compare(sign: str, left: _Operand, right: _Operand) -> bool:
    left, right = (reveal(side) if isinstance(side, str) else side for side in (left, right))
    texts = isinstance(left, str) and isinstance(right, str)
    if sign in _ORDERINGS:
        pair = (str(left), str(right)) if texts else (_number(left), _number(right))
        return bool(_ORDERINGS[sign](pair[0], pair[1]))
    absent = [side is None or isinstance(side, _Unset) for side in (left, right)]
    if len(sign) == 3 and type(left) is not type(right):
        equal = False
    elif any(absent):
        equal = all(absent)
    else:
        equal = left == right if texts else _number(left) == _number(right)
    return equal == sign.startswith("=")
