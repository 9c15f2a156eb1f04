"""Rows of atoms to pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from webgal_py.ui.colors import css_color, luminance
from webgal_py.ui.fonts import advance, font, runs_of, shaping_language
from webgal_py.ui.layout import Atom, Row, ruby_size

MARGIN = 4  # for glyphs that overhang their row
_SLANT = 0.2
# The font has one weight, a little light over pictures; an outline makes the others.
_PLAIN_STROKE, _BOLD_STROKE = 0.008, 0.028
_DARK, _OUTLINE = 0.17, 0.06
_BOLD = ("bold", "bolder", "600", "700", "800", "900")


def letter(rows: Sequence[Row], language: str, color: str) -> Image.Image:
    """The rows, premultiplied, with MARGIN at either side."""
    width = math.ceil(max(row.width for row in rows))
    image = Image.new("RGBA", (width + 2 * MARGIN, max(1, sum(row.height for row in rows))))
    top = 0
    for row in rows:
        for atom in row.atoms:
            if atom.text.strip():
                _draw_atom(image, atom, MARGIN + atom.x, top + row.baseline, language, color)
        top += row.height
    return image.convert("RGBa")


def _draw_atom(image: Image.Image, atom: Atom, x: float, y: int, language: str, color: str) -> None:
    style = dict(atom.span.style)
    ink = css_color(style.get("color", color), color)
    slanted = style.get("font-style") in ("italic", "oblique")
    stroke = _BOLD_STROKE if style.get("font-weight") in _BOLD else _PLAIN_STROKE
    pieces = [(atom.text, atom.size, y)]
    if atom.span.ruby:
        pieces.append((atom.span.ruby[:200], ruby_size(atom.size), y - round(atom.size * 0.98)))
    for text, size, baseline in pieces:
        left = x + (atom.width - advance(text, language, size)) / 2
        corner = (round(left) - size // 2, baseline - size * 3 // 2)
        # Games pick dark colours for WebGAL's pale box; on ours they need an outline.
        if "color" in style and luminance(ink) < _DARK:
            image.paste("white", corner, _mask(text, language, size, slanted, stroke + _OUTLINE))
        image.paste(ink, corner, _mask(text, language, size, slanted, stroke))


@lru_cache(maxsize=1024)
def _mask(text: str, language: str, size: int, slanted: bool, stroke: float) -> Image.Image:
    """The text's shape, with its origin half an em in and one and a half down."""
    origin = (size // 2, size * 3 // 2)
    mask = Image.new("L", (math.ceil(advance(text, language, size)) + size, 2 * size + 1))
    x, shaping = float(origin[0]), shaping_language(language)
    for face, run in runs_of(text, language):
        pen = font(face, size)
        ImageDraw.Draw(mask).text(
            (x, origin[1]), run, 255, pen, anchor="ls", language=shaping, stroke_width=stroke * size
        )
        x += pen.getlength(run, language=shaping)
    if not slanted:
        return mask
    shear = (1, _SLANT, -_SLANT * (origin[1] - size / 3), 0, 1, 0)
    return mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)
