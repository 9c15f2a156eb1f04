"""The `import-psd` command."""

from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags
from webgal_py.cli.art_summary import print_summary
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import print_diagnostic
from webgal_py.project.extras import require_extra


def import_psd(
    file: Annotated[Path, typer.Argument(metavar="FILE.psd", help="A layered PSD or PSB file.")],
    folder: flags.CharacterFolderArgument,
    force: flags.ReplacePartsOption = False,
) -> None:
    """Turn a layered PSD into a character's folder."""
    require_extra("psd")
    from webgal_py.tools.psd import importing

    with progress_bar() as progress:
        figure = importing.import_psd(file, folder, print_diagnostic, progress, force=force)
    print_summary(figure, folder)
