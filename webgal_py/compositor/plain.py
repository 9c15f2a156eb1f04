"""Plain figures and backgrounds: a file, whatever its name says, to its first picture."""

from contextlib import closing
from dataclasses import replace

from PIL import Image

from webgal_py.compositor.picture import Kind, Picture, Recipe, View, failed
from webgal_py.compositor.tiles import tiled
from webgal_py.diagnostics import GameError
from webgal_py.media.flipbook import Flipbook, flipbook_in
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.media.video import HEAD_BYTES, Clip, is_video
from webgal_py.project import limits
from webgal_py.project.game import Game


def paint_image(game: Game, recipe: Recipe, view: View) -> Picture:
    try:
        return _opening_picture(game, recipe, view)
    except GameError as error:
        return failed(recipe, error.diagnostic)


def open_flipbook(game: Game, first: Picture) -> Flipbook | None:
    """None if it cannot be opened again as it was for its `first` frame, which then stays."""
    try:
        path = game.files.find(first.recipe.folder, first.recipe.layers[0].src)
        book = flipbook_in(game.files.read(path, limits.IMAGE_BYTES), path)
    except (GameError, MemoryError):
        return None
    return book if book and book.size == first.size else None


def _opening_picture(game: Game, recipe: Recipe, view: View) -> Picture:
    image, kind = _first_image(game, recipe)
    return replace(tiled(recipe, image, view.reduction_for(image.size)), kind=kind)


def _first_image(game: Game, recipe: Recipe) -> tuple[Image.Image, Kind]:
    name, is_background = recipe.layers[0].src, recipe.folder == "background"
    if recipe.model:
        from webgal_py.compositor.silhouette import draw_silhouette  # Its font is slow to import.

        return draw_silhouette(recipe.model, name, fills_stage=is_background), Kind.STILL
    path = game.files.find(recipe.folder, name)
    if _holds_video(game, path):
        return _first_video_frame(game, recipe.folder, name), Kind.VIDEO
    data = game.files.read(path, limits.IMAGE_BYTES)
    if book := flipbook_in(data, path):
        return book.frame(0), Kind.ANIMATION
    return decode_image(data, path, PICTURE_FORMATS), Kind.STILL


def _holds_video(game: Game, path: str) -> bool:
    with game.files.open(path) as file:
        return is_video(file.read(HEAD_BYTES))


def _first_video_frame(game: Game, folder: str, name: str) -> Image.Image:
    fit = (limits.CANVAS_EDGE, limits.CANVAS_EDGE)
    with closing(Clip(game.files, folder, name, loop=False, fit=fit)) as clip:
        frame = clip.frame_at(0, wait=True)
    if frame is None:
        assert clip.problem
        raise GameError(clip.problem)
    return Image.frombytes("RGBA", frame.size, frame.data, "raw", "RGBa")
