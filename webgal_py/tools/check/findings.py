"""The faults found so far, each once, and the routes that lead to them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project import limits
from webgal_py.story.route import Route
from webgal_py.tools.shell_quoting import as_argument

_OF_ONE_TARGET = ("unknown-target", "unknown-combatant")


class Finding(NamedTuple):
    diagnostic: Diagnostic
    route: Route | None = None  # on which `run` meets it

    def to_json(self) -> dict[str, object]:
        if self.route is None or not (flags := flags_of(self.route)):
            return self.diagnostic.to_json()
        told = replace(self.diagnostic, hint=f"{self.diagnostic.hint} (route: {flags})")
        choose, inputs = list(self.route.choices), list(self.route.inputs)
        return told.to_json() | {"choose": choose, "inputs": inputs, "seed": self.route.start.seed}


def flags_of(route: Route) -> str:
    """What to give `run`, `shot` or `record` to take that route."""
    flags = [f"--choose {','.join(map(str, route.choices))}"] if route.choices else []
    flags += [f"--input {as_argument(text)}" for text in route.inputs]
    return " ".join([*flags, f"--seed {route.start.seed}"] if route.start.seed else flags)


def _name_in(diagnostic: Diagnostic) -> list[str]:
    return diagnostic.message.split('"')[1:2]


class Findings:
    def __init__(self) -> None:
        self._by_line: dict[tuple[str, int], list[Finding]] = {}
        self._in_their_files: set[str] = set()
        self._warnings = 0

    def add(self, diagnostic: Diagnostic) -> None:
        if self._is_new(diagnostic):
            self._keep(Finding(diagnostic))
            self._in_their_files.add(diagnostic.at("", 0).message)

    def add_met(self, diagnostic: Diagnostic, route: Route | None) -> None:
        """A fault that a route met. If it is known already, it gains the route."""
        known = self._by_line.get((diagnostic.file, diagnostic.line), [])
        for index, (other, its_route) in enumerate(known):
            if other.code != diagnostic.code:
                continue
            # A line has one target, whatever is said of it.
            if other.message == diagnostic.message or other.code in _OF_ONE_TARGET:
                known[index] = Finding(other, its_route or route)
                return
            if other.code == "unset-variable" and _name_in(other) == _name_in(diagnostic):
                return
        if self._is_new(diagnostic):
            self._keep(Finding(diagnostic, route))

    def lines(self, *codes: str) -> set[tuple[str, int]]:
        """Those with a fault of one of these codes, or of any."""
        return {(d.file, d.line) for d, _ in self if d.code in codes or not codes}

    def __iter__(self) -> Iterator[Finding]:
        return (finding for place in sorted(self._by_line) for finding in self._by_line[place])

    def _keep(self, finding: Finding) -> None:
        found = finding.diagnostic
        if found.severity == "warning":
            self._warnings += 1
            if self._warnings > limits.WARNINGS + 1:
                return
            if self._warnings > limits.WARNINGS:
                message = f"there are over {limits.WARNINGS:,} warnings; the rest are left out"
                last = warning("too-large", message, "mend these, and check again")
                finding = Finding(last.at(found.file, found.line))
        self._by_line.setdefault((found.file, found.line), []).append(finding)

    def _is_new(self, diagnostic: Diagnostic) -> bool:
        """A broken file is reported where it is broken, not again at each line that uses it."""
        return diagnostic.message not in self._in_their_files and not any(
            (other.code, other.message) == (diagnostic.code, diagnostic.message)
            for other, _ in self._by_line.get((diagnostic.file, diagnostic.line), [])
        )
