"""A character as one image."""

from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from webgal_py.character.items import Items
from webgal_py.character.layers import unfitting_warnings
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.composition import Composition
from webgal_py.compositor.picture import character_spec
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game
from webgal_py.story.library import Library


def flatten(game: Game, look: str, report: Callable[[Diagnostic], None]) -> Image.Image:
    """`look` is `name/items` or `name.preset`."""
    library = Library(game)
    mention = library.mention(look)
    template, warnings = library.template(mention.name)
    for note in warnings:
        report(note)
    items, skipped = library.items_for(mention, None)
    for note in (*skipped, *unfitting_warnings(template, items, mention.items)):
        report(note)
    return flat_image(game, template, items, report)


def flat_image(
    game: Game,
    template: CharacterTemplate,
    items: Items,
    report: Callable[[Diagnostic], None],
    *,
    flipped: bool = False,
) -> Image.Image:
    """A part that cannot be read is an error, unless the template is WebGAL's, which skips it."""
    painting = Composition(game, character_spec(template, items, flipped=flipped))
    image = painting.flat()
    for problem in painting.problems:
        if not template.is_webgal:
            raise GameError(replace(problem, severity="error"))
        report(problem)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flipped else image


def with_fixed_canvas(game: Game, template: CharacterTemplate, items: Items) -> CharacterTemplate:
    """With the canvas that this look gives it, if it has none of its own."""
    canvas = Composition(game, character_spec(template, items)).canvas()
    return template if template.has_canvas else replace(template, canvas=canvas, has_canvas=True)
