"""`textMode:page`: the text box grown to a page, with the earlier lines above the one it types."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from webgal_py.script.rich_text import Span, parse_rich_text, plain_text
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.commands.text_page import EARLIER_LINES, TEXT_MODE
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.state import Choice, Dialogue
from webgal_py.ui import theme
from webgal_py.ui.box_layout import BoxLayout, page_layout
from webgal_py.ui.box_style import BoxConditions, BoxStyle, ThemeBoxStyle
from webgal_py.ui.story.area_choices import has_areas
from webgal_py.ui.story.choices import height_of
from webgal_py.ui.story.stage_texts import StageTexts
from webgal_py.ui.styling import Styling
from webgal_py.ui.text.fonts import FontStack
from webgal_py.ui.text.layout import LINE_HEIGHT, TextRow, aligned, lay_out
from webgal_py.ui.text.paint import TextPaint
from webgal_py.ui.text.rendering import MARGIN, padding
from webgal_py.ui.widgets.brush import Brush, text_texture

Name = tuple[Span, ...]
_GAP, _NAME_SIZE, _NAME_WIDTH, _NAME_GAP = 26.0, 44.0, 330.0, 40.0
_EARLIER = 0.66  # the opacity of the lines before the last
_MOST_FOR_OPTIONS = 0.7  # of the page


class _Placed(NamedTuple):
    line: Dialogue
    name: Name
    rows: Sequence[TextRow]
    language: str
    size: float
    above: float  # what a name takes above the rows
    height: float


class TextPageMode:
    """It gives the text box its style for each line. Its owner must close it."""

    def __init__(self, brush: Brush, styling: Styling, name_of: Callable[[Dialogue], Name]) -> None:
        self.is_on = False
        self._brush, self._styling, self._name_of = brush, styling, name_of
        self._lines: list[Dialogue] = []
        self._stage_texts = StageTexts(brush, styling)  # never drawn; the page starts below them
        self._choice: Choice | None = None
        self._made_for: object = None
        self._style: _PageStyle | None = None
        self._textures: dict[tuple[str, float], tuple[Texture, int]] = {}  # with their padding
        self._textures_for: object = None

    @property
    def has_words(self) -> bool:
        return any(line.text for line in self._lines)

    def show(self, batch: Batch, now: float) -> None:
        """Subtitles, and a choice that needs the stage in sight, put the page aside."""
        state = batch.state
        choice = state.choice if batch.halt is Halt.CHOICE else None
        is_aside = state.dialogue.film or (choice and has_areas(choice))
        self.is_on = TEXT_MODE.of(state) == "page" and not is_aside
        self._lines = [*EARLIER_LINES.of(state).values(), state.dialogue]
        self._choice = choice
        self._stage_texts.show(batch, now)
        self._made_for = None
        if not self.is_on:
            self.close()

    def style(self, conditions: BoxConditions) -> BoxStyle:
        return self._laid_out(conditions)

    def choice_room(self, conditions: BoxConditions) -> Rect:
        return self._laid_out(conditions).choice_room

    def close(self) -> None:
        self._keep_textures([])

    def _laid_out(self, conditions: BoxConditions) -> "_PageStyle":
        brush = self._brush
        made_for = (conditions, brush.scale, brush.stage)
        if self._style is None or made_for != self._made_for:
            layout = page_layout(brush.stage, self._stage_texts.heading_bottom)
            room, font_stack = layout.text_area, FontStack(self._styling.face)
            if self._choice:
                needed = height_of(brush, self._styling, self._choice) + 2 * _GAP
                taken = min(needed, _MOST_FOR_OPTIONS * room.height)
                room = room._replace(bottom=room.bottom - taken)
            page = self._last_page(conditions, font_stack, layout.text_area, room)
            self._style = _PageStyle(
                brush, conditions, font_stack, page, layout, room, self._draw_rows
            )
            self._made_for = made_for
            self._keep_textures(page[:-1])
        return self._style

    def _last_page(
        self, conditions: BoxConditions, font_stack: FontStack, whole: Rect, room: Rect
    ) -> list[_Placed]:
        """A line that does not fit begins a page. Options push the oldest lines off the top."""
        page: list[_Placed] = []
        for line in self._lines:
            placed = self._placed(line, conditions, font_stack, room.width)
            page = [*page, placed]
            if line.text and _height(page) > whole.height:
                page = [placed]
        while len(page) > 1 and _height(page) > room.height:
            del page[0]
        return page

    def _placed(
        self, line: Dialogue, conditions: BoxConditions, font_stack: FontStack, width: float
    ) -> _Placed:
        brush, sizes = self._brush, theme.TEXT_SIZES
        size = sizes.get(line.font_size) or sizes[conditions.options.text_size]
        language, name = brush.language_of(plain_text(line.text)), self._name_of(line)
        spacing = conditions.line_height or LINE_HEIGHT
        em, across = size * brush.scale, width * brush.scale
        rows = _rows(line.text, language, em, across, spacing, brush.stack(font_stack))
        height, above = sum(row.height for row in rows) / brush.scale, 0.0
        if name and brush.stage.is_upright:
            above = brush.measure(name, _NAME_SIZE, width, font_stack)[1]
        elif name:
            height = max(height, brush.measure(name, _NAME_SIZE, _NAME_WIDTH, font_stack)[1])
        if not line.text:
            return _Placed(line, (), (), language, size, 0.0, 0.0)
        return _Placed(line, name, rows, language, size, above, above + height)

    def _draw_rows(
        self, placed: _Placed, ink: TextPaint, x: float, y: float, opacity: float
    ) -> None:
        brush, key = self._brush, (placed.line.text, placed.size)
        made_for = (ink, brush.scale, brush.stage, self._styling.face)
        if made_for != self._textures_for:
            self._textures_for = made_for
            self.close()
        if key not in self._textures:
            texture = text_texture(placed.rows, placed.language, ink)
            self._textures[key] = (texture, padding(placed.rows, ink))
        texture, pad = self._textures[key]
        brush.stamp(texture, x - (MARGIN + pad) / brush.scale, y - pad / brush.scale, opacity)

    def _keep_textures(self, shown: Sequence[_Placed]) -> None:
        for key in self._textures.keys() - {(each.line.text, each.size) for each in shown}:
            self._textures.pop(key)[0].delete()


class _PageStyle(ThemeBoxStyle):
    """Names stand in the left margin, or on an upright stage above their lines."""

    def __init__(
        self,
        brush: Brush,
        conditions: BoxConditions,
        font_stack: FontStack,
        page: Sequence[_Placed],
        layout: BoxLayout,
        room: Rect,
        draw_rows: Callable[[_Placed, TextPaint, float, float, float], None],
    ) -> None:
        super().__init__(brush, conditions._replace(has_avatar=False), font_stack.face)
        self._area = box = layout.area
        self._page, self._room, self._draw_rows = page, room, draw_rows
        self._tops = [room.top + _height(page[:n]) + _GAP * bool(n) for n in range(len(page))]
        # One more pixel, lest rounding make the text box shrink a line that just fits.
        own = room._replace(top=self._tops[-1] + page[-1].above, bottom=room.bottom + 1)
        if not page[-1].rows:
            own = room
        self.text_layout = self.text_layout._replace(area=own)
        self.arrow_area = Rect(box.right - 120, box.bottom - 100, box.right - 30, box.bottom - 20)
        below = min(room.top + _height(page), room.bottom) + _GAP
        self.choice_room = brush.stage._replace(top=below, bottom=layout.text_area.bottom)

    def draw_box(self, opacity: float) -> None:
        super().draw_box(opacity)
        ink, last = self.ink._replace(strength=1.0), self._page[-1]
        dims = ink.takes_inline_colors and not ink.outline  # Not in high contrast, or a faint box.
        for placed, top in zip(self._page, self._tops, strict=True):
            own = opacity * (_EARLIER if dims and placed is not last else 1.0)
            if placed.name:
                self._draw_speaker(placed, top, own)
            if placed is not last and placed.rows:
                self._draw_rows(placed, ink, self._room.left, top + placed.above, own)

    def _draw_speaker(self, placed: _Placed, top: float, opacity: float) -> None:
        brush, room, font_stack = self._brush, self._room, self.text_layout.font_stack
        across = room.width if placed.above else _NAME_WIDTH
        width, height = brush.measure(placed.name, _NAME_SIZE, across, font_stack)
        name, align = self._theme.readable_name(placed.name), float(not placed.above)
        label = brush.label(name, _NAME_SIZE, self.arrow_ink, across, align, font_stack=font_stack)
        left = room.left - MARGIN / brush.scale
        if not placed.above:  # On the baseline of the first row.
            left = room.left - _NAME_GAP - width
            top += placed.rows[0].baseline / brush.scale - 1.18 * _NAME_SIZE
        brush.centre(label, Rect(left, top, left + width, top + height), opacity)


def _height(page: Sequence[_Placed]) -> float:
    heights = [placed.height for placed in page if placed.rows]
    return sum(heights) + _GAP * max(0, len(heights) - 1)


@lru_cache(128)
def _rows(
    markup: str, language: str, em: float, width: float, line_height: float, font_stack: FontStack
) -> list[TextRow]:
    rows = lay_out(parse_rich_text(markup), language, em, width, line_height, font_stack)
    return aligned(rows, width, 0.0)
