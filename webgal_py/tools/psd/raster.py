"""An image with its position on the canvas, and how to composite and blend such images."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from psd_tools.composite.blend import get_blend_func
from psd_tools.constants import BlendMode

from webgal_py.compositor.box import Box, around

Pixels: TypeAlias = NDArray[np.float32]  # rows, columns, channels; from 0 to 1

_STRIP = 128  # rows at a time, since floats of a whole canvas would take gigabytes


class Raster(NamedTuple):
    image: Image.Image  # RGBA, straight alpha
    box: Box
    blend: BlendMode = BlendMode.NORMAL

    def cut(self, box: Box) -> Image.Image:
        return self.image.crop(box.within(self.box))

    def alpha(self, box: Box) -> Image.Image:
        return self.cut(box).getchannel("A")

    def masked(self, share: Image.Image) -> "Raster | None":
        """`share` is a grey image of the same size."""
        image = self.image.copy()
        image.putalpha(ImageChops.multiply(image.getchannel("A"), share))
        rest = trimmed(image, self.box)
        return rest and rest._replace(blend=self.blend)

    def faded(self, opacity: float) -> "Raster | None":
        level = round(opacity * 255)
        return self if level == 255 else self.masked(Image.new("L", self.box.size, level))

    def share_in(self, region: Image.Image) -> float:
        """How much of its paint lies in the white of `region`, a grey image of the same size."""
        alpha = self.image.getchannel("A")
        inside = np.asarray(ImageChops.multiply(alpha, region)).sum()
        return float(inside / np.asarray(alpha).sum())


def trimmed(image: Image.Image, box: Box) -> Raster | None:
    seen = image.getchannel("A").getbbox()
    return Raster(image.crop(seen), Box(*seen).moved(box.left, box.top)) if seen else None


def stacked(rasters: Iterable[Raster], box: Box) -> Image.Image:
    image = Image.new("RGBA", box.size)
    for raster in rasters:
        if shared := raster.box.overlap(box):
            piece, place = raster.cut(shared), shared.within(box)
            if raster.blend != BlendMode.NORMAL:
                piece = _blended(image.crop(place), piece, raster.blend)
            image.alpha_composite(piece, place[:2])
    return image


def merged(rasters: list[Raster]) -> Raster | None:
    box = around(raster.box for raster in rasters)
    return Raster(stacked(rasters, box), box) if box else None


def painted_on(base: Raster, paint: Raster) -> Raster:
    """As a clipping layer does: it changes the base's colours and never its shape."""

    def mix(below: Pixels, top: Pixels) -> Pixels:
        below[..., :3] += top[..., 3:] * (_mixed(below, top, paint.blend) - below[..., :3])
        return below

    if not (shared := base.box.overlap(paint.box)):
        return base
    image = base.image.copy()
    image.paste(by_strips(mix, base.cut(shared), paint.cut(shared)), shared.within(base.box)[:2])
    return base._replace(image=image)


def as_normal(raster: Raster, backdrop: Image.Image) -> Raster | None:
    """A plain layer that gives, over this backdrop, what the blended one does.

    It is as clear as it can be, so that it stays nearly right when the backdrop changes.
    """

    def solve(below: Pixels, top: Pixels) -> Pixels:
        under, cover, alpha = below[..., :3], below[..., 3:], top[..., 3:]
        change = alpha * (top[..., :3] - under)
        room = np.maximum(np.where(change < 0, under, 1 - under), 1e-6)
        least = np.ceil((np.abs(change) / room).max(axis=2, keepdims=True) * 255 - 0.01) / 255
        clearest = np.concatenate((under + change / np.maximum(least, 1e-6), least), axis=2)
        return np.where(cover == 1, clearest, top)

    colored = _blended(backdrop, raster.image, raster.blend)
    return trimmed(by_strips(solve, backdrop, colored), raster.box)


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


def _blended(backdrop: Image.Image, image: Image.Image, blend: BlendMode) -> Image.Image:
    """The image in the colours that it takes over the backdrop."""

    def mix(below: Pixels, top: Pixels) -> Pixels:
        top[..., :3] += below[..., 3:] * (_mixed(below, top, blend) - top[..., :3])
        return top

    return by_strips(mix, backdrop, image)


def _mixed(below: Pixels, top: Pixels, blend: BlendMode) -> Pixels:
    return np.asarray(get_blend_func(blend)(below[..., :3], top[..., :3])).clip(0, 1)
