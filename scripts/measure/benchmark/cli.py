"""Measure webgal-py beside Ren'Py and WebGAL. docs/dev/speed.md gives the method."""

import argparse
import os
import platform
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from measure import ROOT
from measure.benchmark import report, workload
from measure.benchmark.art import ENCODINGS
from measure.benchmark.engine import Engine, Workspace
from measure.benchmark.our_engine import OurEngine
from measure.benchmark.renpy_peer import RENDERERS, renpys
from measure.benchmark.results import measure
from measure.benchmark.rows import COMPARED, OURS_ONLY, ROWS
from measure.benchmark.webgal_peers import Parser, WebGAL

_GROUPS = [*dict.fromkeys(row.group for row in ROWS)]
_SETS = {"compared": COMPARED, "ours-only": OURS_ONLY, "all": ROWS}
_PEERS = ("renpy", "webgal", "parser")


def main(arguments: Sequence[str] | None = None) -> None:
    flags = _parser().parse_args(arguments)
    named = [row for name in flags.rows for row in _SETS.get(name, ())]
    rows = [row for row in ROWS if row in named or row.group in flags.rows]
    folder = flags.folder.resolve()
    workloads = [workload.build(folder, suffix) for suffix in flags.art]
    wanted = {row.peer for row in rows} & set(flags.peers)
    with Workspace(folder) as workspace:
        peers = [*renpys(workspace, flags.renderers), WebGAL(workspace), Parser(workspace)]
        engines = [OurEngine(workspace), *(peer for peer in peers if peer.family in wanted)]
        load_before = os.getloadavg()[0]
        results = measure(rows, engines, workloads, flags.runs)
    notes = {engine.title: _version_note(engine) for engine in engines}
    notes["Machine"] = _machine()
    notes["Runs"] = f"{flags.runs}; load {load_before:.1f} before, {os.getloadavg()[0]:.1f} after"
    print(flags.form(results, notes))
    entries = [entry for result in results for entry in (result.ours, *result.peers)]
    if any(entry.excuse == "failed" for entry in entries):
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)

    def several(flag: str, choices: Sequence[str], default: Sequence[str] | None) -> None:
        text = f"any of {', '.join(choices)}" + (f" [{' '.join(default)}]" if default else "")
        parser.add_argument(
            flag, nargs="+", choices=choices, default=default, metavar="NAME", help=text
        )

    several("--rows", [*_GROUPS, *_SETS], ["all"])
    several("--peers", [*_PEERS, "none"], _PEERS)
    several("--renderers", RENDERERS, None)
    several("--art", [*ENCODINGS], [*ENCODINGS])
    parser.add_argument("--runs", type=int, default=5, help="processes for each figure [5]")
    parser.add_argument(
        "--folder", type=Path, default=ROOT / ".bench", help="for the workload and peers [.bench]"
    )
    forms = parser.add_mutually_exclusive_group()
    for flag, form, text in (
        ("--json", report.as_json, "print every sample"),
        ("--markdown", report.as_markdown, "print the tables of docs/dev/speed.md"),
    ):
        forms.add_argument(flag, dest="form", action="store_const", const=form, help=text)
    parser.set_defaults(form=report.as_text)
    return parser


def _version_note(engine: Engine) -> str:
    command = engine.install_hint()
    return f"absent; install it with `{command}`" if command else engine.version()


def _machine() -> str:
    info = Path("/proc/cpuinfo").read_text()
    model = found[1] if (found := re.search(r"model name\s*: (.+)", info)) else platform.machine()
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    cores = len(os.sched_getaffinity(0))
    return f"{cores} cores of {model}, {system}, Python {platform.python_version()}"
