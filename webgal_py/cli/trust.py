"""The `trust` command."""

from typing import Annotated

import typer

from webgal_py.cli import flags
from webgal_py.diagnostics import printable
from webgal_py.messages import localized
from webgal_py.project.game import open_game


def trust(
    game: flags.GameArgument = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Stop trusting the game's scripts.")
    ] = False,
) -> None:
    """Let the Live2D and Spine scripts in a game's lib/ run on this computer."""
    from webgal_py.tools.trust import set_trust

    for line in set_trust(open_game(game).files, is_trusted=not forget):
        print(printable(localized(line)))
