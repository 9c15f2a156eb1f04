"""Expressions: changes that lie over a motion's values until another takes their place."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import Field

from webgal_py.models.json_files import Number, PascalRecord, Record, checked
from webgal_py.models.live2d.parameters import Parameters, fade
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile

Blend = Callable[[Parameters, str, float, float], None]
_FADE_MS = 500.0
_MOST_FADING = 16


class Expression(NamedTuple):
    changes: list[tuple[Blend, str, float]]
    fade_in: float
    fade_out: float


class Expressions:
    """The one in force, and those that still fade out."""

    def __init__(self) -> None:
        self._shown: list[tuple[Expression, float, float]] = []  # with its start and its end

    def show(self, expression: Expression, now: float) -> None:
        fading = self._shown[-_MOST_FADING:]
        self._shown = [(old, start, min(end, now + old.fade_out)) for old, start, end in fading]
        self._shown.append((expression, now, float("inf")))

    def apply(self, parameters: Parameters, now: float) -> None:
        self._shown = [each for each in self._shown if each[2] > now]
        for expression, start, end in self._shown:
            weight = fade(now - start, expression.fade_in) * fade(end - now, expression.fade_out)
            for blend, name, value in expression.changes:
                blend(parameters, name, value, weight)


class _Change2(Record):
    id: str
    val: Number
    calc: str = "add"
    default: Number | None = Field(None, alias="def")

    def change(self, always_sets: bool) -> tuple[Blend, str, float]:
        blend: Blend = Parameters.set
        value = self.val
        if self.calc == "mult":
            blend, value = Parameters.multiply, value / (self.default or 1)
        elif self.calc != "set":
            blend, value = Parameters.add, value - (self.default or 0)
        return Parameters.set if always_sets else blend, self.id, value


class _Expression2(Record):
    fade_in: Number = 0
    fade_out: Number = 0
    params: list[_Change2] = Field([], max_length=limits.MODEL_CURVES)


class _Change3(PascalRecord):
    id: str
    value: Number
    blend: str = "Add"


class _Expression3(PascalRecord):
    fade_in_time: Number = 1
    fade_out_time: Number = 1
    parameters: list[_Change3] = Field([], max_length=limits.MODEL_CURVES)


def read_expression2(source: JsonFile, *, always_sets: bool) -> Expression:
    file = checked(_Expression2, source)
    fades = (ms if ms > 0 else _FADE_MS for ms in (file.fade_in, file.fade_out))
    return Expression([each.change(always_sets) for each in file.params], *fades)


def read_expression3(source: JsonFile) -> Expression:
    file = checked(_Expression3, source)
    blends: dict[str, Blend] = {"Multiply": Parameters.multiply, "Overwrite": Parameters.set}
    changes = [(blends.get(c.blend, Parameters.add), c.id, c.value) for c in file.parameters]
    return Expression(changes, 1000 * file.fade_in_time, 1000 * file.fade_out_time)
