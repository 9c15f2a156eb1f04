"""Asks the real compositor for pictures of the character `a`."""

import weakref
from dataclasses import replace

from PIL import Image

from webgal_py.compositor.picture import DisplaySize, character_spec
from webgal_py.compositor.service import Compositor
from webgal_py.media.loader import Loader
from webgal_py.project.cache import ByteCache
from webgal_py.project.game import open_game
from webgal_py.story.library import Library


class Composer:
    def __init__(self, folder, budget=None, loader=None):
        game = open_game(folder.root)
        self.game = replace(game, cache=ByteCache(budget)) if budget else game
        loader = loader or Loader()
        weakref.finalize(self, loader.close)  # Or each generated example leaves its threads.
        self.library, self.compositor = Library(self.game), Compositor(self.game, loader)

    def picture(self, items, reduction=1):
        template = self.library.template("a").value
        view = DisplaySize(*(edge / reduction for edge in template.canvas))
        ticket = self.compositor.request(character_spec(template, tuple(items)), view)
        picture = ticket.future.result()
        ticket.release()
        return picture


def pixels(picture):
    image = Image.new("RGBa", [-(-edge // picture.reduction) for edge in picture.size])
    for place, tile in picture.tiles.items():
        image.paste(Image.frombytes("RGBa", place.size, tile), place)
    return image.tobytes()


def write_character(game, canvas, components):
    size = {"width": canvas[0], "height": canvas[1]}
    game.write("figure/a/figure.json", {"Version": 1, "canvas": size, "components": components})
