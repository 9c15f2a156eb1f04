"""The `split` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgal_py.cli import flags
from webgal_py.cli.art_summary import print_summary, short_list
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import print_diagnostic, printable
from webgal_py.messages import counted, localized
from webgal_py.project.game import Game, open_game

if TYPE_CHECKING:
    from webgal_py.tools.split.rewriting import SceneChange
    from webgal_py.tools.split.splitting import Split


def split(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Whole images of one character, or their folder."),
    ],
    folder: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help=flags.CHARACTER_FOLDER_HELP)
    ],
    rewrite: Annotated[
        Path | None,
        typer.Option(metavar="GAME", help="Show the changeFigure lines that become character."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Change those lines without asking. A copy is kept.")
    ] = False,
    force: flags.ReplacePartsOption = False,
) -> None:
    """Turn whole images into one body and small patches."""
    from webgal_py.tools.split import rewriting, splitting

    if yes and not rewrite:
        raise typer.BadParameter(localized("it needs --rewrite GAME"), param_hint="--yes")
    game = open_game(rewrite) if rewrite else None
    name = rewriting.name_in(game, folder) if game else ""
    with progress_bar() as progress:
        made = splitting.split(
            files, folder, print_diagnostic, progress, force=force, may_repeat=bool(game)
        )
    if made.was_there:
        print(printable(localized(f"{folder} already holds these images")))
    else:
        _print_savings(made)
        print_summary(made.figure, folder)
    if game:
        _rewrite(game, rewriting.plan(game, name, made.presets, print_diagnostic), is_agreed=yes)


def _print_savings(made: "Split") -> None:
    presets = list(made.presets.values())
    bodies = "1 body" if made.bodies == 1 else f"{made.bodies} bodies"
    sizes = f"{_size(made.bytes_before)} became {_size(made.bytes_after)}"
    print(localized(f"Split {counted(len(presets), 'image')} into {bodies} and patches: {sizes}"))
    listed = short_list(presets)
    print(printable(localized(f"  Each is a preset: {listed}\n  Guessed default: {presets[0]}")))


def _rewrite(game: Game, changes: list["SceneChange"], *, is_agreed: bool) -> None:
    from webgal_py.tools.split.rewriting import apply

    print()
    for scene in changes:
        for line in scene.lines:
            remark = f" stays: {line.note}" if line.new is None else line.note and f" {line.note}"
            signed = {" ": line.old} if line.new is None else {"-": line.old, "+": line.new}
            shown = (
                f"  {sign} {text.lstrip(chr(0xFEFF)).strip()}" for sign, text in signed.items()
            )
            print(printable("\n".join([f"{scene.path}:{line.number}:{localized(remark)}", *shown])))
    lines = [line for scene in changes for line in scene.lines]
    changing = sum(line.new is not None for line in lines)
    if staying := len(lines) - changing:
        print(localized(f"Keep the images: they are still needed by {counted(staying, 'line')}"))
    if not changing:
        print(localized("There is no changeFigure line to change"))
        return
    scenes = sum(scene.new != scene.old for scene in changes)
    what = f"{counted(changing, 'line')} in {counted(scenes, 'scene')}"
    if is_agreed or _agrees(localized(f"Change {what}, keeping a copy? [y/N] ")):
        print(printable(localized(f"Changed {what}. The old scenes are in {apply(game, changes)}")))
    else:
        print(localized(f"No scene was changed. To change {what}, run this again with --yes"))


def _agrees(question: str) -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    try:
        return input(question).strip().lower() in ("y", "yes", "ｙ")
    except EOFError:
        return False


def _size(count: int) -> str:
    return f"{count / 1e6:.2f} MB" if count >= 100_000 else f"{count / 1e3:.1f} kB"
