"""Starts a game. The usual ways to ask for that need no typer, which is slow to import."""

import os
import secrets
from pathlib import Path

from webgal_py.diagnostics import Reporter, print_diagnostic
from webgal_py.project.game import open_game
from webgal_py.story.runner import Start
from webgal_py.story.translation.languages import in_language


def play(
    game: Path | None,
    scene: str | None,
    *,
    fullscreen: bool = False,
    watch: bool = False,
    language: str | None = None,
) -> None:
    from webgal_py.app import launch

    watcher = None
    if watch:
        from webgal_py.tools.watch.launch import watching

        watcher = watching()
    start = Start.at(scene, secrets.randbits(63))
    launch.play(
        in_language(open_game(game), language),
        start,
        Reporter(print_diagnostic),
        fullscreen=fullscreen,
        watch=watcher,
    )


def as_plain_play(arguments: list[str]) -> tuple[Path | None, str | None] | None:
    """The game and scene of `play [GAME] [--scene FILE]`. A bare word may be another command."""
    is_named, scene = arguments[:1] == ["play"], None
    rest = arguments[is_named:]
    if rest[-2:-1] == ["--scene"]:
        *rest, _, scene = rest
    if not rest:
        return None, scene
    is_path = os.path.isdir(rest[0]) and not rest[0].startswith("-")
    is_no_command = is_named or Path(rest[0]).name != rest[0]
    return (Path(rest[0]), scene) if len(rest) == 1 and is_path and is_no_command else None
