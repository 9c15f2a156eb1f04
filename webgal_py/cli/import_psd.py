"""The `import-psd` command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgal_py.cli.output import as_argument
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import complain, printable

if TYPE_CHECKING:
    from webgal_py.tools.psd.arranging import Arrangement

_LISTED_AT_MOST = 20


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
    from webgal_py.tools.psd import importing

    with progress_bar() as progress:
        parts = importing.import_psd(file, folder, complain, progress, force=force)
    print(printable("\n".join(_summary(parts, folder))))


def _summary(parts: "Arrangement", folder: Path) -> list[str]:
    real = Path(os.path.normpath(folder.absolute()))
    count = sum(sheet is not None for sheet in parts.images.values())
    lines = [f"Wrote {count} part{'s' * (count != 1)} and figure.json to {folder}"]
    lists = [("Shown", parts.worn), ("Hidden", parts.hidden)]
    lists += [("One of", items) for items in parts.alternatives.values()]
    for title, items in lists:
        if items:
            more = ", ..." * (len(items) > _LISTED_AT_MOST)
            lines.append(f"  {title}: {', '.join(items[:_LISTED_AT_MOST])}{more}")
    switches = [items[-1] for items in parts.alternatives.values()][-1:] or parts.hidden[:1]
    lines += ["Try it in a scene:", f"  character:{real.name}/{','.join(['default', *switches])};"]
    if real.parent.name == "figure":
        game = folder.parent.parent if folder.parent.name == "figure" else real.parent.parent
        lines += [
            "Or look at it:",
            f"  webgal-py preview {as_argument(game)} {as_argument(real.name)}",
        ]
    else:
        lines.append(f"First move the folder into your game, as figure/{real.name}")
    return lines
