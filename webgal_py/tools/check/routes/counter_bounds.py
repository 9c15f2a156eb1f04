"""Finds the value past which a counter's further steps make no difference to the story.

If `day` only grows and is only compared with numbers up to 7, day 9 plays just as day 8 does.
Taking them as one value ends the search of a loop that counts, and loses nothing.
"""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress

from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.expression import (
    Expression,
    ExpressionError,
    Literal,
    Name,
    Operation,
    parse_expression,
)
from webgal_py.script.statement import Statement
from webgal_py.script.values import Value
from webgal_py.tools.check.variable_names import (
    Variables,
    conditions_of,
    steering_fields,
    words_in,
)

_COMPARISONS = ("==", "!=", "===", "!==", "<", ">", "<=", ">=")


class CounterBounds:
    def __init__(self, statements: Iterable[Statement], variables: Variables) -> None:
        self._compared: dict[str, list[float]] = {}
        self._steps: dict[str, list[float]] = {}
        self._read_otherwise: set[str] = set()
        self._is_filled_in = False  # Then an expression may read any name in any way.
        for statement in statements:
            self._take(statement)
            if statement.content_is(Meaning.OPTIONS) and "{" in statement.content:
                self._is_filled_in |= variables.may_hold_choice_syntax
        self._ranges: dict[str, tuple[float, float]] = {}
        for name in () if self._is_filled_in else self._steps.keys() - self._read_otherwise:
            numbers = self._compared.get(name, [0.0])
            if min(self._steps[name]) >= 0:
                self._ranges[name] = (-math.inf, math.nextafter(max(numbers), math.inf))
            elif max(self._steps[name]) <= 0:
                self._ranges[name] = (math.nextafter(min(numbers), -math.inf), math.inf)

    def clamp(self, name: str, value: Value) -> Value:
        if name not in self._ranges or not isinstance(value, float):
            return value
        low, high = self._ranges[name]
        return low if value < low else high if value > high else value

    def clamp_all(self, scope: Mapping[str, Value]) -> Mapping[str, Value]:
        counters = self._ranges.keys() & scope.keys()
        return {**scope, **{n: self.clamp(n, scope[n]) for n in counters}} if counters else scope

    def _take(self, statement: Statement) -> None:
        self._read_otherwise.update(steering_fields(statement))
        for condition in conditions_of(statement):
            self._is_filled_in |= "{" in condition
            with suppress(ExpressionError):  # Such a condition reads nothing.
                self._take_test(parse_expression(condition))
        if statement.content_is(Meaning.ASSIGNMENT):
            name, _, value = statement.content.partition("=")
            self._take_value(name.strip(), value)
        elif statement.declaration.flow is Flow.RETURN:
            self._take_value("", statement.content)

    def _take_test(self, test: Expression) -> None:
        match test:
            case Name(name):
                self._compared.setdefault(name, []).append(0.0)
            case Operation("!" | "&&" | "||", operands):
                for operand in operands:
                    self._take_test(operand)
            case Operation(sign, (Name(name), other) | (other, Name(name))) if (
                sign in _COMPARISONS and (number := _number(other)) is not None
            ):
                self._compared.setdefault(name, []).append(number)
            case _:
                self._read_otherwise |= _names(test)

    def _take_value(self, target: str, text: str) -> None:
        self._is_filled_in |= "{" in text
        with suppress(ExpressionError):
            match parse_expression(text):
                case Operation("+" | "-" as sign, (Name(name), Literal(float(step)))) if (
                    name == target and math.isfinite(step)
                ):
                    self._steps.setdefault(name, []).append(step if sign == "+" else -step)
                    return
        self._read_otherwise.update(words_in(text))


def _number(expression: Expression) -> float | None:
    match expression:
        case Literal(float(number)):
            return number
        case Operation("-", (Literal(float(number)),)):
            return -number
    return None


def _names(expression: Expression) -> set[str]:
    if isinstance(expression, Operation):
        return {name for operand in expression.operands for name in _names(operand)}
    return {expression.name} if isinstance(expression, Name) else set()
