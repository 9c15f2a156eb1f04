"""Cuts pictures into tiles that are ready for the GPU."""

from PIL import Image

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Picture, Recipe, Size

_TILE_EDGE = 384


def cells_of(size: Size, reduction: int) -> list[Box]:
    return list(Box(0, 0, *size).cells(max(1, _TILE_EDGE // reduction) * reduction))


def for_screen(image: Image.Image, reduction: int) -> Image.Image:
    """Premultiplied before it shrinks, or its edges would get dark fringes."""
    image = image.convert("RGBa")
    return image.reduce(reduction) if reduction > 1 else image


def tiled(recipe: Recipe, image: Image.Image, reduction: int) -> Picture:
    box = Box(*bounds) if (bounds := image.getbbox()) else None
    tiles = {
        cell.reduced(reduction): for_screen(image.crop(cell), reduction).tobytes()
        for cell in cells_of(image.size, reduction)
        if box and cell.overlap(box)
    }
    return Picture(recipe, image.size, reduction, tiles, (box,))
