"""Rows of atoms to pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

from webgal_py.ui.fonts import advance, drawable, font, shaping_language
from webgal_py.ui.layout import Atom, Row, ruby_size

MARGIN = 4  # for glyphs that overhang their row
_SLANT = 0.2
# The font has one weight, a little light over pictures; an outline makes the others.
_PLAIN_STROKE, _BOLD_STROKE = 0.008, 0.028
_BOLD = ("bold", "bolder", "600", "700", "800", "900")


def letter(rows: Sequence[Row], language: str, color: str, centred: bool = False) -> Image.Image:
    """The rows, premultiplied, with MARGIN at either side."""
    width = math.ceil(max(row.width for row in rows))
    image = Image.new("RGBA", (width + 2 * MARGIN, max(1, sum(row.height for row in rows))))
    top = 0
    for row in rows:
        left = MARGIN + ((width - row.width) / 2 if centred else 0)
        for atom in row.atoms:
            if atom.text.strip():
                _draw_atom(image, atom, left + atom.x, top + row.baseline, language, color)
        top += row.height
    return image.convert("RGBa")


def _draw_atom(image: Image.Image, atom: Atom, x: float, y: int, language: str, color: str) -> None:
    style = dict(atom.span.style)
    ink = _ink(style.get("color", color), color)
    slanted = style.get("font-style") in ("italic", "oblique")
    bold = style.get("font-weight") in _BOLD
    pieces = [(atom.text, atom.size, y)]
    if atom.span.ruby:
        pieces.append((atom.span.ruby, ruby_size(atom.size), y - round(atom.size * 0.98)))
    for text, size, baseline in pieces:
        mask = _mask(text[:200], language, size, slanted, bold)
        left = x + (atom.width - advance(text, language, size)) / 2
        image.paste(ink, (round(left) - size // 2, baseline - size * 3 // 2), mask)


@lru_cache(maxsize=1024)
def _mask(text: str, language: str, size: int, slanted: bool, bold: bool) -> Image.Image:
    """The text's shape, with its origin half an em in and one and a half down."""
    origin = (size // 2, size * 3 // 2)
    mask = Image.new("L", (math.ceil(advance(text, language, size)) + size, 2 * size + 1))
    ImageDraw.Draw(mask).text(
        origin,
        drawable(text, language),
        255,
        font(language, size),
        anchor="ls",
        language=shaping_language(language),
        stroke_width=size * (_BOLD_STROKE if bold else _PLAIN_STROKE),
    )
    if not slanted:
        return mask
    shear = (1, _SLANT, -_SLANT * (origin[1] - size / 3), 0, 1, 0)
    return mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)


def _ink(written: str, fallback: str) -> tuple[int, ...]:
    try:
        return (*ImageColor.getrgb(written)[:3], 255)
    except ValueError:
        return _ink(fallback, "white")
