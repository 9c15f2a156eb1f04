"""JSON as people write it, with a line number for whatever is wrong in it."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted
from webgal_py.project import limits

if TYPE_CHECKING:
    from pydantic import ValidationError

JsonPath = Sequence[str | int]

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*(?:[\s\S]*?\*/|[\s\S]*)")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_TOKEN_START = re.compile(r"[^\s,:]")
_DECODER = json.JSONDecoder(strict=False)
_BRACKET = re.compile(rf"{_STRING}|//[^\n]*|/\*(?:[\s\S]*?\*/|[\s\S]*)|([\[{{])|([\]}}])")
_NAME_OR_BRACE = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]")
_MOST_REPEATS = 10
SYNTAX_HINT = 'names and text need "double quotes", and items need a comma between them'


@dataclass(frozen=True)
class JsonFile:
    file: str
    text: str
    value: object
    warnings: tuple[Diagnostic, ...] = ()

    def fault(self, code: str, path: JsonPath, message: str, hint: str) -> GameError:
        """An error that names this file, the line and the JSON path."""
        where = f"{show_path(path)}: " if path else ""
        return fault(code, where + message, hint, file=self.file, line=self.place_of(path)[0])

    def warning(self, code: str, path: JsonPath, message: str, hint: str) -> Diagnostic:
        """It has no subject, or only the first in the file would be reported."""
        error = self.fault(code, path, message, hint).diagnostic
        return replace(error, severity="warning", subject="")

    def place_of(self, path: JsonPath) -> tuple[int, int]:
        """The line and the column of the deepest part of `path` that the file has."""
        offset, value_at = 0, _after_gap(self.text, 0)
        for step in path:
            if value_at not in self._members:
                self._members[value_at] = dict(_members_at(self.text, value_at))
            if step not in self._members[value_at]:
                break
            offset, value_at = self._members[value_at][step]
        line = bisect(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _members(self) -> dict[int, dict[str | int, tuple[int, int]]]:
        """Of each object or list that has been looked into, by its offset."""
        return {}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]


def _members_at(text: str, start: int) -> Iterator[tuple[str | int, tuple[int, int]]]:
    """The keys or indices of the value that starts there, with where each and its value start."""
    if text[start] not in "[{":
        return
    at, indices = _after_gap(text, start + 1), count()
    while text[at] not in "]}":
        key, end = _DECODER.raw_decode(text, at) if text[start] == "{" else (next(indices), at)
        value_at = _after_gap(text, end)
        yield key, (at, value_at)
        at = _after_gap(text, _DECODER.raw_decode(text, value_at)[1])


def _after_gap(text: str, at: int) -> int:
    token = _TOKEN_START.search(text, at)
    return token.start() if token else at


def parse_json(text: str, file: str, warnings: tuple[Diagnostic, ...] = ()) -> JsonFile:
    """Read JSON. Comments, trailing commas and repeated names are accepted, with a warning."""
    _check_depth(text, file)
    try:
        try:
            return _loaded(text, file, warnings)
        except json.JSONDecodeError as strict_error:
            plain = _TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text))
            message = "comments and trailing commas are not standard JSON"
            hint = "they work here, but other programs may refuse the file"
            note = Diagnostic(
                "warning", "loose-json", message, hint, file, strict_error.lineno, subject=file
            )
            return _loaded(plain, file, (*warnings, note))
    except json.JSONDecodeError as error:
        message = f"not valid JSON at column {error.colno}: {error.msg}"
        raise fault("bad-json", message, SYNTAX_HINT, file=file, line=error.lineno) from None
    except ValueError:
        message = "this JSON holds a number that is too long"
        raise fault("bad-json", message, "make it shorter", file=file, line=1) from None


def _loaded(text: str, file: str, warnings: tuple[Diagnostic, ...]) -> JsonFile:
    has_repeats = False

    def object_of(pairs: list[tuple[str, object]]) -> dict[str, object]:
        nonlocal has_repeats
        members = dict(pairs)
        has_repeats |= len(members) < len(pairs)
        return members

    value = json.loads(text, strict=False, object_pairs_hook=object_of)
    repeats = islice(_repeated_names(text, file), _MOST_REPEATS) if has_repeats else ()
    return JsonFile(file, text, value, (*warnings, *repeats))


def _repeated_names(text: str, file: str) -> Iterator[Diagnostic]:
    objects: list[dict[str, int]] = []  # For each that is open, where its names stand.
    for token in _NAME_OR_BRACE.finditer(text):
        if token[0] == "{":
            objects.append({})
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            name = json.loads(token[1], strict=False)
            if name in objects[-1] and not name.startswith(("//", "_comment")):
                first, line = (
                    text.count("\n", 0, at) + 1 for at in (objects[-1][name], token.end(1))
                )
                lost = f"one on line {first}" if first < line else "first"
                message = f"{quoted(name)} is given twice, so the {lost} is ignored"
                hint = "rename one of them, or delete it"
                yield Diagnostic("warning", "duplicate-name", message, hint, file, line, file)
            objects[-1][name] = token.start()


def _check_depth(text: str, file: str) -> None:
    """Python's own bound varies with its version and with how deep the caller is."""
    depth = 0
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        for token in _BRACKET.finditer(text):
            depth += bool(token[1]) - bool(token[2])
            if depth > limits.JSON_DEPTH:
                message = f"this JSON nests too deeply: more than {limits.JSON_DEPTH} levels"
                line = text.count("\n", 0, token.start()) + 1
                raise fault("bad-json", message, "make it simpler", file=file, line=line)


def first_problem(error: "ValidationError") -> tuple[JsonPath, str]:
    """pydantic's first complaint, in an author's words."""
    problem = error.errors(include_url=False)[0]
    if problem["type"] in ("model_type", "dataclass_type", "dict_type"):
        return problem["loc"], "should be an object, {...}"
    if problem["type"] == "missing":
        return problem["loc"], "is missing"
    return problem["loc"], problem["msg"].removeprefix("Value error, ").removeprefix("Input ")


def show_path(path: JsonPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def _blank(match: re.Match[str]) -> str:
    """Keep strings; turn the rest into spaces, so that lines and columns hold."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])
