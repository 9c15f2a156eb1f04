"""Whole images that stand in for a plain figure while it talks or blinks."""

from dataclasses import replace
from functools import reduce

from PIL import Image, ImageChops

from webgal_py.compositor.box import Box
from webgal_py.compositor.parts import read_image
from webgal_py.compositor.picture import Picture, failed, image_spec
from webgal_py.compositor.tiles import tiled
from webgal_py.diagnostics import GameError
from webgal_py.project.game import Game


def paint_face_sprite(game: Game, own: Picture, name: str) -> Picture:
    """At the scale of the figure's `own` picture, centred on it and cut to its size."""
    spec = image_spec(own.spec.folder, name)
    try:
        image = read_image(game, spec.folder, name, is_part=False).whole()
    except GameError as error:
        return failed(spec, error.diagnostic)
    if image.size != own.size:
        x, y = (image.width - own.size[0]) // 2, (image.height - own.size[1]) // 2
        image = image.crop(Box(0, 0, *own.size).moved(x, y))
    picture = tiled(spec, image, own.reduction)
    same = {place: tile for place, tile in own.tiles.items() if picture.tiles.get(place) == tile}
    return replace(picture, tiles={**picture.tiles, **same})


def merged(own: Picture, eyes: Picture, mouth: Picture) -> Picture:
    """Both at once: each pixel comes from the one that differs more from the figure's own."""
    tiles = {}
    for place in {*eyes.tiles, *mouth.tiles}:
        empty = bytes(4 * place.size[0] * place.size[1])
        tiles[place] = _merged_tile(place, *(p.tiles.get(place, empty) for p in (own, eyes, mouth)))
    return replace(eyes, tiles=tiles, boxes=(*eyes.boxes, *mouth.boxes))


def _merged_tile(place: Box, own: bytes, eyes: bytes, mouth: bytes) -> bytes:
    if own in (eyes, mouth):
        return mouth if eyes == own else eyes
    base, *changed = (Image.frombytes("RGBA", place.size, tile) for tile in (own, eyes, mouth))
    by_eyes, by_mouth = (
        reduce(ImageChops.lighter, ImageChops.difference(base, image).split()) for image in changed
    )
    mouth_wins = ImageChops.subtract(by_mouth, by_eyes).point([0, *[255] * 255])
    return Image.composite(changed[1], changed[0], mouth_wins).tobytes()
