"""How a trigger is declared: a function whose parameters are the arguments that authors write."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args, get_origin

from webgal_py.script.values import Value, to_text
from webgal_py.skills.geometry import ZERO, Color, Vec
from webgal_py.skills.language.syntax import CallNode, ValueNode

Delay = Annotated[float, "start"]  # a plain number, as triggers are sorted by it when they load
AssetArg = Annotated[str, "asset"]  # looked up in resources, then in variables
NameArg = Annotated[str, "name"]  # of an animation or a bone: looked up in variables first
ValueArg = Annotated[Value, "value"]  # a message's argument


class Centre(NamedTuple):
    """Of an area. It is written as four arguments: x, y, z, toTarget."""

    offset: Vec = ZERO
    at_target: bool = False


HERE = Centre()


class Wake(NamedTuple):
    """When a trigger that goes on must be run again. It may also be run sooner."""

    clock: float | None = None  # on its section's or handler's
    steps: int | None = None  # from now
    sectional: bool = False  # it ends with the section, even when a handler started it
    # It changes something in every step, but in such a way that one long step equals many short
    # ones. So those steps may be skipped while nothing else happens.
    smooth: bool = False


NEXT_STEP, WITH_SECTION = Wake(steps=1), Wake(sectional=True)

ArgNodes = Sequence[ValueNode | CallNode]
F = TypeVar("F", bound=Callable[..., Wake | None])
_KINDS: dict[object, str] = {
    **{float: "number", int: "id", bool: "flag", str: "text"},
    **{Vec: "vector", Color: "color", Centre: "centre"},
}


class Parameter(NamedTuple):
    name: str
    kind: str
    choices: tuple[str, ...]
    default: object  # inspect.Parameter.empty where it must be written
    repeats: bool

    @property
    def is_needed(self) -> bool:
        return self.default is inspect.Parameter.empty and not self.repeats

    def __str__(self) -> str:
        if self.kind == "centre":
            return "x, y, z, toTarget"
        name = self.name + "..." * self.repeats
        default = self.default
        shown = isinstance(default, float | bool | str) and default
        return f"{name}={to_text(shown)}" if shown else name


class Signature(NamedTuple):
    name: str
    parameters: tuple[Parameter, ...]

    def __str__(self) -> str:
        needed = ", ".join(str(each) for each in self.parameters if each.is_needed)
        others = ", ".join(str(each) for each in self.parameters if not each.is_needed)
        optional = f"[{', ' * bool(needed)}{others}]" if others else ""
        return f"{self.name}({needed}{optional})"


class BlockCall(NamedTuple):
    """A call inside a trigger's block, or the one that trails it."""

    signature: Signature
    build: Callable[..., object]


@dataclass(frozen=True, slots=True)
class Trigger:
    name: str
    signature: Signature
    usage: str
    summary: str
    run: Callable[..., Wake | None]
    options: Mapping[str, BlockCall]
    reshape: Callable[[CallNode], ArgNodes] | None
    sends: bool
    cleans_up: bool


TRIGGERS: dict[str, Trigger] = {}


def trigger(
    options: Mapping[str, Callable[..., object]] | None = None,
    *,
    reshape: Callable[[CallNode], ArgNodes] | None = None,
    usage: str = "",
    sends: bool = False,
    cleans_up: bool = False,
    listed: dict[str, Trigger] = TRIGGERS,
) -> Callable[[F], F]:
    """Declare a trigger. Its name is the function's, and its summary the docstring's first part.

    The function takes a `TriggerRun`, and returns None when it has finished. `reshape` rearranges
    arguments that no plain signature fits, and `usage` then says how they are written. One that
    `sends` is an impact trigger. One that `cleans_up` is run a last time when it is cut short.
    """

    def declare(run: F) -> F:
        name = run.__name__.replace("_", "")
        signature = Signature(name, _parameters(run)[1:])
        summary = " ".join((inspect.getdoc(run) or "").partition("\n\n")[0].split())
        inner = {k: BlockCall(Signature(k, _parameters(v)), v) for k, v in (options or {}).items()}
        written = usage or str(signature)
        listed[name] = Trigger(
            name, signature, written, summary, run, inner, reshape, sends, cleans_up
        )
        return run

    return declare


def _parameters(function: Callable[..., object]) -> tuple[Parameter, ...]:
    found = []
    for each in inspect.signature(function).parameters.values():
        origin, parts = get_origin(each.annotation), get_args(each.annotation)
        choices = parts if origin is Literal else ()
        kind = parts[1] if origin is Annotated else _KINDS.get(each.annotation, "text")
        first, *others = each.name.split("_")
        name = first + "".join(map(str.title, others))
        found.append(Parameter(name, kind, choices, each.default, each.kind is each.VAR_POSITIONAL))
    return tuple(found)
