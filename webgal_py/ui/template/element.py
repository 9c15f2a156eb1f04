"""A styled box among its parents: what it inherits, how large it is and where it stands."""

from typing import NamedTuple, TypeVar

from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.ui.colors import Rgba
from webgal_py.ui.template.css.style import ROOT_EM, Length, Style
from webgal_py.ui.text.paint import TextShadow

T = TypeVar("T")
Size = tuple[float, float]

NORMAL_LINE_HEIGHT = 1.4
# By axis, the indices of the side where it starts and of the one where it ends.
_ENDS = ((3, 1), (0, 2))
_LARGEST = (USUAL_STAGE.width * 1.25, USUAL_STAGE.height * 1.25)
_LARGEST_EM = 400.0
_THICKEST_BORDER = 400.0


class InheritedText(NamedTuple):
    """What is inherited, in layout units."""

    em: float = ROOT_EM
    color: Rgba = (0, 0, 0, 255)
    fill_color: Rgba | None = None
    families: tuple[str, ...] = ()
    heavy: bool = False
    slanted: bool = False
    spacing: float = 0.0
    line_height: Length = Length(em=NORMAL_LINE_HEIGHT)
    align: float = 0.0
    stroke_width: float = 0.0
    stroke_color: Rgba | None = None
    shadows: tuple[TextShadow, ...] = ()


class Element:
    def __init__(self, style: Style, parent: "Element | None" = None, em: float = 0.0) -> None:
        """`em` overrules the style's font size."""
        self.style = style
        self.text: InheritedText = _inherit(style, parent.text if parent else InheritedText(), em)
        self.borders = tuple(
            min(max(0.0, self.px(width)), _THICKEST_BORDER) if shows else 0.0
            for width, shows in zip(style.border_width, style.border_shows, strict=True)
        )

    @property
    def is_placed(self) -> bool:
        return self.style.position in ("absolute", "fixed")

    @property
    def is_flex(self) -> bool:
        return self.style.display.endswith("flex")

    def px(self, length: Length | None, whole: float = 0.0) -> float:
        return length.of(self.text.em, whole) if length else 0.0

    def margins(self, axis: int, width: float) -> Size:
        start, end = (self.px(self.style.margin[side], width) for side in _ENDS[axis])
        return start, end

    def frame(self, axis: int, width: float) -> Size:
        """Border and padding at either end. Shares are of the parent's `width`, as in CSS."""
        padding = self.style.padding
        start, end = (self.borders[n] + max(0.0, self.px(padding[n], width)) for n in _ENDS[axis])
        return start, end

    def inside_border(self, area: Rect) -> Rect:
        top, right, bottom, left = self.borders
        return Rect(area.left + left, area.top + top, area.right - right, area.bottom - bottom)

    def content(self, area: Rect, width: float) -> Rect:
        (left, right), (top, bottom) = self.frame(0, width), self.frame(1, width)
        return Rect(area.left + left, area.top + top, area.right - right, area.bottom - bottom)

    def extent(self, axis: int, automatic: float, parent: Size) -> float:
        """Its width or height, borders included, given what that would be if left alone.

        Where the parent takes its own size from what it holds, `parent` is 0 and shares are void.
        """
        style, frame = self.style, sum(self.frame(axis, parent[0]))
        extra = 0.0 if style.sizes_border else frame
        size = automatic
        wanted, most = style.size[axis], style.most[axis]
        if wanted and (parent[axis] or not wanted.share):
            size = self.px(wanted, parent[axis]) + extra
        if most and (parent[axis] or not most.share):
            size = min(size, self.px(most, parent[axis]) + extra)
        size = max(size, self.px(style.least[axis], parent[axis]) + extra, frame)
        return min(size, max(_LARGEST[axis], parent[axis]))

    def share(self, axis: int) -> float:
        """How much of the spare room goes before what it holds."""
        if not self.is_flex:
            return 0.0 if axis else self.text.align
        return self.style.justify if axis == self.style.is_column else self.style.align or 0.0

    def place(
        self,
        parent: Rect,
        content: Size,
        shares: Size = (0.0, 0.0),
        fills: tuple[bool, bool] = (False, False),
    ) -> Rect:
        """Its border box. Where it has no offsets, it `fills` the parent or stands by `shares`."""
        left, right = self._span(0, parent, content[0], shares[0], fills[0])
        top, bottom = self._span(1, parent, content[1], shares[1], fills[1])
        area = Rect(left, top, right, bottom)
        return moved(area, *self.shift(area))

    def shift(self, area: Rect) -> Size:
        """By its transform, and by relative offsets."""
        style = self.style
        x, y = self.px(style.transform.x, area.width), self.px(style.transform.y, area.height)
        if style.position == "relative":
            top, right, bottom, left = style.offset
            x += self.px(left, USUAL_STAGE.width) or -self.px(right, USUAL_STAGE.width)
            y += self.px(top, USUAL_STAGE.height) or -self.px(bottom, USUAL_STAGE.height)
        return x, y

    def _span(self, axis: int, parent: Rect, content: float, share: float, fills: bool) -> Size:
        sizes = (parent.width, parent.height)
        first, last = (self.style.offset[n] if self.is_placed else None for n in _ENDS[axis])
        before, after = self.margins(axis, parent.width)
        start = parent[axis] + self.px(first, sizes[axis]) + before
        room = parent[axis + 2] - self.px(last, sizes[axis]) - after - start
        stretches = bool(first and last) or (fills and not self.is_placed)
        snug = content + sum(self.frame(axis, parent.width))
        size = self.extent(axis, room if stretches else snug, sizes)
        if first or last:
            share = 0.0 if first else 1.0
        automatic = [self.style.margin[side] is None for side in _ENDS[axis]]
        if automatic[0] and (stretches or not self.is_placed):
            share = 0.5 if automatic[1] else 1.0
        start += (room - size) * share
        return start, start + size


