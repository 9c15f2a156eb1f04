"""One record for every fault in a game."""

import difflib
import os
import sys
from bisect import bisect
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Literal

from webgal_py.messages import localized

Severity = Literal["error", "warning"]
_COMPARED = 100
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\ufffd")


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong, where, and how to mend it. `file` is relative to the game's folder."""

    severity: Severity
    code: str
    message: str
    hint: str = ""
    file: str = ""
    line: int = 0
    # The file at fault, when that is not the scene: many lines may trip over one broken file.
    subject: str = field(default="", compare=False)
    column: int = 0  # from 1, where it is known

    def at(self, file: str, line: int) -> "Diagnostic":
        """Place this on the scene line that met it; a place it already has joins the message."""
        message = f"{self._place()}{self.message}"
        return replace(self, file=file, line=line, column=0, message=message)

    def to_json(self) -> dict[str, object]:
        return {
            "event": "diagnostic",
            "severity": self.severity,
            "code": self.code,
            "file": self.file,
            "line": self.line,
            **({"column": self.column} if self.column else {}),
            "message": self.message,
            "hint": self.hint,
        }

    def localized(self, locale: str = "") -> "Diagnostic":
        """For showing: in the language of `locale`, such as "zh-cn", or else the system's."""
        message, hint = (localized(text, self.code, locale) for text in (self.message, self.hint))
        return replace(self, message=message, hint=hint)

    def localized_text(self, locale: str = "") -> str:
        """The whole message. Its place, severity and code stay English, for searching."""
        shown = self.localized(locale)
        text = f"{self._place()}{self.severity}[{self.code}]: {shown.message}"
        return f"{text}\n  {localized('hint', locale=locale)}: {shown.hint}" if self.hint else text

    def _place(self) -> str:
        if not self.file:
            return ""
        if self.column:
            return f"{self.file}:{self.line}:{self.column}: "
        return f"{self.file}:{self.line}: " if self.line else f"{self.file}: "

    def __str__(self) -> str:
        return self.localized_text("en")


class GameError(Exception):
    """A fault that stops one piece of work. `diagnostic` says what it was."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def fault(
    code: str, message: str, hint: str, *, file: str = "", line: int = 0, subject: str = ""
) -> GameError:
    return GameError(Diagnostic("error", code, message, hint, file, line, subject or file))


def warning(code: str, message: str, hint: str, *, subject: str = "") -> Diagnostic:
    return Diagnostic("warning", code, message, hint, subject=subject)


def diagnostic_for(error: Exception, outcome: str, file: str = "") -> Diagnostic:
    """For whatever ended a job, foreseen or not. `outcome` says what came of it."""
    if isinstance(error, GameError):
        return error.diagnostic
    if os.environ.get("WEBGAL_PY_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(error, MemoryError):
        hint = "close other programs, or make the game's largest files smaller"
        return fault("out-of-memory", f"{outcome}: memory ran out", hint, file=file).diagnostic
    message = f"{outcome}: {type(error).__name__}: {error}"
    hint = "set WEBGAL_PY_DEBUG=1 for the details to report"
    return fault("unexpected-error", message, hint, file=file).diagnostic


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for."""
    # Matching is quadratic, and both sides come from the game.
    return _nearest(name[:100].casefold(), tuple(islice(known, 2000)), cutoff)


@lru_cache(64)  # One slip is often made on many lines.
def _nearest(wanted: str, known: tuple[str, ...], cutoff: float) -> str | None:
    folded, by_start, by_end = _indexed(known)
    likeliest = by_start
    if len(likeliest) > _COMPARED:  # A slip seldom spoils both the start and the end of a name.
        backwards = _around(wanted[::-1], by_end)
        likeliest = [*_around(wanted, by_start), *(other[::-1] for other in backwards)]
    matches = difflib.get_close_matches(wanted, likeliest, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


@lru_cache(8)
def _indexed(known: tuple[str, ...]) -> tuple[dict[str, str], list[str], list[str]]:
    folded = {other[:100].casefold(): other for other in known}
    return folded, sorted(folded), sorted(other[::-1] for other in folded)


def _around(name: str, ordered: list[str]) -> list[str]:
    start = max(0, bisect(ordered, name) - _COMPARED // 4)
    return ordered[start : start + _COMPARED // 2]


def suggest(name: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that offers the nearest known name, if any is near."""
    match = nearest(name, known)
    return otherwise if match is None else f'did you mean "{match}"?'


def quoted(text: str) -> str:
    """Game text, short enough for a message."""
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def printable(text: str) -> str:
    """A game's text must not steer the terminal."""
    return text.translate(_CONTROLS)


def print_diagnostic(diagnostic: Diagnostic) -> None:
    """Play goes on though nobody reads the output any more."""
    with suppress(OSError):
        if sys.stdout:
            sys.stdout.flush()  # So that it stands where it happened when both go to one place.
    with suppress(OSError):
        print(printable(diagnostic.localized_text()), file=sys.stderr, flush=True)


class Reporter:
    """Passes each fault on once, however often play meets it."""

    def __init__(self, sink: Callable[[Diagnostic], None]) -> None:
        self._sink = sink
        self._seen: set[object] = set()

    def __call__(self, diagnostic: Diagnostic) -> None:
        key = (diagnostic.code, diagnostic.subject) if diagnostic.subject else diagnostic
        if key not in self._seen:
            self._seen.add(key)
            self._sink(diagnostic)
