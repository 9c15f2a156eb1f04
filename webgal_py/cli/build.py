"""The `build` command."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgal_py.cli import flags
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import fault, print_diagnostic, printable
from webgal_py.messages import localized
from webgal_py.project.extras import require_extra
from webgal_py.project.game import Game, open_game
from webgal_py.tools.build.pins import PLATFORMS

if TYPE_CHECKING:
    from webgal_py.models.scripts.runtimes import RuntimeKind

_ALL = ",".join(PLATFORMS)


def build(
    game: flags.GameArgument = None,
    systems: Annotated[
        str, typer.Option("--for", metavar=_ALL, help="The systems to build for.")
    ] = _ALL,
    out: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Folder for the archives.")
    ] = Path("dist"),
    force: Annotated[
        bool, typer.Option("--force", help="Build even if `check` finds errors.")
    ] = False,
) -> None:
    """Pack a game for players who have no Python."""
    chosen = list(dict.fromkeys(re.findall(r"\w+", systems.lower())))
    if not chosen or set(chosen) - set(PLATFORMS):
        raise typer.BadParameter(localized(f"give one or more of {_ALL}"), param_hint="--for")
    opened = open_game(game)
    if opened.is_one_scene:
        hint = "name the game's folder, the one that holds scene/"
        raise fault("no-game", f"{game} is one scene, and only a whole game can be built", hint)
    require_extra("build")
    used, runtimes = _check(opened, force)
    from webgal_py.tools.build import builder

    with progress_bar() as progress:
        archives = builder.build(opened, used, runtimes, chosen, out, print_diagnostic, progress)
    for path in archives:
        print(printable(localized(f"Wrote {path}: {path.stat().st_size / 1e6:.1f} MB")))


def _check(game: Game, force: bool) -> "tuple[frozenset[str], set[RuntimeKind]]":
    """Gives the files that the game names, and the runtimes that its models need."""
    from webgal_py.cli.check_text import print_report
    from webgal_py.tools.check.cached_files import CachedFiles
    from webgal_py.tools.check.checker import check

    files = CachedFiles(game.files.root)
    report = check(replace(game, files=files))
    if report.findings:
        print_report(report, in_full=False)
    if report.count("error") and not force:
        hint = "mend them, or add --force to build all the same"
        raise fault("check-failed", "the game has errors, so nothing was built", hint)
    return files.found(), report.summary.runtimes if report.summary else set()
