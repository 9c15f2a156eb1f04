"""The `import-psd` command."""

from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli.art_summary import print_summary
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import print_diagnostic
from webgal_py.tools.psd.dependency import require_psd_tools


def import_psd(
    file: Annotated[Path, typer.Argument(metavar="FILE.psd", help="A layered PSD or PSB file.")],
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The character's folder: my-game/figure/NAME.")
    ],
    force: Annotated[
        bool, typer.Option("--force", help="Replace the figure.json and parts that are there.")
    ] = False,
) -> None:
    """Turn a layered PSD into a character's folder."""
    require_psd_tools()
    from webgal_py.tools.psd import importing

    with progress_bar() as progress:
        figure = importing.import_psd(file, folder, print_diagnostic, progress, force=force)
    print_summary(figure, folder)
