"""Draws panels and text in layout units, snapped to the screen's own pixels."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from PIL import Image

from webgal_py.script.rich_text import Span
from webgal_py.stage.color import Color
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Painter, Quad
from webgal_py.stage.surfaces import Surface, Texture
from webgal_py.ui.text.fonts import FontFace, FontStack, language_of
from webgal_py.ui.text.layout import LINE_HEIGHT, TextRow, aligned, lay_out
from webgal_py.ui.text.paint import TextPaint
from webgal_py.ui.text.rendering import MARGIN, render_text
from webgal_py.ui.theme import USUAL, PanelStyle

_LABELS_KEPT, _PICTURES_KEPT = 256, 8
_LABEL_ROWS = 12
_LABEL_LENGTH, _LABEL_WIDTH = 2000, 2560.0


def text_texture(rows: Sequence[TextRow], language: str, color: str | TextPaint) -> Texture:
    image = render_text(rows, language, color)
    return Texture(image.width, image.height, image.tobytes())


@lru_cache(maxsize=_LABELS_KEPT)
def _label_rows(
    text: str | tuple[Span, ...],
    game_language: str,
    em: float,
    width: float,
    line_height: float,
    font_stack: FontStack,
) -> tuple[list[TextRow], str]:
    spans = (Span(text[:_LABEL_LENGTH]),) if isinstance(text, str) else text
    language = language_of("".join(span.text for span in spans), game_language)
    return lay_out(spans, language, em, width, line_height, font_stack)[:_LABEL_ROWS], language


@lru_cache(maxsize=4096)
def _line_width(text: str, language: str, em: float, font_stack: FontStack) -> float:
    [row] = lay_out([Span(text)], language, em, math.inf, font_stack=font_stack)
    return sum(atom.width for atom in row.atoms)


class Brush:
    def __init__(self, painter: Painter, language: str = "") -> None:
        self._painter = painter
        self.scale = 1.0
        self.surface = Surface(0, 0, 0, round(self.stage.width), round(self.stage.height))
        self._kept: OrderedDict[Hashable, Texture] = OrderedDict()
        self.language, self.theme = language, USUAL
        self.game_fonts: tuple[FontFace, ...] = ()
        self._to_stage = Matrix()
        self._labels: OrderedDict[Hashable, Texture] = OrderedDict()

    @property
    def stage(self) -> Rect:
        """All that there is to draw on. It holds 2560 x 1440, or 1440 x 2560 if it is upright."""
        return self._painter.stage

    @property
    def zoom(self) -> float:
        """Layout units to one of the stage pixels that scenes count in."""
        return self._painter.zoom

    def fit(self, surface: Surface) -> None:
        self.scale, self.surface = surface.scale, surface
        self._to_stage = Matrix(
            xx=surface.stage.width / surface.width, yy=surface.stage.height / surface.height
        )

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def language_of(self, text: str) -> str:
        return language_of(text, self.language)

    def stack(self, font_stack: FontStack | None = None) -> FontStack:
        """Those fonts, or the theme's, with all of the game's for the characters that they lack."""
        return (font_stack or self.theme.font_stack)._replace(fallbacks=self.game_fonts)

    def panel(self, area: Rect, style: PanelStyle, opacity: float = 1.0) -> None:
        rect = Rect(*map(self.pixels, area))
        x, y = max(0.5, rect.width / 2), max(0.5, rect.height / 2)
        reach = style.shadow_reach * self.scale
        outline = max(1.0, style.outline_width * self.scale) if style.outline_width else 0.0
        uniforms = {
            "half_size": (x, y),
            "shape": (min(style.radius * self.scale, x, y), outline, reach),
            "top": style.top,
            "bottom": style.bottom,
            "outline": style.outline,
            "shadow": style.shadow,
            "opacity": opacity,
        }
        uv = Rect(-x, -y, x, y).grown(reach)
        self._painter.shade(("panel",), rect.grown(reach), uv, uniforms, self._to_stage)

    def kept(self, key: Hashable, area: Rect, draw: Callable[[], None], opacity: float) -> None:
        """What `draw` puts in that area, drawn once for each `key` and shown as one picture."""
        surface, rect = self.surface, Rect(*map(self.pixels, area))
        key = (key, rect, surface.width, self.theme)
        if key not in self._kept:
            texture = self._kept[key] = Texture(max(1, int(rect.width)), max(1, int(rect.height)))
            x, y = -int(rect.left), int(rect.bottom) - surface.height
            Surface(texture.surface.framebuffer, x, y, surface.width, surface.height).clear()
            draw()
            surface.bind()
            if len(self._kept) > _PICTURES_KEPT:
                self._kept.popitem(last=False)[1].delete()
        self._kept.move_to_end(key)
        self.picture(Quad(self._kept[key], rect, Rect(0, 1, 1, 0), self._to_stage), opacity)

    def fill(self, area: Rect, color: Color, opacity: float = 1.0) -> None:
        """A plain rectangle. Without a GPU, a large one is much quicker than a panel."""
        uniforms = {"color": tuple(level * opacity for level in color)}
        rect = Rect(*map(self.pixels, area))
        self._painter.shade(("flat",), rect, rect, uniforms, self._to_stage)

    def label(
        self,
        text: str | tuple[Span, ...],
        size: float,
        color: str | TextPaint,
        width: float = _LABEL_WIDTH,
        align: float = 0.5,
        *,
        font_stack: FontStack | None = None,
        line_height: float = LINE_HEIGHT,
    ) -> Texture:
        """A short text, wrapped to `width`. The texture is the brush's, and good for this frame."""
        stack = self.stack(font_stack)

        def render() -> Image.Image:
            em, room = size * self.scale, width * self.scale
            rows, language = _label_rows(text, self.language, em, room, line_height, stack)
            if align:
                rows = aligned(rows, max(row.width for row in rows), align)
            return render_text(rows, language, color)

        key = (text, size, color, width, align, stack, line_height, self.scale)
        return self._cached(key, render)

    def measure(
        self,
        text: str | tuple[Span, ...],
        size: float,
        width: float = _LABEL_WIDTH,
        font_stack: FontStack | None = None,
        line_height: float = LINE_HEIGHT,
    ) -> tuple[float, float]:
        """The size of that label, less any outline and shadow, without drawing it."""
        em, room = size * self.scale, width * self.scale
        stack = self.stack(font_stack)
        rows, _ = _label_rows(text, self.language, em, room, line_height, stack)
        across = math.ceil(max(row.width for row in rows)) + 2 * MARGIN
        return across / self.scale, sum(row.height for row in rows) / self.scale

    def width_of(self, text: str, size: float, context: str) -> float:
        """How far a label's pen moves over `text`, trailing spaces too, as part of `context`."""
        language, stack = self.language_of(context), self.stack()
        return _line_width(text, language, size * self.scale, stack) / self.scale

    def caret_in(self, text: str, index: int, size: float) -> float:
        """How far from a one-row label's left edge the pen is after that many characters."""
        em, language = size * self.scale, self.language_of(text)
        [row] = lay_out([Span(text)], language, em, math.inf, font_stack=self.stack())
        return row.caret(index) / self.scale

    def size_of(self, texture: Texture) -> tuple[float, float]:
        return texture.width / self.scale, texture.height / self.scale

    def centre(self, texture: Texture, area: Rect, opacity: float = 1.0) -> None:
        width, height = self.size_of(texture)
        x, y = area.left + (area.width - width) / 2, area.top + (area.height - height) / 2
        self.stamp(texture, x, y, opacity)

    def stamp(
        self, texture: Texture, x: float, y: float, opacity: float = 1.0, piece: Rect | None = None
    ) -> None:
        """Draw a texture, or a `piece` of it, texel for pixel, with its corner at x, y."""
        piece = piece or Rect(0, 0, texture.width, texture.height)
        matrix = self._to_stage.after(Matrix(x0=self.pixels(x), y0=self.pixels(y)))
        self.picture(
            Quad(texture, piece, piece.over(texture.width, texture.height), matrix), opacity
        )

    def picture(self, quad: Quad, opacity: float = 1.0) -> None:
        self._painter.picture(quad, (opacity, opacity, opacity, opacity))

    def close(self) -> None:
        for textures in (self._labels, self._kept):
            while textures:
                textures.popitem()[1].delete()

    def _cached(self, key: Hashable, render: Callable[[], Image.Image]) -> Texture:
        if key not in self._labels:
            image = render()
            self._labels[key] = Texture(image.width, image.height, image.tobytes())
            if len(self._labels) > _LABELS_KEPT:
                self._labels.popitem(last=False)[1].delete()
        self._labels.move_to_end(key)
        return self._labels[key]
