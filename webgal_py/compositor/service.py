"""Hands out pictures: from the cache at once, else from a job on the loader."""

from functools import partial

from webgal_py.compositor.painting import Painting, paint_image
from webgal_py.compositor.picture import Picture, Recipe, Size, View
from webgal_py.media.loader import Loader, Ticket, ready
from webgal_py.project.game import Game

_ENTRY_BYTES = 1000  # So that entries without pixels of their own are bounded too.


class Compositor:
    def __init__(self, game: Game, loader: Loader) -> None:
        self._game = game
        self._cache = game.cache
        self._loader = loader

    def request(self, recipe: Recipe, view: View) -> Ticket[Picture]:
        size = recipe.canvas or self._cache.get(("size", recipe), tuple)
        if size is None:
            return self._loader.request((recipe, view), partial(self._image, recipe, view))
        key = _key(recipe, view.reduction_for(size))
        if picture := self._cache.get(key, Picture):
            return ready(picture)
        if recipe.canvas is None:
            return self._loader.request(key, partial(self._image, recipe, view))
        return self._loader.request(key, partial(self._character, recipe, recipe.canvas, view))

    def _image(self, recipe: Recipe, view: View) -> Picture:
        picture = paint_image(self._game, recipe, view)
        self._keep(picture, ("size", recipe), picture.size)
        return picture

    def _character(self, recipe: Recipe, canvas: Size, view: View) -> Picture:
        reduction = view.reduction_for(canvas)
        key, latest = _key(recipe, reduction), ("latest", recipe.folder, canvas, reduction)
        with self._cache.making(key):
            picture = self._cache.get(key, Picture)
            if picture is None:
                basis = self._cache.get(self._cache.get(latest, tuple), Picture)
                picture = Painting(self._game, recipe, canvas).picture(reduction, basis)
                self._keep(picture, latest, key)
        return picture

    def _keep(self, picture: Picture, note_key: tuple[object, ...], note: object) -> None:
        """Cache a whole picture, with a note by which later requests find it."""
        if not picture.problems:
            blocks = [(picture, _ENTRY_BYTES), *((t, len(t)) for t in picture.tiles.values())]
            self._cache.put(_key(picture.recipe, picture.reduction), picture, blocks)
            self._cache.put(note_key, note, [(note_key, _ENTRY_BYTES)])


def _key(recipe: Recipe, reduction: int) -> tuple[object, ...]:
    return ("picture", recipe, reduction)
