"""Fits written arguments to a signature, and fills in those that name a variable when they run."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from webgal_py.diagnostics import GameError, quoted, suggest
from webgal_py.project import limits
from webgal_py.script.values import Value, is_truthy, parse_number, to_text
from webgal_py.skills.geometry import Color, Vec, bounded
from webgal_py.skills.language.signature import ArgNodes, Centre, Parameter, Signature
from webgal_py.skills.language.syntax import CallNode, SourcePosition, ValueNode

_VARIABLE = re.compile(r"[^\W\d][\w.]*")
_WANTED = {
    "start": "a plain number of milliseconds",
    "number": "a number",
    "id": "a whole number",
    "flag": "true or false",
    "vector": "vector3(x,y,z) or eular(x,y,z)",
    "color": "color(r,g,b,a)",
}
_COMPOUNDS: dict[str, tuple[tuple[str, ...], Callable[..., object], int]] = {
    "vector": (("vector3", "eular"), Vec, 3),
    "color": (("color", "Color"), Color, 4),
}


class ArgumentScope(Protocol):
    variables: Mapping[str, Value]
    resources: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class DeferredArgument:
    """An argument that is known only when its trigger runs."""

    read: Callable[[ArgumentScope], object]


class BoundArguments(NamedTuple):
    values: tuple[object, ...]
    is_deferred: bool

    def read(self, scope: ArgumentScope) -> tuple[object, ...]:
        if not self.is_deferred:
            return self.values
        return tuple([v.read(scope) if isinstance(v, DeferredArgument) else v for v in self.values])


def number_in(scope: ArgumentScope, name: str) -> float:
    value = scope.variables.get(name, 0.0)
    return bounded((parse_number(value) or 0.0) if isinstance(value, str) else float(value))


def asset_in(scope: ArgumentScope, name: str) -> str:
    if "/" in name:
        return name
    return scope.resources.get(name) or to_text(scope.variables.get(name, name))


def name_in(scope: ArgumentScope, name: str) -> str:
    return to_text(scope.variables.get(name, scope.resources.get(name, name)))


def bind(
    signature: Signature, written: ArgNodes, place: SourcePosition, usage: str
) -> BoundArguments:
    binder, ahead = _Binder(signature.name, usage), list(reversed(written))
    values: list[object] = []
    for parameter in signature.parameters:
        if parameter.repeats:
            values += [binder.one(parameter, ahead.pop()) for _ in range(len(ahead))]
        elif not ahead and parameter.is_needed:
            raise binder.fault(place, f"needs its argument {parameter}")
        elif not ahead:
            values.append(parameter.default)
        elif parameter.kind == "centre":
            values.append(binder.centre([ahead.pop() for _ in ahead[-4:]]))
        else:
            values.append(binder.one(parameter, ahead.pop()))
    if ahead:
        raise binder.fault(ahead[-1].place, "has too many arguments")
    return _bound(values)


def _bound(values: list[object]) -> BoundArguments:
    return BoundArguments(
        tuple(values), any(isinstance(value, DeferredArgument) for value in values)
    )


def _built(build: Callable[..., object], parts: list[object]) -> object:
    bound = _bound(parts)
    return (
        DeferredArgument(lambda scope: build(*bound.read(scope)))
        if bound.is_deferred
        else build(*parts)
    )


class _Binder:
    def __init__(self, name: str, usage: str) -> None:
        self._name, self._usage = name, usage

    def fault(self, place: SourcePosition, problem: str, hint: str = "") -> GameError:
        return place.fault("bad-skill", f"{self._name} {problem}", hint or f"write {self._usage}")

    def centre(self, written: ArgNodes) -> object:
        kinds = zip(("x", "y", "z", "toTarget"), ("number",) * 3 + ("flag",), strict=True)
        parts = [self._of_kind(*kind, item) for kind, item in zip(kinds, written, strict=False)]
        return _built(Centre, [_built(Vec, parts[:3]), *parts[3:]])

    def one(self, parameter: Parameter, item: ValueNode | CallNode) -> object:
        value = self._of_kind(parameter.name, parameter.kind, item)
        if parameter.choices and value not in parameter.choices:
            known = [choice for choice in parameter.choices if choice]
            hint = suggest(str(value), known, f"use one of {', '.join(known)}")
            raise self.fault(item.place, f"knows no {parameter.name} {quoted(str(value))}", hint)
        return value

    def _of_kind(self, name: str, kind: str, item: ValueNode | CallNode) -> object:
        value = (
            self._compound(kind, item) if isinstance(item, CallNode) else self._simple(kind, item)
        )
        if value is None:
            found = f"{item.name}(...)" if isinstance(item, CallNode) else to_text(item.value)
            wanted = _WANTED.get(kind, "a name")
            raise self.fault(item.place, f"needs {wanted} for {name}, not {quoted(found)}")
        return value

    def _compound(self, kind: str, node: CallNode) -> object:
        names, build, count = _COMPOUNDS.get(kind, ((), tuple, 0))
        if node.name not in names or len(node.arguments) != count:
            return None
        return _built(build, [self._of_kind(node.name, "number", part) for part in node.arguments])

    def _simple(self, kind: str, node: ValueNode) -> object:
        value = node.value
        if kind in ("start", "number", "id", "flag") and isinstance(value, str):
            if _VARIABLE.fullmatch(value):
                return _variable(kind, value)
            if not value.strip() or (number := parse_number(value)) is None:
                return None
            value = number
        most = limits.SKILL_ID if kind == "id" else limits.MAGNITUDE
        if isinstance(value, float) and abs(value) > most:
            raise self.fault(
                node.place, "has a number that is too large", f"stay within {most:,.0f}"
            )
        return _constant(kind, value)


def _variable(kind: str, name: str) -> DeferredArgument | None:
    if kind == "flag":
        return DeferredArgument(lambda scope: _is_on(scope.variables.get(name)))
    if kind == "id":
        return DeferredArgument(lambda scope: int(number_in(scope, name)))
    return DeferredArgument(lambda scope: number_in(scope, name)) if kind == "number" else None


def _is_on(value: Value | None) -> bool:
    return is_truthy(value) and value not in ("false", "0")


def _constant(kind: str, value: Value) -> object:
    text = to_text(value)
    if kind in ("start", "number"):
        return value if isinstance(value, float) else None
    if kind == "id":
        return int(value) if isinstance(value, float) and value.is_integer() else None
    if kind == "flag":
        return bool(value) if value in (0, 1) else None
    if kind == "asset":
        return DeferredArgument(lambda scope: asset_in(scope, text))
    if kind == "name":
        return DeferredArgument(lambda scope: name_in(scope, text))
    if kind == "value":
        return DeferredArgument(lambda scope: scope.variables.get(text, value))
    return text if kind == "text" else None
