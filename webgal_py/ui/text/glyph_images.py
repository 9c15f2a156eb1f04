"""Draws the glyphs of one word, with its underline and strike-through."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops

from webgal_py.ui.colors import Rgba
from webgal_py.ui.text.layout import MOST_DEPTH, MOST_RISE
from webgal_py.ui.text.shaping import Glyph
from webgal_py.ui.text.typeface import Canvas, Placed, Typeface

_SLANT = 0.2
_UNDERLINE, _STRIKE, _RULE_WIDTH = -0.17, 0.33, 0.06  # em
_WIDEST = 16384  # pixels


class Lettering(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: float  # em
    size: int
    phase: float  # how far into its first pixel it starts
    stroke: float  # em
    is_slanted: bool
    extent: tuple[int, int] = (0, 0)  # of the next two, in pixels from its origin
    is_underlined: bool = False
    is_struck: bool = False


class Patch(NamedTuple):
    """A picture, with its corner's place from the word's origin."""

    image: Image.Image
    x: int
    y: int


@lru_cache(maxsize=4096)
def mask_of(lettering: Lettering, outline: float) -> Patch | None:
    """All but its coloured glyphs, grown by `outline` em. None if that is nothing."""
    canvas, x, y = _canvas(lettering, outline)
    masks = [
        typeface.mask(glyphs, canvas) for typeface, glyphs in _placed(lettering, x, y, color=False)
    ]
    mask = masks.pop() if masks else Image.new("L", canvas.size)
    for other in masks:
        mask = ImageChops.lighter(mask, other)
    size, (left, right) = lettering.size, lettering.extent
    thickness, grown = max(1, round(_RULE_WIDTH * size)), round(outline * size)

    def rule(height: float) -> tuple[int, int, int, int]:
        top = y - round(height * size + thickness / 2)
        return x + left - grown, top - grown, x + right + grown, top + thickness + grown

    if lettering.is_underlined:
        box = rule(_UNDERLINE)
        mask.paste(255, box, None if outline else _clear_columns(mask.crop(box), thickness))
    if lettering.is_struck:
        mask.paste(255, rule(_STRIKE))
    return _cropped(mask, x, y)


def _clear_columns(band: Image.Image, gap: int) -> Image.Image:
    """An underline leaves out tails and marks, which tell some letters apart."""
    inked, _ = band.point(lambda level: level // 128).getprojection()
    row = bytes(0 if any(inked[max(0, n - gap) : n + gap + 1]) else 255 for n in range(band.width))
    return Image.frombytes("L", band.size, row * band.height)


@lru_cache(maxsize=512)
def picture_of(lettering: Lettering, color: Rgba) -> Patch | None:
    """Its coloured glyphs, if it has any."""
    if not any(glyph.typeface.has_color for glyph in lettering.glyphs):
        return None
    canvas, x, y = _canvas(lettering, 0.0)
    picture = Image.new("RGBA", canvas.size)
    for typeface, glyphs in _placed(lettering, x, y, color=True):
        for glyph in glyphs:
            picture.alpha_composite(typeface.picture(glyph, canvas, color))
    return _cropped(picture, x, y)


def _canvas(lettering: Lettering, outline: float) -> tuple[Canvas, int, int]:
    """With the place of the word's origin."""
    size, (left, right) = lettering.size, lettering.extent
    side = math.ceil((0.75 + outline) * size)
    x, y = side - min(left, 0), math.ceil((MOST_RISE + outline) * size)
    width = min(x + max(math.ceil(lettering.width * size), right) + side, _WIDEST)
    height = y + math.ceil((MOST_DEPTH + outline) * size)
    slant = _SLANT if lettering.is_slanted else 0.0
    return Canvas((width, height), size, lettering.stroke, slant, outline), x, y


def _placed(
    lettering: Lettering, x: int, y: int, *, color: bool
) -> Iterator[tuple[Typeface, list[Placed]]]:
    size, left = lettering.size, x + lettering.phase
    wanted = (g for g in lettering.glyphs if g.typeface.is_colored(g.number) == color)
    for typeface, glyphs in groupby(wanted, lambda glyph: glyph.typeface):
        yield typeface, [(g.number, left + g.x * size, y - g.y * size) for g in glyphs]


def _cropped(image: Image.Image, x: int, y: int) -> Patch | None:
    box = image.getbbox()
    return Patch(image.crop(box), box[0] - x, box[1] - y) if box else None
