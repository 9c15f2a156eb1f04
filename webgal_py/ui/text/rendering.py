"""Rows of atoms to pixels."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from webgal_py.script.values import parse_number
from webgal_py.ui.colors import Rgba, css_color, faded, luminance, tinted
from webgal_py.ui.text.glyph_images import Lettering, Patch, mask_of, picture_of
from webgal_py.ui.text.layout import LONGEST_RUBY, Atom, TextRow, ruby_size
from webgal_py.ui.text.paint import Pattern, TextPaint
from webgal_py.ui.text.shaping import shape_whole

MARGIN = 4  # for glyphs that overhang their row
# The font has one weight, a little light over pictures; an outline makes the others.
_PLAIN_STROKE, _HEAVY_STROKE, _BOLD_STROKE = 0.008, 0.017, 0.028
_DARK, _DARK_IN_OUTLINE, _PALE = 0.17, 0.09, 0.45  # luminance
_OUTLINE = 0.06
_BOLD = ("bold", "bolder", "600", "700", "800", "900")
_OPACITIES = 20  # Each is drawn as a layer of its own.
_PHASES = 4  # places within a pixel


class _Word(NamedTuple):
    """An atom, or its reading, in its place."""

    lettering: Lettering
    origin: tuple[int, int]
    color: Rgba | None  # its own
    opacity: float
    cell: tuple[int, int, int, int]

    def paint(self, image: Image.Image, color: Rgba | str | int, outline: float = 0.0) -> None:
        if patch := mask_of(self.lettering, outline):
            image.paste(color, self.corner_of(patch), patch.image)

    def corner_of(self, patch: Patch) -> tuple[int, int]:
        return self.origin[0] + patch.x, self.origin[1] + patch.y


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
    image = _layer([word for word in words if word.opacity == 1], size, ink)
    for opacity in sorted({word.opacity for word in words} - {0.0, 1.0}):
        layer = _layer([word for word in words if word.opacity == opacity], size, ink)
        layer.putalpha(layer.getchannel("A").point([round(n * opacity) for n in range(256)]))
        image.alpha_composite(layer)
    return image.convert("RGBa")


def _layer(words: list[_Word], size: tuple[int, int], ink: TextPaint) -> Image.Image:
    image = _fill(words, size, ink)
    for word in words:
        if patch := picture_of(word.lettering, word.color or ink.color):
            image.alpha_composite(patch.image, word.corner_of(patch))
    if words and (ink.outline or ink.shadows):
        return Image.alpha_composite(_underlay(words, size, ink), image)
    return image


def _words(rows: Sequence[TextRow], language: str, ink: TextPaint, pad: int) -> Iterator[_Word]:
    top = pad
    for row in rows:
        for atom in row.atoms:
            is_inside = row.indent <= atom.x + atom.width / 2 <= row.width
            if atom.text.strip() or (atom.span.style and is_inside):  # A space may be underlined.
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
    lines = f"{style.get('text-decoration', '')} {style.get('text-decoration-line', '')}".lower()
    y = top + row.baseline
    pieces = [(atom.shaped, atom.size, y)]
    if atom.span.ruby:
        reading = shape_whole(atom.span.ruby[:LONGEST_RUBY], language, font_stack)
        pieces.append((reading, ruby_size(atom.size), y - round(atom.size * 0.98)))
    for shaped, size, baseline in pieces:
        left = x + (atom.width - shaped.width * size) / 2
        # Letters that join must meet exactly. An ideograph on whole pixels is drawn only once.
        at, phase = divmod(round(left * _PHASES), _PHASES)
        at, phase = (round(left), 0) if shaped.width == 1 else (at, phase)
        lettering = Lettering(shaped.glyphs, shaped.width, size, phase / _PHASES, stroke, slanted)
        if shaped is atom.shaped and lines.strip():
            lettering = lettering._replace(
                extent=(cell[0] - at, cell[2] - at),
                is_underlined="underline" in lines,
                is_struck="line-through" in lines,
            )
        yield _Word(lettering, (at, baseline), color, _opacity(style.get("opacity", "")), cell)


def _opacity(written: str) -> float:
    number = parse_number(written[:40].removesuffix("%")) if written else None
    if number is None:
        return 1.0
    share = min(max(number / 100 if written.endswith("%") else number, 0.0), 1.0)
    return round(share * _OPACITIES) / _OPACITIES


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
            word.paint(image, "#1A1A24" if ink.on_light else "white", _OUTLINE)
        word.paint(image, color)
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
    em = max(word.lettering.size for word in words)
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
        word.paint(shape, level, outline)
    return shape
