"""A short text in an element's type: a name, or the words on a button."""

from collections.abc import Callable

from webgal_py.script.rich_text import Span
from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.element import Element, InheritedText, moved
from webgal_py.ui.text.fonts import FontFace, FontStack
from webgal_py.ui.text.paint import TextPaint
from webgal_py.ui.text.rendering import MARGIN

Words = str | tuple[Span, ...]
FaceFinder = Callable[[tuple[str, ...]], FontFace | None]
SMALLEST_TEXT, _LARGEST_TEXT = 24.0, 140.0
_TIGHTEST = 1.3  # A lower line height would cut letters off.
_FARTHEST_OVERLAY = 60.0


def readable_size(em: float) -> float:
    return min(max(em, SMALLEST_TEXT), _LARGEST_TEXT)


def font_stack_of(text: InheritedText, size: float, find: FaceFinder) -> FontStack:
    spacing = min(max(text.spacing / size, -0.1), 1.0)
    return FontStack(find(text.families), round(spacing, 3), text.heavy, text.slanted)


class Label:
    """`size` is the room that it takes in its element."""

    def __init__(
        self,
        textures: BoxTextures,
        words: Words,
        element: Element,
        room: float,
        find: FaceFinder,
    ) -> None:
        text, brush = element.text, textures.brush
        self._textures, self._words, self._element = textures, words, element
        self.em = readable_size(text.em)
        self._room = max(room, 6 * self.em)
        self._font_stack = font_stack_of(text, self.em, find)
        wanted = min(max(text.line_height.of(self.em) / self.em, 0.8), 4.0)
        self._line_height = max(wanted, _TIGHTEST)
        width, height = brush.measure(
            words, self.em, self._room, self._font_stack, self._line_height
        )
        self.size = (
            width - 2 * MARGIN / brush.scale,
            height - (self._line_height - wanted) * self.em,
        )

    def overlaid(self, area: Rect) -> Rect:
        """Where it shows, if its element is a copy that is laid over the text at `area`."""
        top, _, _, left = self._element.style.offset if self._element.is_placed else (None,) * 4
        x, y = (self._element.px(offset) for offset in (left, top))
        return moved(area, x, y) if max(abs(x), abs(y)) <= _FARTHEST_OVERLAY else area

    def draw(self, area: Rect, ink: TextPaint, opacity: float, matrix: Matrix = IDENTITY) -> None:
        brush = self._textures.brush
        texture = brush.label(
            self._words,
            self.em,
            ink,
            self._room,
            self._element.text.align,
            font_stack=self._font_stack,
            line_height=self._line_height,
        )
        width, height = brush.size_of(texture)
        x, y = area.left + (area.width - width) / 2, area.top + (area.height - height) / 2
        self._textures.stamp(texture, x, y, opacity, matrix)
