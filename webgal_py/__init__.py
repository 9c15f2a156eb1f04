"""A native visual-novel runtime that plays WebGAL games and builds characters from parts."""

from webgal_py.api import (
    compose_character,
    compose_character_async,
    parse_scene,
    play_game,
    run_story,
)
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.script.statement import Statement

__all__ = [
    "Diagnostic",
    "GameError",
    "Statement",
    "compose_character",
    "compose_character_async",
    "parse_scene",
    "play_game",
    "run_story",
]
