"""A character as one image."""

from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from webgal_py.character.items import dress, split_look
from webgal_py.compositor.painting import Painting
from webgal_py.compositor.picture import character_recipe
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game
from webgal_py.story.library import Library


def flatten(game: Game, look: str, report: Callable[[Diagnostic], None]) -> Image.Image:
    """`look` is `name/items`. Unlike on stage, a part that cannot be read is an error."""
    name, written = split_look(look)
    template, warnings = Library(game).template(name)
    for note in warnings:
        report(note)
    painting = Painting(
        game, character_recipe(template, dress(template, None, written)), template.canvas
    )
    image = painting.flat()
    if painting.problems:
        raise GameError(replace(painting.problems[0], severity="error"))
    return image
