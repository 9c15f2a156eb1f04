"""Rows of atoms to pixels."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from webgal_py.ui.colors import Rgba, css_color, faded, luminance, tinted
from webgal_py.ui.text.fonts import FONT_FAULTS, FontStack, advance, font, runs_of, shaping_language
from webgal_py.ui.text.layout import Atom, TextRow, ruby_size
from webgal_py.ui.text.paint import Pattern, TextPaint

MARGIN = 4  # for glyphs that overhang their row
_SLANT = 0.2
# The font has one weight, a little light over pictures; an outline makes the others.
_PLAIN_STROKE, _HEAVY_STROKE, _BOLD_STROKE = 0.008, 0.017, 0.028
_DARK, _DARK_IN_OUTLINE, _PALE = 0.17, 0.09, 0.45  # luminance
_OUTLINE = 0.06
_BOLD = ("bold", "bolder", "600", "700", "800", "900")


class _Word(NamedTuple):
    """An atom, or its reading, in its place."""

    text: str
    language: str
    size: int
    font_stack: FontStack
    slanted: bool
    stroke: float
    corner: tuple[int, int]
    color: Rgba | None  # its own
    cell: tuple[int, int, int, int]

    def mask(self, outline: float = 0.0) -> Image.Image:
        stroke = self.stroke + outline
        return _mask(self.text, self.language, self.size, self.font_stack, self.slanted, stroke)


def padding(rows: Sequence[TextRow], ink: TextPaint) -> int:
    """The pixels that an outline and shadows add on every side."""
    return math.ceil(ink.reach * max((a.size for row in rows for a in row.atoms), default=0))


def render_text(rows: Sequence[TextRow], language: str, color: str | TextPaint) -> Image.Image:
    """The rows, premultiplied, with MARGIN at either side and `padding` all round."""
    ink = TextPaint(css_color(color, "white")) if isinstance(color, str) else color
    pad = padding(rows, ink)
    width = math.ceil(max(row.width for row in rows)) + 2 * MARGIN
    size = (width + 2 * pad, max(1, sum(row.height for row in rows)) + 2 * pad)
    words = list(_words(rows, language, ink, pad))
    image = _fill(words, size, ink)
    if words and (ink.outline or ink.shadows):
        image = Image.alpha_composite(_underlay(words, size, ink), image)
    return image.convert("RGBa")


def _words(rows: Sequence[TextRow], language: str, ink: TextPaint, pad: int) -> Iterator[_Word]:
    top = pad
    for row in rows:
        for atom in row.atoms:
            if atom.text.strip():
                yield from _words_of(atom, pad + MARGIN + atom.x, top, row, language, ink)
        top += row.height


def _words_of(
    atom: Atom, x: float, top: int, row: TextRow, language: str, ink: TextPaint
) -> Iterator[_Word]:
    style, font_stack = dict(atom.span.style), atom.font_stack
    color = None
    if "color" in style and ink.takes_inline_colors:
        color = css_color(style["color"], "#" + bytes(ink.color).hex())
    slanted = font_stack.slanted or style.get("font-style") in ("italic", "oblique")
    stroke = _HEAVY_STROKE if font_stack.heavy else _PLAIN_STROKE
    stroke = _BOLD_STROKE if style.get("font-weight") in _BOLD else stroke
    cell = (round(x), top, max(round(x) + 1, round(x + atom.width)), top + max(1, row.height))
    y = top + row.baseline
    pieces = [(atom.text, atom.size, y)]
    if atom.span.ruby:
        pieces.append((atom.span.ruby[:200], ruby_size(atom.size), y - round(atom.size * 0.98)))
    for text, size, baseline in pieces:
        left = x + (atom.width - advance(text, language, size, font_stack)) / 2
        corner = (round(left) - size // 2, baseline - size * 3 // 2)
        yield _Word(text, language, size, font_stack, slanted, stroke, corner, color, cell)


def _fill(words: list[_Word], size: tuple[int, int], ink: TextPaint) -> Image.Image:
    image = Image.new("RGBA", size)
    if ink.pattern:
        patterned = [word for word in words if word.color is None]
        words = [word for word in words if word.color]
        image = _patterned(patterned, size, ink, ink.pattern)
    for word in words:
        color = faded(word.color or ink.color, ink.strength)
        # Games pick inline colours for the box that they see, which may not be this one.
        if word.color and _blends_in(color, ink):
            image.paste("#1A1A24" if ink.on_light else "white", word.corner, word.mask(_OUTLINE))
        image.paste(color, word.corner, word.mask())
    return image


def _blends_in(color: Rgba, ink: TextPaint) -> bool:
    if ink.on_light:
        return luminance(color) > _PALE
    return luminance(color) < (_DARK_IN_OUTLINE if ink.outline else _DARK)


def _patterned(
    words: list[_Word], size: tuple[int, int], ink: TextPaint, pattern: Pattern
) -> Image.Image:
    if ink.pattern_spans_all:
        image = pattern(size).copy()
    else:
        image = Image.new("RGBA", size, ink.color)
        for left, top, right, bottom in (word.cell for word in words):
            image.paste(pattern((right - left, bottom - top)), (left, top))
    shape = _shape(words, size, 0.0, round(255 * ink.strength))
    image.putalpha(ImageChops.multiply(image.getchannel("A"), shape))
    return image


def _underlay(words: list[_Word], size: tuple[int, int], ink: TextPaint) -> Image.Image:
    em = max(word.size for word in words)
    shape = _shape(words, size, ink.outline)
    image = Image.new("RGBA", size)
    for shadow in reversed(ink.shadows):
        cast = ImageChops.offset(shape, round(shadow.x * em), round(shadow.y * em))
        if shadow.blur * em > 1:
            cast = cast.filter(ImageFilter.GaussianBlur(shadow.blur * em / 2))
        image = Image.alpha_composite(image, tinted(cast, shadow.color))
    return Image.alpha_composite(image, tinted(shape, ink.outline_color)) if ink.outline else image


def _shape(
    words: list[_Word], size: tuple[int, int], outline: float, level: int = 255
) -> Image.Image:
    shape = Image.new("L", size)
    for word in words:
        shape.paste(level, word.corner, word.mask(outline))
    return shape


@lru_cache(maxsize=2048)
def _mask(
    text: str, language: str, size: int, font_stack: FontStack, slanted: bool, stroke: float
) -> Image.Image:
    """The text's shape, with its origin half an em in and one and a half down."""
    origin = (size // 2, size * 3 // 2)
    mask = Image.new(
        "L", (math.ceil(advance(text, language, size, font_stack)) + size, 2 * size + 1)
    )
    x, shaping, draw = float(origin[0]), shaping_language(language), ImageDraw.Draw(mask)
    try:
        for face, run in runs_of(text, language, font_stack):
            pen, at = font(face, size), (x, origin[1])
            draw.text(at, run, 255, pen, anchor="ls", language=shaping, stroke_width=stroke * size)
            x += pen.getlength(run, language=shaping) + font_stack.spacing * size
    except FONT_FAULTS:
        if font_stack.face is None:
            raise
        return _mask(text, language, size, font_stack._replace(face=None), slanted, stroke)
    if not slanted:
        return mask
    shear = (1, _SLANT, -_SLANT * (origin[1] - size / 3), 0, 1, 0)
    return mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)
