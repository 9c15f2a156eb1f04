"""Prints results as text, as the manual's Markdown, or as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from measure.benchmark.results import Entry, Result
from measure.benchmark.rows import RATES

Table = list[list[str]]
Notes = Mapping[str, str]

_ART = {"png": "PNG", "webp": "WebP", "": ""}
_VERDICTS = {True: "met", False: "missed", None: ""}


def as_text(results: Sequence[Result], notes: Notes) -> str:
    def aligned(table: Table) -> str:
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)

    footer = "\n".join(f"{name}: {note}" for name, note in notes.items())
    return "\n\n".join([*map(aligned, _tables(results)), footer])


def as_markdown(results: Sequence[Result], notes: Notes) -> str:
    def piped(table: Table) -> str:
        head, *body = (f"| {' | '.join(line)} |" for line in table)
        return "\n".join([head, "|---" * len(table[0]) + "|", *body])

    footer = "\n".join(f"- {name}: {note}" for name, note in notes.items())
    return "\n\n".join([*map(piped, _tables(results)), footer])


def as_json(results: Sequence[Result], notes: Notes) -> str:
    def described(entry: Entry) -> dict[str, object]:
        return asdict(entry) | {"median": entry.median}

    rows = [
        {
            "figure": result.row.figure,
            "title": result.row.title,
            "unit": result.row.unit,
            "art": result.art,
            "ours": described(result.ours),
            "peers": [described(peer) for peer in result.peers],
            "ratio": result.ratio,
            "target": _target(result),
            "met": result.is_met,
        }
        for result in results
    ]
    return json.dumps({"rows": rows, "notes": notes}, indent=1)


def _tables(results: Sequence[Result]) -> list[Table]:
    compared = [["Measure", "Art", "webgal-py", "Peer", "Its figure", "Ratio", "Target", ""]]
    alone = [["Measure", "Art", "webgal-py", "Target", ""]]
    for result in results:
        row, best_peer, ratio = result.row, result.best_peer, result.ratio
        line = [f"{row.title} ({row.unit})", _ART[result.art], _cell(result.ours)]
        verdict = [_target(result), _VERDICTS[result.is_met]]
        if row.peer is None:
            alone.append(line + verdict)
            continue
        line += [best_peer.title, _cell(best_peer)] if best_peer else ["", "not run"]
        line.append("" if ratio is None else f"{_number(ratio)}×")
        compared.append(line + verdict)
    return [table for table in (compared, alone) if len(table) > 1]


def _cell(entry: Entry) -> str:
    """The median, then the least and the most."""
    if entry.median is None:
        return entry.excuse
    spread = f" ({_number(min(entry.samples))}–{_number(max(entry.samples))})"
    return _number(entry.median) + (spread if len(entry.samples) > 1 else "")


def _target(result: Result) -> str:
    row = result.row
    if row.ratio is not None:
        return f"{'≥' if row.unit in RATES else '≤'} {row.ratio:g}×"
    return "" if row.bound is None else f"{'≥' if row.unit in RATES else '<'} {row.bound:g}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{3 if value >= 1 else 2}g}"
