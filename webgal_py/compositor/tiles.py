"""Cuts pictures into tiles that are ready for the GPU."""

from PIL import Image

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Picture, PictureSpec

_TILE_EDGE = 384


def cells_of(area: Box, reduction: int) -> list[Box]:
    """They start on whole pixels of the reduced picture."""
    left, top, _, _ = area.reduced(reduction).enlarged(reduction)
    return list(
        area._replace(left=left, top=top).cells(max(1, _TILE_EDGE // reduction) * reduction)
    )


def for_screen(image: Image.Image, reduction: int) -> Image.Image:
    """Premultiplied before it shrinks, or its edges would get dark fringes."""
    image = image.convert("RGBa")
    return image.reduce(reduction) if reduction > 1 else image


def tiled(spec: PictureSpec, image: Image.Image, reduction: int) -> Picture:
    box = Box(*bounds) if (bounds := image.getbbox()) else None
    tiles = {
        cell.reduced(reduction): for_screen(image.crop(cell), reduction).tobytes()
        for cell in cells_of(Box(0, 0, *image.size), reduction)
        if box and cell.overlap(box)
    }
    return Picture(spec, image.size, reduction, tiles, (box,))
