"""A check's report for people: faults on standard error, grouped, and then the summary."""

import sys
from collections.abc import Iterator, Sequence

from webgal_py.diagnostics import printable
from webgal_py.messages import counted, localized
from webgal_py.tools.check.checker import Report, Summary
from webgal_py.tools.check.findings import Finding, flags_of
from webgal_py.tools.check.routes.explorer import Ending
from webgal_py.tools.check.routes.reachability import Reach

_FAULTS_A_CODE, _PLACES, _LISTED = 8, 4, 12
_BOUNDS = {
    Reach.EXACT: "There are too many routes to play each one",
    Reach.ROUGH: "There are too many routes to keep track of every variable",
    Reach.PLAIN: "There are too many routes to follow anything but the jumps",
}


def print_report(report: Report, *, in_full: bool) -> None:
    for line in _fault_lines(report.findings, in_full):
        print(printable(line), file=sys.stderr)
    sys.stderr.flush()
    for line in _summary_lines(report.summary, in_full) if report.summary else ():
        print(printable(line))
    errors, warnings = report.count("error"), report.count("warning")
    verdict = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}."
    print(localized(verdict if report.findings else "No faults found."))


def _fault_lines(findings: Sequence[Finding], in_full: bool) -> Iterator[str]:
    """Errors first. Lines with the very same fault share one entry."""
    kinds: dict[tuple[str, str], dict[str, list[Finding]]] = {}
    for finding in findings:
        fault = finding.diagnostic
        kind = kinds.setdefault((fault.severity, fault.code), {})
        kind.setdefault(fault.message, []).append(finding)
    for (_, code), kind in sorted(kinds.items(), key=lambda item: (item[0][0], len(item[1]))):
        repeats = list(kind.values())
        shown = len(repeats) if in_full or len(repeats) == _FAULTS_A_CODE + 1 else _FAULTS_A_CODE
        for first, *others in repeats[:shown]:
            yield first.diagnostic.localized_text()
            if first.route and (flags := flags_of(first.route)):
                yield localized(f"  route: {flags}")
            if others:
                yield localized(
                    f"  also at: {_places(others, len(others) if in_full else _PLACES)}"
                )
        if left := [finding for group in repeats[shown:] for finding in group]:
            files = counted(len({finding.diagnostic.file for finding in left}), "file")
            yield localized(f"... and {len(left):,} more [{code}] in {files}; --all lists them")
        yield ""


def _places(findings: Sequence[Finding], most: int) -> str:
    places = [f"{f.diagnostic.file}:{f.diagnostic.line}" for f in findings]
    listed = ", ".join(places[:most])
    return f"{listed} and {len(places) - most:,} more" if len(places) > most else listed


def _summary_lines(summary: Summary, in_full: bool) -> Iterator[str]:
    routes = summary.routes
    scenes, lines, words = summary.scenes, summary.lines, summary.words
    yield localized(
        f"{counted(scenes, 'scene')}, {counted(lines, 'line')}, {counted(words, 'word')}."
    )
    if summary.unused is None and routes.start:
        yield localized(f"Routes start at {routes.start}.")
    reached = [_ending(ending) for ending in routes.endings if ending.is_reached]
    yield from _listed(f"{counted(len(reached), 'ending')} reached", reached, in_full)
    if possible := [_ending(ending) for ending in routes.endings if not ending.is_reached]:
        yield from _listed(
            f"{len(possible):,} more not reached, but not ruled out", possible, in_full
        )
    if routes.reach is not Reach.EXACT or not routes.has_tried_all:
        bound = _BOUNDS[routes.reach]
        yield localized(f"{bound}: the search hit its limit, and may have missed faults.")
    if summary.unused is not None:
        yield from _listed(counted(len(summary.unused), "unused asset"), summary.unused, in_full)


def _ending(ending: Ending) -> str:
    place = f"{ending.origin.file}:{ending.origin.line}"
    if not ending.is_reached:
        return place
    route = flags_of(ending.route) if ending.route else localized("on a later playthrough")
    return f"{place}  {route}".strip()


def _listed(title: str, items: Sequence[str], in_full: bool) -> Iterator[str]:
    yield localized(f"{title}{':' if items else '.'}")
    shown = len(items) if in_full or len(items) == _LISTED + 1 else _LISTED
    yield from (f"  {item}" for item in items[:shown])
    if len(items) > shown:
        yield localized(f"  ... and {len(items) - shown:,} more; --all lists them")
