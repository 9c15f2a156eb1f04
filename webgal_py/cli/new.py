"""The `new` command."""

from pathlib import Path
from typing import Annotated

import typer

from webgal_py.diagnostics import printable
from webgal_py.messages import localized
from webgal_py.tools.shell_quoting import as_argument


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    language: Annotated[
        str | None,
        typer.Option(metavar="en|zh_CN|ja", help="Of the story and its notes; else the system's."),
    ] = None,
) -> None:
    """Start a small game that plays at once."""
    from webgal_py.tools.new import WORDS, create_game, system_language

    language = language or system_language()
    if language not in WORDS:
        raise typer.BadParameter(
            localized(f"give one of {', '.join(WORDS)}"), param_hint="--language"
        )
    create_game(folder, language)
    places = {"folder": folder, "game": as_argument(folder), "scene": folder / "scene/start.txt"}
    print(printable(WORDS[language].next_steps.format(**places)))