def moved(area: Rect, x: float, y: float) -> Rect:
    return Rect(area.left + x, area.top + y, area.right + x, area.bottom + y)


def within(area: Rect, size: Size, shares: Size) -> Rect:
    left = area.left + (area.width - size[0]) * shares[0]
    top = area.top + (area.height - size[1]) * shares[1]
    return Rect(left, top, left + size[0], top + size[1])


def nudge(area: Rect, bounds: Rect) -> Size:
    """The shortest move that brings `area` inside."""
    x = max(bounds.left - area.left, min(0.0, bounds.right - area.right))
    return x, max(bounds.top - area.top, min(0.0, bounds.bottom - area.bottom))


def _inherit(style: Style, parent: InheritedText, em: float) -> InheritedText:
    if not em:
        em = style.font_size.of(parent.em, parent.em) if style.font_size else parent.em
    em = min(max(em, 1.0), _LARGEST_EM)
    color = style.color or parent.color
    line_height = parent.line_height
    if isinstance(style.line_height, Length):
        line_height = Length(style.line_height.of(em, em))
    elif style.line_height is not None:
        line_height = Length(em=style.line_height or NORMAL_LINE_HEIGHT)
    shadows = tuple(
        TextShadow(cast.x.of(em), cast.y.of(em), cast.blur.of(em), cast.color or color)
        for cast in style.text_shadows or ()
    )
    return InheritedText(
        em,
        color,
        style.fill_color or parent.fill_color,
        style.families or parent.families,
        _own_or(style.heavy, parent.heavy),
        _own_or(style.slanted, parent.slanted),
        style.spacing.of(em, em) if style.spacing else parent.spacing,
        line_height,
        _own_or(style.text_align, parent.align),
        style.stroke_width.of(em) if style.stroke_width else parent.stroke_width,
        style.stroke_color or parent.stroke_color,
        parent.shadows if style.text_shadows is None else shadows,
    )


def _own_or(own: T | None, inherited: T) -> T:
    return inherited if own is None else own
