"""The `check` command."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags, output
from webgal_py.project.game import open_game

# A check keeps most of what it makes, so looking for garbage often only takes time.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def check(
    game: Annotated[
        Path | None,
        typer.Argument(
            metavar="GAME-OR-FILE",
            help="A game's folder, or a scene, JSON or .dsl file. Without it: ./game or the demo.",
        ),
    ] = None,
    as_json: flags.JsonOption = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    in_full: Annotated[bool, typer.Option("--all", help="Shorten no list.")] = False,
) -> None:
    """Find the faults that a player would meet, without playing."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from webgal_py.cli import check_text
    from webgal_py.tools.check import checker

    report = checker.check(open_game(game))
    if as_json:
        for finding in report.findings:
            output.print_json(finding.to_json())
    else:
        check_text.print_report(report, in_full=in_full)
    if report.count("error") or (strict and report.findings):
        raise typer.Exit(1)
