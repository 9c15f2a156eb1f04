"""The `skill` command."""

import math
from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags, output
from webgal_py.diagnostics import Diagnostic, print_diagnostic, printable
from webgal_py.messages import localized
from webgal_py.project import limits
from webgal_py.project.game import open_game


def skill(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A game's folder.")],
    id_: Annotated[int, typer.Argument(metavar="ID", help="A row of skill/skills.json.")],
    hp: Annotated[
        float,
        typer.Option(min=1, max=limits.MAGNITUDE, metavar="N", help="The health of each side."),
    ] = 100,
    distance: Annotated[
        float,
        typer.Option(
            min=0, max=limits.MAGNITUDE, metavar="M", help="How far apart they are, in metres."
        ),
    ] = 4,
    as_json: flags.JsonOption = False,
) -> None:
    """Cast one skill at a dummy, and print its timeline."""
    from webgal_py.tools.skill import trial

    if math.isnan(hp + distance):
        raise typer.BadParameter(localized("give a number"), param_hint="--hp or --distance")
    for event in trial(open_game(game), id_, hp=float(hp), distance=float(distance)):
        if isinstance(event, Diagnostic):
            print_diagnostic(event)
        elif as_json:
            output.print_json(event.to_json())
        else:
            print(printable(output.skill_line(event.to_json())))
