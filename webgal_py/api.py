"""The public API. Everything that `webgal_py` does not export is private."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from webgal_py import story  # noqa: F401  It declares the commands to the parser.
from webgal_py.diagnostics import Reporter, print_diagnostic
from webgal_py.script.parser import parse
from webgal_py.script.statement import Statement
from webgal_py.story.translation.languages import in_language

if TYPE_CHECKING:
    from PIL.Image import Image

GamePath = str | os.PathLike[str]


def parse_scene(text: str, *, file: str = "<scene>") -> list[Statement]:
    """The statements of a scene's text. Blank and comment lines are left out."""
    return list(parse(text, file).statements)


def run_story(
    game: GamePath,
    *,
    scene: str | None = None,
    line: int = 1,
    stop: int | None = None,
    choose: Sequence[int] | Literal["random"] = (),
    inputs: Sequence[str] = (),
    seed: int = 0,
    load: GamePath | None = None,
    save: GamePath | None = None,
    on_achievement: Callable[[str], object] | None = None,
    language: str | None = None,
) -> list[dict[str, Any]]:
    """Play with no window, and return the events that `webgal-py run --json` prints.

    Faults in the game are events. GameError means that the game or its first scene is missing,
    that it has no such `language`, that the save file `load` cannot be loaded, or that `save`
    cannot be written.
    """
    from webgal_py.project.game import open_game
    from webgal_py.story.route import Route
    from webgal_py.story.runner import Start
    from webgal_py.tools.events import as_json
    from webgal_py.tools.run import transcript

    if stop is not None and stop < 1:
        raise ValueError("stops count from 1")
    route = Route(Start(scene, line, seed), stop, choose, inputs)
    source, target = (None if file is None else Path(file) for file in (load, save))
    opened = in_language(open_game(game), language)
    events = transcript(opened, route, on_achievement, load=source, save=target)
    return [as_json(event) for event in events]


def play_game(
    game: GamePath,
    *,
    scene: str | None = None,
    fullscreen: bool = False,
    on_achievement: Callable[[str], object] | None = None,
    language: str | None = None,
) -> None:
    """Play in a window until it is closed. Call it from the main thread.

    `on_achievement` gets the id of each `callSteam`. Faults in the game go to standard error.
    """
    import secrets

    from webgal_py.app.launch import play
    from webgal_py.project.game import open_game
    from webgal_py.story.runner import Start

    start = Start(scene, seed=secrets.randbits(63))
    report = Reporter(print_diagnostic)
    opened = in_language(open_game(game), language)
    play(opened, start, report, fullscreen=fullscreen, on_achievement=on_achievement)


def compose_character(game: GamePath, look: str) -> "Image":
    """The bitmap of `name/items`: RGBA, at the canvas's size, with straight alpha.

    Raises GameError if the template, an item or a part is at fault.
    """
    from webgal_py.project.game import open_game
    from webgal_py.tools.compose import flatten

    return flatten(open_game(game), look, lambda warning: None)


async def compose_character_async(game: GamePath, look: str) -> "Image":
    """`compose_character`, in a thread, so that the event loop goes on meanwhile."""
    import asyncio

    return await asyncio.to_thread(compose_character, game, look)
