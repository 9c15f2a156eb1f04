"""Scales, moves and turns a part's image, making only the piece of it that shows."""

import math

from PIL import Image

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Size
from webgal_py.project import limits

Edges = tuple[float, float]
Drawn = tuple[Image.Image, Box]  # the box's corner is the image's, on the canvas


def extent_of(layer: Layer, size: Edges) -> Box:
    """The pixels of the canvas that the layer's rectangle touches."""
    cos, sin = abs(math.cos(layer.rotation)), abs(math.sin(layer.rotation))
    x, y = layer.x + size[0] / 2, layer.y + size[1] / 2
    across, down = (size[0] * cos + size[1] * sin) / 2, (size[0] * sin + size[1] * cos) / 2
    # Rounded first, or a right angle's sine would add a pixel.
    left, top, right, bottom = (round(e, 6) for e in (x - across, y - down, x + across, y + down))
    return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def upright(image: Image.Image, layer: Layer, size: Edges, clip: Box) -> Drawn | None:
    whole = Box(0, 0, *_whole_pixels(size)).moved(math.floor(layer.x), math.floor(layer.y))
    # One pixel more on the near sides, which a fractional place may push onto the canvas.
    shown = whole.overlap(clip._replace(left=clip.left - 1, top=clip.top - 1))
    if shown is None:
        return None
    image = _scaled(image, shown.within(whole), whole.size)
    if layer.x % 1 or layer.y % 1:
        image = _nudged(image, layer.x % 1, layer.y % 1)
    return image, shown


def turned(image: Image.Image, layer: Layer, size: Edges, clip: Box) -> Drawn | None:
    shown = extent_of(layer, size).overlap(clip)
    if shown is None:
        return None
    # Turning does not smooth what it shrinks, so the image is first given about its final size.
    width, height = _whole_pixels(
        (min(size[0], limits.CANVAS_EDGE), min(size[1], limits.CANVAS_EDGE))
    )
    image = image.resize((width, height), Image.Resampling.BICUBIC)
    padded = image.crop((-1, -1, width + 1, height + 1))  # for smooth edges
    cos, sin = math.cos(layer.rotation), math.sin(layer.rotation)
    x, y = shown.left - layer.x - size[0] / 2, shown.top - layer.y - size[1] / 2
    across, down = width / max(size[0], 1e-6), height / max(size[1], 1e-6)
    to_image = (
        *(across * cos, across * sin, across * (x * cos + y * sin) + padded.width / 2),
        *(-down * sin, down * cos, down * (y * cos - x * sin) + padded.height / 2),
    )
    affine, smooth = Image.Transform.AFFINE, Image.Resampling.BILINEAR
    return padded.transform(shown.size, affine, to_image, smooth), shown


def _whole_pixels(size: Edges) -> Size:
    return max(1, round(size[0])), max(1, round(size[1]))


def _scaled(image: Image.Image, wanted: Box, size: Size) -> Image.Image:
    """The `wanted` piece of the image at `size`, without making the rest of it."""
    if size == image.size:
        return image if wanted.size == size else image.crop(wanted)
    x, y = image.width / size[0], image.height / size[1]
    right, bottom = min(image.width, wanted.right * x), min(image.height, wanted.bottom * y)
    source = (wanted.left * x, wanted.top * y, right, bottom)
    return image.resize(wanted.size, Image.Resampling.BICUBIC, source)


def _nudged(image: Image.Image, x: float, y: float) -> Image.Image:
    """Moved right and down by less than a pixel, which makes it a pixel larger."""
    padded = image.crop((-1, -1, image.width + 2, image.height + 2))
    width, height = image.width + 1, image.height + 1
    source = (1 - x, 1 - y, 1 - x + width, 1 - y + height)
    return padded.resize((width, height), Image.Resampling.BILINEAR, source)
