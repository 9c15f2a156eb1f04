"""A column or a row of a template's buttons, for the choices and the title."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from webgal_py.stage.geometry import Rect
from webgal_py.ui.template import text_paint
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.button import Button, ButtonStyles
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.element import Element, Size, moved, nudge
from webgal_py.ui.template.label import FaceFinder, Words
from webgal_py.ui.text.paint import TextPaint

_KEPT = 128


class ButtonArrangement(NamedTuple):
    area: Rect  # of the list's own box
    places: list[Rect]


class _States(NamedTuple):
    plain: Button
    plain_ink: TextPaint
    focused: Button
    focused_ink: TextPaint
    needs_mark: bool


class ButtonList(ABC):
    blamed: tuple[str, ...]  # the classes that a warning about its text points to

    def __init__(
        self,
        textures: BoxTextures,
        classes: Classes,
        holder: Element,
        parent: Element,
        find: FaceFinder,
    ) -> None:
        self._textures, self._classes, self._find = textures, classes, find
        self._holder, self._parent = holder, parent
        self._stage = textures.brush.stage
        self._axis = 0 if holder.is_flex and not holder.style.is_column else 1
        least = holder.content(self._holder_area((0, 0)), self._stage.width)
        self._room = (max(0.0, least.width), max(0.0, least.height))
        most = holder.content(
            self._holder_area((self._stage.width, self._stage.height)), self._stage.width
        )
        # Whether its size comes from its buttons, by axis.
        self._shrinks = (most.width > least.width + 1, most.height > least.height + 1)
        self._backdrops: list[text_paint.Backdrop] = []
        self._drawn_in = self._room
        self._button = lru_cache(_KEPT)(self._new_button)
        self._states = lru_cache(_KEPT)(self._new_states)

    @abstractmethod
    def _parts(self, *, enabled: bool, hovered: bool) -> ButtonStyles: ...

    def draw_button(
        self, words: Words, area: Rect, focus: float, opacity: float, *, enabled: bool
    ) -> None:
        """`focus` goes from 0 to 1. Box and words slide between the two looks as they blend."""
        states = self._states(words, area, enabled, self._drawn_in)
        plain, plain_ink, focused, focused_ink, needs_mark = states
        width = plain.area.width + (focused.area.width - plain.area.width) * focus
        x = self._left(area, width)
        tops = [area.top + (area.height - state.area.height) / 2 for state in (plain, focused)]
        if focus < 1:
            plain.draw_box(x, tops[0], opacity * (1 - focus**2), width)
        if focus > 0:
            focused.draw_box(x, tops[1], opacity * (1 - (1 - focus) ** 2), width)
        slide = focused.words.left - plain.words.left
        if focus < 1:
            plain.draw_words(x + slide * focus, tops[0], plain_ink, opacity * (1 - focus**2))
        if focus > 0:
            left = x - slide * (1 - focus)
            focused.draw_words(left, tops[1], focused_ink, opacity * (1 - (1 - focus) ** 2))
            if needs_mark:
                self._draw_mark(focused, left, tops[1], focused_ink, opacity * focus)

    def _spread(self, words: Words, area: Rect, holder_area: Rect) -> Rect:
        """Where a button lies while it has the focus."""
        parent = self._parent_size(self._holder.content(holder_area, self._stage.width).width)
        focused = self._button(words, True, True, area.width if self._stretches else 0.0, parent)
        top = area.top + (area.height - focused.area.height) / 2
        return moved(focused.matrix.bounds(focused.area), self._left(area, focused.area.width), top)

    def _left(self, area: Rect, width: float) -> float:
        return area.left + (area.width - width) * (0.5 if self._axis == 0 else self._share(0))

    def _draw_mark(
        self, button: Button, x: float, y: float, ink: TextPaint, opacity: float
    ) -> None:
        em, brush = button.label.em, self._textures.brush
        words = moved(button.matrix.bounds(button.words), x, y)
        words = moved(words, *nudge(words, self._stage))
        left = words.left - 1.1 * em if words.left >= 1.1 * em else words.right
        mark = brush.label("◆", 0.6 * em, ink._replace(outline=1.5 * ink.outline))
        brush.centre(mark, words._replace(left=left, right=left + em), opacity)

    def _arrange(
        self, items: Sequence[tuple[Words, bool]], bounds: Rect
    ) -> ButtonArrangement | None:
        """In the template's direction, else in a column; then with less between them."""

        def buttons(width: float) -> list[Button]:
            parent = self._parent_size(width)
            return [self._button(words, enabled, False, 0.0, parent) for words, enabled in items]

        for axis in dict.fromkeys((self._axis, 1)):
            for spacing in (1.0, 0.5, 0.0):
                width = self._room[0]
                # As in a browser: the list fits its buttons, and only then do their shares count.
                if self._shrinks[0]:
                    snug = self._line_up(buttons(0.0), axis, spacing, 0.0).area
                    width = self._holder.content(snug, self._stage.width).width
                area, places = self._line_up(buttons(width), axis, spacing, width)
                edges = list(zip(*places, strict=True))
                around = Rect(min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3]))
                if around.width <= bounds.width + 1 and around.height <= bounds.height + 1:
                    x, y = nudge(around, bounds)
                    return ButtonArrangement(area, [moved(place, x, y) for place in places])
        return None

    def _line_up(
        self, buttons: list[Button], axis: int, spacing: float, width: float
    ) -> ButtonArrangement:
        """`width` is that inside the list, or 0 to take it from the buttons."""
        holder, cross = self._holder, 1 - axis
        gap = max(0.0, holder.px(holder.style.gap)) * spacing
        margins = [[max(0.0, m) * spacing for m in button.margins[axis]] for button in buttons]
        sizes = [(button.area.width, button.area.height) for button in buttons]
        along = sum(size[axis] + sum(m) + gap for size, m in zip(sizes, margins, strict=True)) - gap
        across = max(s[cross] + sum(b.margins[cross]) for s, b in zip(sizes, buttons, strict=True))
        snug = (along, across) if axis == 0 else (across, along)
        area = self._holder_area((width or snug[0], snug[1]))
        content = holder.content(area, self._stage.width)
        room = (content.width, content.height)
        at = content[axis] + (room[axis] - along) * self._share(axis)
        places, widest = [], max(size[0] for size in sizes)
        for button, size, (before, after) in zip(buttons, sizes, margins, strict=True):
            first, last = button.margins[cross]
            breadth, spare = size[cross], room[cross] - first - last
            if cross == 0 and self._stretches:
                breadth = max(widest, button.parts.outer.extent(0, spare, room))
            side = content[cross] + first + (spare - breadth) * self._share(cross)
            start, at = at + before, at + before + size[axis] + after + gap
            if axis == 0:
                places.append(Rect(start, side, start + size[0], side + breadth))
            else:
                places.append(Rect(side, start, side + breadth, start + size[1]))
        return ButtonArrangement(area, places)

    @property
    def _stretches(self) -> bool:
        holder = self._holder
        return self._axis == 1 and (not holder.is_flex or holder.style.align is None)

    def _share(self, axis: int) -> float:
        return self._holder.share(axis) if self._holder.is_flex else 0.0

    def _holder_area(self, content: Size) -> Rect:
        parent = self._parent
        room = (
            self._stage
            if self._holder.is_placed
            else parent.content(self._stage, self._stage.width)
        )
        shares = (parent.share(0), parent.share(1)) if parent.is_flex else (0.0, 0.0)
        return self._holder.place(room, content, shares, (not parent.is_flex, False))

    def _parent_size(self, width: float) -> Size:
        """What the buttons' shares are of."""
        return round(max(0.0, width), 2), 0.0 if self._shrinks[1] else self._room[1]

    def _new_button(
        self, words: Words, enabled: bool, hovered: bool, least_width: float, parent: Size
    ) -> Button:
        parts = self._parts(enabled=enabled, hovered=hovered)
        return Button(self._textures, parts, words, parent, self._find, least_width)

    def _new_states(self, words: Words, area: Rect, enabled: bool, parent: Size) -> _States:
        least_width = area.width if self._stretches else 0.0
        plain, focused = (
            self._button(words, enabled, h, least_width, parent) for h in (False, True)
        )
        plain_ink, focused_ink = (self._ink(button, area, enabled) for button in (plain, focused))
        return _States(plain, plain_ink, focused, focused_ink, not focused.differs_from(plain))

    def _ink(self, button: Button, area: Rect, enabled: bool) -> TextPaint:
        backdrops = self._backdrops + button.backdrops(area.left, area.top)
        under = text_paint.background_colors(
            self._textures, backdrops, moved(button.words, area.left, area.top)
        )
        ink, was_lost = text_paint.legible(button.wanted_ink, under, may_be_faint=not enabled)
        if was_lost and not self._textures.pictures.jobs:
            self._classes.warn(self.blamed, *text_paint.LOST)
        return ink

    def _draw_holder(self, area: Rect, opacity: float) -> None:
        self._drawn_in = self._parent_size(self._holder.content(area, self._stage.width).width)
        self._backdrops = [(self._holder, area, self._holder.style.opacity)]
        self._textures.draw(self._holder, area, opacity * self._holder.style.opacity)

    def _warn_of_size(self) -> None:
        message = "these buttons do not fit on the stage, so the usual ones are shown"
        hint = f"check their size and padding against a page of {self._stage.size_text}"
        self._classes.warn(self.blamed, message, hint)
