"""Decoded parts: scaled, placed, clipped to the canvas and trimmed to what they cover."""

import math
from collections import defaultdict
from typing import NamedTuple

from PIL import Image, ImageChops

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.picture import PictureSpec
from webgal_py.compositor.resampling import Drawn, extent_of, turned, upright
from webgal_py.media.images import PART_FORMATS, PICTURE_FORMATS, decode_trimmed
from webgal_py.media.trimmed import Trimmed
from webgal_py.project import limits
from webgal_py.project.game import Game

_LARGE_PIXELS, _NEAR = 800_000, 32
_UNCLIPPED = Box(-limits.OVERHANG, -limits.OVERHANG, limits.CANVAS_EDGE, limits.CANVAS_EDGE)


class DecodedPart(NamedTuple):
    image: Image.Image
    box: Box | None  # on the canvas; None if nothing of it shows
    is_solid: bool = False
    kept: Box | None = None  # where `image` is only that much of `box`
    extent: Box | None = None  # of the whole image, clear margins included

    def has(self, area: Box | None) -> bool:
        """Whether it can be painted there. None is everywhere."""
        needed = self.box and (area or self.box).overlap(self.box)
        return not (self.kept and needed) or self.kept.overlap(needed) == needed

    def piece(self, area: Box) -> Image.Image:
        """A copy of its pixels in that area of the canvas, which lies within its box."""
        assert self.box
        return self.image.crop(area.within(self.kept or self.box))

    def over(
        self, below: Image.Image | None, area: Box, blend: str, mask: Image.Image | None
    ) -> Image.Image | None:
        """That area of the canvas with this part on it. `below` may be used up. None is empty.

        `mask` covers what the area and the part share.
        """
        shared = self.box and area.overlap(self.box)
        assert self.box and shared
        place = shared.within(area)
        if not mask and (blend == "replace" or (self.is_solid and blend == "normal")):
            below = below or Image.new("RGBA", area.size)
            below.paste(self.image, (self.kept or self.box).within(area))
            return below
        piece = self.piece(shared)
        if mask and mask.getextrema()[0] != 255:
            piece.putalpha(ImageChops.multiply(piece.getchannel("A"), mask))
        if below is None:
            if not piece.getbbox():
                return None
            return piece if shared == area else piece.crop(area.within(shared))
        if blend == "replace":
            below.paste(piece, place)
        elif covered := piece.getbbox():
            piece = piece if covered == (0, 0, *piece.size) else piece.crop(covered)
            place = Box(*covered).moved(place.left, place.top)
            backdrop = below if piece.size == area.size else below.crop(place)
            if blend == "normal":
                piece = Image.alpha_composite(backdrop, piece)
            else:
                from webgal_py.compositor.blend_modes import blended  # NumPy is slow to import.

                piece = blended(backdrop, piece, blend)
            if backdrop is below:
                return piece
            below.paste(piece, place)
        return below


_NOTHING = DecodedPart(Image.new("RGBA", (0, 0)), None)


class _Key(NamedTuple):
    folder: str
    layer: Layer
    clip: Box


def load_part(game: Game, spec: PictureSpec, layer: Layer, area: Box | None = None) -> DecodedPart:
    """With an `area` of the canvas, it need be good only for that."""
    assert spec.canvas
    folder, clip = spec.folder, _UNCLIPPED if spec.is_webgal else Box(0, 0, *spec.canvas)
    blend = "replace" if layer.blend == "replace" else "normal"
    layer = layer._replace(blend=blend, clip="", masks=())  # These do not change its pixels.
    key = _Key(folder, layer, clip)
    with game.cache.making(key):
        part = game.cache.get(key, DecodedPart)
        if part is None or not part.has(area):
            if layer.tint:
                part = _tinted(load_part(game, spec, layer._replace(tint=())), layer.tint)
            else:
                part = _placed(read_image(game, folder, layer.src, is_part=True), layer, clip)
            _keep(game, key, part)
    return part


def crop_cached_parts(game: Game) -> None:
    """Of bodies and outfits, keep only what lies near faces and other small parts.

    That is all that most changes repaint; the rest is decoded again when it is needed.
    """
    parts = [(k, part, part.box) for k, part in game.cache.entries(_Key, DecodedPart) if part.box]
    small: dict[tuple[str, Box], list[Box]] = defaultdict(list)
    for key, _, box in parts:
        if not _is_large(box):
            small[key.folder, key.clip].append(box)
    for key, part, box in parts:
        if _is_large(box) and not part.kept:
            corner = Box(box.left, box.top, box.left + 1, box.top + 1)
            near = around(small[key.folder, key.clip]) or corner
            grown = Box(
                near.left - _NEAR, near.top - _NEAR, near.right + _NEAR, near.bottom + _NEAR
            )
            kept = grown.overlap(box) or corner
            with game.cache.making(key):
                if game.cache.get(key, DecodedPart) is part:
                    _keep(
                        game, key, part._replace(image=part.image.crop(kept.within(box)), kept=kept)
                    )


def _is_large(box: Box) -> bool:
    return math.prod(box.size) > _LARGE_PIXELS


def _keep(game: Game, key: _Key, part: DecodedPart) -> None:
    game.cache.put(key, part, [(part, 4 * part.image.width * part.image.height + 200)])


def read_image(game: Game, folder: str, name: str, *, is_part: bool) -> Trimmed:
    path = game.files.find(folder, name, confined=is_part)
    data = game.files.read(path, limits.IMAGE_BYTES)
    return decode_trimmed(data, path, PART_FORMATS if is_part else PICTURE_FORMATS)


def _placed(file: Trimmed, layer: Layer, clip: Box) -> DecodedPart:
    size = layer.size or (file.size[0] * layer.scale[0], file.size[1] * layer.scale[1])
    extent = extent_of(layer, size)
    is_as_drawn = size == file.size and not (layer.rotation or layer.x % 1 or layer.y % 1)
    if is_as_drawn and layer.blend != "replace":
        place = Box(0, 0, *file.image.size).moved(*file.corner).moved(extent.left, extent.top)
        drawn: Drawn | None = file.image, place
    else:
        drawn = (turned if layer.rotation else upright)(file.whole(), layer, size, clip)
    if drawn is None:
        return _NOTHING._replace(extent=extent)
    image, shown = drawn
    opaque = (0, 0, *image.size) if layer.blend == "replace" else image.getbbox()
    box = opaque and Box(*opaque).moved(shown.left, shown.top).overlap(clip)
    if not box:
        return _NOTHING._replace(extent=extent)
    image = image if box.size == image.size else image.crop(box.within(shown))
    if layer.opacity < 1:
        image = _multiplied(image, (1, 1, 1, layer.opacity))
    # The corner settles it for most parts, without a look at every pixel.
    is_solid = _is_opaque(image.crop((0, 0, 8, 1))) and _is_opaque(image)
    return DecodedPart(image, box, is_solid, extent=extent)


def _tinted(part: DecodedPart, tint: tuple[float, ...]) -> DecodedPart:
    return part._replace(image=_multiplied(part.image, tint), is_solid=False) if part.box else part


def _multiplied(image: Image.Image, factors: tuple[float, ...]) -> Image.Image:
    return image.point([min(255, round(level * f)) for f in factors for level in range(256)])


def _is_opaque(image: Image.Image) -> bool:
    return b"\xff" * (image.width * image.height) == image.tobytes("raw", "A")
