"""An image with its position on the canvas, and how to composite and blend such images."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from webgal_py.compositor.box import Box, around

Pixels: TypeAlias = NDArray[np.float32]  # rows, columns, channels; from 0 to 1
Blend = Callable[[Pixels, Pixels], Pixels]  # of the colours below, and of those on top

_STRIP = 128  # rows at a time, since floats of a whole canvas would take gigabytes


class Raster(NamedTuple):
    image: Image.Image  # RGBA, straight alpha
    box: Box

    def cut(self, box: Box) -> Image.Image:
        return self.image.crop(box.within(self.box))

    def alpha(self, box: Box) -> Image.Image:
        return self.cut(box).getchannel("A")

    def masked(self, share: Image.Image) -> "Raster | None":
        """`share` is a grey image of the same size."""
        image = self.image.copy()
        image.putalpha(ImageChops.multiply(image.getchannel("A"), share))
        return trimmed(image, self.box)

    def touches(self, other: "Raster") -> bool:
        shared = self.box.overlap(other.box)
        return bool(shared and ImageChops.darker(self.alpha(shared), other.alpha(shared)).getbbox())


def trimmed(image: Image.Image, box: Box) -> Raster | None:
    seen = image.getchannel("A").getbbox()
    return Raster(image.crop(seen), Box(*seen).moved(box.left, box.top)) if seen else None


def stacked(rasters: Iterable[Raster], box: Box) -> Image.Image:
    image = Image.new("RGBA", box.size)
    for raster in rasters:
        if shared := raster.box.overlap(box):
            image.alpha_composite(raster.cut(shared), shared.within(box)[:2])
    return image


def merged(rasters: list[Raster]) -> Raster | None:
    box = around(raster.box for raster in rasters)
    return Raster(stacked(rasters, box), box) if box else None


def painted_on(base: Raster, paint: Raster, blend: Blend) -> Raster:
    """As a clipping layer does: it changes the base's colours and never its shape."""

    def mix(below: Pixels, top: Pixels) -> Pixels:
        color = below[..., :3]
        below[..., :3] += top[..., 3:] * (blend(color, top[..., :3]) - color)
        return below

    if not (shared := base.box.overlap(paint.box)):
        return base
    image = base.image.copy()
    image.paste(by_strips(mix, base.cut(shared), paint.cut(shared)), shared.within(base.box)[:2])
    return Raster(image, base.box)


def as_normal(raster: Raster, backdrop: Iterable[Raster], blend: Blend) -> Raster | None:
    """A plain layer that gives, over this backdrop, what the blended one does.

    It is as clear as it can be, so that it stays nearly right when the backdrop changes.
    """

    def solve(below: Pixels, top: Pixels) -> Pixels:
        under, cover, alpha = below[..., :3], below[..., 3:], top[..., 3:]
        color = top[..., :3] + cover * (blend(under, top[..., :3]).clip(0, 1) - top[..., :3])
        change = alpha * (color - under)
        room = np.maximum(np.where(change < 0, under, 1 - under), 1e-6)
        least = np.ceil((np.abs(change) / room).max(axis=2, keepdims=True) * 255 - 0.01) / 255
        clearest = np.concatenate((under + change / np.maximum(least, 1e-6), least), axis=2)
        return np.where(cover == 1, clearest, np.concatenate((color, alpha), axis=2))

    return trimmed(by_strips(solve, stacked(backdrop, raster.box), raster.image), raster.box)


def by_strips(work: Callable[..., Pixels], *images: Image.Image) -> Image.Image:
    """The images are of one size; the result has the mode of the first."""
    width, height = images[0].size
    result = Image.new(images[0].mode, (width, height))
    for top in range(0, height, _STRIP):
        strip = (0, top, width, min(height, top + _STRIP))
        done = work(*(np.asarray(image.crop(strip), np.float32) / 255 for image in images))
        levels = (np.nan_to_num(done).clip(0, 1) * 255).round().astype(np.uint8)
        result.paste(Image.fromarray(levels), strip[:2])
    return result
