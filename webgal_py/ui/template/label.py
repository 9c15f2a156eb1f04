"""A short text in an element's type: a name, or the words on a button."""

from collections.abc import Callable

from webgal_py.script.rich_text import Span
from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.ui.fonts import Face, Typeface
from webgal_py.ui.ink import Ink
from webgal_py.ui.lettering import MARGIN
from webgal_py.ui.template.element import Element, Text, moved
from webgal_py.ui.template.studio import Studio

FaceFinder = Callable[[tuple[str, ...]], Face | None]
SMALLEST_TEXT, _LARGEST_TEXT = 24.0, 140.0
_TIGHTEST = 1.3  # A lower line height would cut letters off.
_FARTHEST_OVERLAY = 60.0


def readable_size(em: float) -> float:
    return min(max(em, SMALLEST_TEXT), _LARGEST_TEXT)


def typeface_of(text: Text, size: float, find: FaceFinder) -> Typeface:
    spacing = min(max(text.spacing / size, -0.1), 1.0)
    return Typeface(find(text.families), round(spacing, 3), text.heavy, text.slanted)


class Label:
    """`size` is the room that it takes in its element."""

    def __init__(
        self,
        studio: Studio,
        words: str | tuple[Span, ...],
        element: Element,
        room: float,
        find: FaceFinder,
    ) -> None:
        text, brush = element.text, studio.brush
        self._studio, self._words, self._element = studio, words, element
        self.em = readable_size(text.em)
        self._room = max(room, 6 * self.em)
        self._typeface = typeface_of(text, self.em, find)
        wanted = min(max(text.line_height.of(self.em) / self.em, 0.8), 4.0)
        self._line_height = max(wanted, _TIGHTEST)
        width, height = brush.measure(words, self.em, self._room, self._typeface, self._line_height)
        self.size = (
            width - 2 * MARGIN / brush.scale,
            height - (self._line_height - wanted) * self.em,
        )

    def overlaid(self, area: Rect) -> Rect:
        """Where it shows, if its element is a copy that is laid over the text at `area`."""
        top, _, _, left = self._element.style.offset if self._element.is_placed else (None,) * 4
        x, y = (self._element.px(offset) for offset in (left, top))
        return moved(area, x, y) if max(abs(x), abs(y)) <= _FARTHEST_OVERLAY else area

    def draw(self, area: Rect, ink: Ink, opacity: float, matrix: Matrix = IDENTITY) -> None:
        brush, is_centred = self._studio.brush, self._element.text.align > 0
        texture = brush.label(
            self._words,
            self.em,
            ink,
            self._room,
            is_centred,
            typeface=self._typeface,
            line_height=self._line_height,
        )
        width, height = brush.size_of(texture)
        x, y = area.left + (area.width - width) / 2, area.top + (area.height - height) / 2
        self._studio.stamp(texture, x, y, opacity, matrix)
