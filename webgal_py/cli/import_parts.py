"""The `import-parts` command."""

from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags
from webgal_py.cli.art_summary import print_summary
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import print_diagnostic, printable
from webgal_py.messages import localized


def import_parts(
    source: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Images of her parts, all of one size.")
    ],
    folder: flags.CharacterFolderArgument,
    force: flags.ReplacePartsOption = False,
) -> None:
    """Turn a folder of part images into a character's folder."""
    from webgal_py.tools.parts import importing

    with progress_bar() as progress:
        made = importing.import_parts(source, folder, print_diagnostic, progress, force=force)
    guesses = {
        'Order, back to front ("z")': made.order,
        "Placed by size alone": made.unknown,
        'Shadows, which multiply ("blend")': made.multiplied,
        'The usual look ("default")': made.figure["presets"]["default"],
    }
    lines = (
        f"  {localized(title)}: {', '.join(names)}" for title, names in guesses.items() if names
    )
    print(printable("\n".join([localized("Guessed, for you to change in figure.json:"), *lines])))
    print_summary(made.figure, folder)
