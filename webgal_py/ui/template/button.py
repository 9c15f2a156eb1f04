"""A button as a template styles it: one box inside another, and words inside that."""

from functools import cached_property
from typing import NamedTuple

from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.ui.colors import Rgba
from webgal_py.ui.template import text_paint
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.element import Element, Size, moved, nudge, within
from webgal_py.ui.template.label import FaceFinder, Label, Words
from webgal_py.ui.text.paint import TextPaint

_WIDEST = 2400.0
_PLAIN_MOVE, _PLAIN_CHANGE = 40.0, 40  # stage pixels; levels of a colour
_FAINTEST = 0.4
_LEAST_SCALE = 0.025  # A smaller change would only blur the letters.


class ButtonStyles(NamedTuple):
    outer: Element
    inner: Element
    fill: Element  # the inner one, or a copy of the words that lies over it
    edge: Element | None = None


class Button:
    """One state of it, laid out with its corner at 0, 0."""

    def __init__(
        self,
        textures: BoxTextures,
        parts: ButtonStyles,
        words: Words,
        parent: Size,
        find: FaceFinder,
        least_width: float = 0.0,
    ) -> None:
        self._textures, self.parts = textures, parts
        outer, inner, width = parts.outer, parts.inner, parent[0]
        widest = outer.extent(0, _WIDEST, parent) - sum(outer.frame(0, width))
        widest = inner.extent(0, widest - sum(inner.margins(0, widest)), (widest, 0))
        room = min(widest, _WIDEST) - sum(inner.frame(0, width))
        self.label = label = Label(textures, words, parts.fill, room, find)
        across, down = (self._extent(axis, parent) for axis in (0, 1))
        if least_width:
            across = max(across, least_width, outer.extent(0, least_width, parent))
        self.area = Rect(0, 0, across, down)
        content = outer.content(self.area, width)
        fills = not outer.is_flex and not inner.style.display.startswith("inline")
        shares = (0.0 if fills else outer.share(0), outer.share(1))
        self._inner = inner.place(content, label.size, shares, (fills, False))
        shares = (inner.share(0), inner.share(1))
        words_area = within(inner.content(self._inner, content.width), label.size, shares)
        if parts.fill is not inner and parts.fill.is_placed:
            corner = inner.inside_border(self._inner)
            words_area = label.overlaid(within(corner, label.size, (0, 0)))
        self.words = moved(words_area, *nudge(words_area, self.area))
        self.margins = [outer.margins(axis, width) for axis in (0, 1)]
        self.opacity = outer.style.opacity * inner.style.opacity

    def backdrops(self, x: float, y: float) -> list[text_paint.Backdrop]:
        outer, inner = self.parts[:2]
        return [
            (outer, moved(self.area, x, y), outer.style.opacity),
            (inner, moved(self._inner, x, y), self.opacity),
        ]

    @cached_property
    def wanted_ink(self) -> TextPaint:
        parts, scale = self.parts, self._textures.brush.scale
        ink = text_paint.paint_of(parts.fill, parts.edge, self.label.em, scale)
        return ink._replace(pattern_spans_all=True)

    @cached_property
    def matrix(self) -> Matrix:
        """Its transforms, about its middle."""
        linear = IDENTITY
        for element in self.parts[:2]:
            xx, xy, yx, yy = element.style.transform.linear
            xx, yy = (1.0 if abs(part - 1) < _LEAST_SCALE else part for part in (xx, yy))
            linear = linear.after(Matrix(xx=xx, xy=xy, yx=yx, yy=yy))
        x, y = self.area.width / 2, self.area.height / 2
        shift = self.parts.outer.shift(self.area)
        return Matrix(x0=x + shift[0], y0=y + shift[1]).after(linear).after(Matrix(x0=-x, y0=-y))

    def differs_from(self, other: "Button") -> bool:
        """Enough for a player to see which of them has the focus."""
        own, others = (b.matrix.bounds(b.words) for b in (self, other))
        if max(abs(a - b) for a, b in zip(own, others, strict=True)) >= _PLAIN_MOVE:
            return True
        pairs = zip(self._colors(), other._colors(), strict=True)
        return any(_distance(a, b) >= _PLAIN_CHANGE for a, b in pairs)

    def draw_box(self, x: float, y: float, opacity: float, width: float) -> None:
        """`width` stretches it, on its way from one state to another."""
        stretch = Matrix(xx=width / self.area.width) if width != self.area.width else IDENTITY
        matrix = Matrix(x0=x, y0=y).after(stretch).after(self.matrix)
        for element, area, own in self.backdrops(0, 0):
            self._textures.draw(element, area, opacity * own, matrix)

    def draw_words(self, x: float, y: float, ink: TextPaint, opacity: float) -> None:
        matrix = Matrix(x0=x, y0=y).after(self.matrix)
        x, y = nudge(matrix.bounds(self.words), self._textures.brush.stage)
        matrix = Matrix(x0=x, y0=y).after(matrix)
        self.label.draw(self.words, ink, opacity * max(self.opacity, _FAINTEST), matrix)

    def _extent(self, axis: int, parent: Size) -> float:
        """It grows past any fixed size that its words would spill out of."""
        outer, inner, words = *self.parts[:2], self.label.size[axis]
        inside = inner.extent(axis, words + sum(inner.frame(axis, 0)), (0, 0))
        inside += sum(inner.margins(axis, 0)) + sum(outer.frame(axis, parent[0]))
        return max(outer.extent(axis, inside, parent), words, 1.0)

    def _colors(self) -> list[Rgba]:
        under = text_paint.background_colors(self._textures, self.backdrops(0, 0), self._inner)
        colors = [color for point in under for color in point]
        for element in self.parts[:2]:
            shown = zip(element.borders, element.style.border_color, strict=True)
            colors += [(c or element.text.color) if w >= 2 else (0, 0, 0, 0) for w, c in shown]
        return [self.wanted_ink.color, *colors]


def _distance(first: Rgba, second: Rgba) -> float:
    levels = (abs(first[n] * first[3] - second[n] * second[3]) / 255 for n in range(3))
    return max(abs(first[3] - second[3]), *levels)
