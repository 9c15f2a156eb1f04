"""Draws what `showText` has put over the stage."""

from collections.abc import Mapping

from webgal_py.script.rich_text import parse_rich_text
from webgal_py.stage.geometry import Rect
from webgal_py.story.commands.show_text import ALIGNMENTS, TEXTS, StageText
from webgal_py.story.runner import Batch
from webgal_py.ui import theme
from webgal_py.ui.colors import Rgba, css_color, luminance
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.styling import Styling
from webgal_py.ui.text.fonts import FontStack
from webgal_py.ui.text.paint import TextPaint, TextShadow
from webgal_py.ui.widgets.brush import Brush

_LONGEST, _NARROWEST, _EDGE = 2000, 400.0, 30.0
_DARK = 0.12  # of luminance; below it, letters get a pale outline
_STARK = TextPaint((255, 255, 255, 255), takes_inline_colors=False)


class StageTexts(ScreenLayer):
    def __init__(self, brush: Brush, styling: Styling) -> None:
        self._brush, self._styling = brush, styling
        self._texts: Mapping[str, StageText] = {}

    @property
    def moves_until(self) -> float:
        return 0.0

    @property
    def areas(self) -> list[Rect]:
        return [self._area(text) for text in self._texts.values()]

    @property
    def heading_bottom(self) -> float:
        """Where those that are near the top of the stage end."""
        ends = (area.bottom for area in self.areas)
        return max((end for end in ends if end <= self._brush.stage.height / 4), default=0.0)

    def show(self, batch: Batch, now: float) -> None:
        self._texts = TEXTS.of(batch.state)

    def draw(self, now: float) -> None:
        brush, font_stack = self._brush, FontStack(self._styling.face)
        pale = brush.theme.edge if brush.theme.is_light else brush.theme.text
        for text in self._texts.values():
            area, ink = self._area(text), _outlined(css_color(text.font_color, pale))
            if self._styling.options.high_contrast:
                brush.panel(area._replace(left=area.left - 20, right=area.right + 20), theme.STARK)
                ink = _STARK
            spans, size = parse_rich_text(text.phrase.text[:_LONGEST]), _size(text)
            align = ALIGNMENTS.get(text.align, 0.0)
            label = brush.label(spans, size, ink, self._room(text), align, font_stack=font_stack)
            brush.centre(label, area)

    def _room(self, text: StageText) -> float:
        """It wraps at the stage's edge."""
        before = text.x * self._brush.zoom
        after = self._brush.stage.width - before
        rooms = {"right": before, "center": 2 * min(before, after)}
        return max(_NARROWEST, rooms.get(text.align, after) - _EDGE)

    def _area(self, text: StageText) -> Rect:
        """It is moved if it would stick out of the stage."""
        brush, spans = self._brush, parse_rich_text(text.phrase.text[:_LONGEST])
        font_stack = FontStack(self._styling.face)
        width, height = brush.measure(spans, _size(text), self._room(text), font_stack)
        left = text.x * brush.zoom - width * ALIGNMENTS.get(text.align, 0.0)
        left = max(0.0, min(left, brush.stage.right - width))
        top = max(0.0, min(text.y * brush.zoom, brush.stage.bottom - height))
        return Rect(left, top, left + width, top + height)


def _size(text: StageText) -> float:
    return theme.TEXT_SIZES.get(text.font_size, theme.TEXT_SIZES["medium"])


def _outlined(color: Rgba) -> TextPaint:
    """So that it can be read on any picture."""
    is_dark = luminance(color) < _DARK
    edge = (255, 255, 255) if is_dark else (16, 16, 24)
    shadow = TextShadow(0.0, 0.03, 0.14, (*edge, 150))
    return TextPaint(color, 0.065, (*edge, 255), (shadow,), on_light=is_dark)
