"""A native visual-novel runtime that plays WebGAL games and builds characters from parts."""

TYPE_CHECKING = False  # Importing `typing` for it would take longer than all else here.
if TYPE_CHECKING:
    from webgal_py.api import (
        compose_character,
        compose_character_async,
        parse_scene,
        play_game,
        run_story,
    )
    from webgal_py.diagnostics import Diagnostic, GameError
    from webgal_py.script.statement import Statement
    from webgal_py.tools.story import Story

__all__ = [
    "Diagnostic",
    "GameError",
    "Statement",
    "Story",
    "compose_character",
    "compose_character_async",
    "parse_scene",
    "play_game",
    "run_story",
]
_HOMES = {
    "Diagnostic": "diagnostics",
    "GameError": "diagnostics",
    "Statement": "script.statement",
    "Story": "tools.story",
}


def __getattr__(name: str) -> object:
    """Imported at first use, so that the command is ready for Ctrl-C as soon as it starts."""
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
