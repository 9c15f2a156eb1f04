"""One parsed line, and how a command reads its arguments."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.project import limits
from webgal_py.script.declarations import COMMANDS, Declaration, Flow, Meaning
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import Value, parse_number, to_json, to_text

_RETIRED = Declaration("", Flow.NEXT)


class Statement(NamedTuple):
    """One line of a scene. Dialogue has the command `say`; lines count from 1."""

    file: str
    line: int
    command: str
    content: str
    args: Mapping[str, Value]

    @property
    def declaration(self) -> Declaration:
        return COMMANDS.get(self.command, _RETIRED)

    def content_is(self, meaning: Meaning) -> bool:
        return self.declaration.content is meaning

    def parts(self, meaning: Meaning) -> dict[str, str]:
        """What has that meaning, by argument; "" is the content. A required one may be empty."""
        command = self.declaration
        found = {"": self.content} if command.content is meaning else {}
        for key in command.keys_by_meaning.get(meaning, ()):
            if key in self.args or command.arguments[key].is_required:
                found[key] = to_text(self.args.get(key, ""))
        return found

    def to_json(self) -> dict[str, object]:
        args = {key: to_json(value) for key, value in self.args.items()}
        return {"line": self.line, "command": self.command, "content": self.content, "args": args}


class Arguments:
    """A statement's arguments, coerced. One that is absent or does not fit gives its default."""

    __slots__ = ("_declared", "_written")

    def __init__(self, statement: Statement) -> None:
        self._written = statement.args
        self._declared = statement.declaration.arguments

    def __contains__(self, key: str) -> bool:
        return key in self._written

    @property
    def written(self) -> Mapping[str, Value]:
        return self._written

    def flag(self, key: str) -> bool:
        value = self._written.get(key, False)
        return value.lower() == "true" if isinstance(value, str) else bool(value)

    def text(self, key: str) -> str:
        return reveal(self.raw(key))

    def raw(self, key: str) -> str:
        """For text that is still to be parsed: what a player typed stays protected in it."""
        value = self._written.get(key, self._default(key))
        return "" if value is None else to_text(value)

    def number(self, key: str, default: float | None = None) -> float:
        """Never negative, as every number that a command takes is a time, a volume or an order."""
        value = self._written.get(key)
        number = parse_number(reveal(value)) if isinstance(value, str) else value
        if number is not None and math.isfinite(number):
            return min(max(0.0, float(number)), limits.MAGNITUDE)
        return float(self._default(key) or 0) if default is None else default

    def _default(self, key: str) -> Value | None:
        return self._declared[key].default if key in self._declared else None
