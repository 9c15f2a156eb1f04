"""A list of options, for mouse and keyboard."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Option
from webgal_py.ui import theme
from webgal_py.ui.box_layout import choice_area
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.styling import Styling
from webgal_py.ui.text.fonts import FontStack
from webgal_py.ui.text.typewriter import faded_in
from webgal_py.ui.widgets.brush import Brush

if TYPE_CHECKING:
    from webgal_py.ui.template.choices import TemplateChoices

_NARROWEST, _WIDEST = 1040.0, 1900.0
_PADDING, _GAP = 16.0, 30.0
_MANY = 6  # More options than this get smaller letters.
_MOST_SHOWN = 24
# The panel and the letters of an option: plain, focused and disabled.
_LOOKS = (
    (theme.BUTTON, theme.PAPER),
    (theme.BUTTON_FOCUSED, theme.INK),
    (theme.BUTTON_DISABLED, theme.MUTED),
)
_STARK_LOOKS = (
    (theme.STARK, "white"),
    (theme.STARK_FOCUSED, "white"),
    (theme.STARK_DISABLED, "#AAA"),
)


class ChoiceMenu(ScreenLayer):
    """Where the options do not all fit, it scrolls."""

    def __init__(
        self, brush: Brush, styling: Styling, options: Sequence[Option], now: float
    ) -> None:
        self._styling = styling
        self.options = options
        self._opened_at = now
        self._brush = brush
        self._enabled = [index for index, option in enumerate(options) if option.enabled]
        self.focus = self._enabled[0]
        self._first = 0
        size = theme.CHOICE_SIZE * (0.8 if len(options) > _MANY else 1.0)
        self._theme = _ThemeChoiceStyle(brush, styling, size)

    @property
    def moves_until(self) -> float:
        """Until it has faded in, a click was meant for the line before."""
        return self._opened_at + theme.FADE

    def move_focus(self, steps: int) -> None:
        self.focus = self._enabled[(self._enabled.index(self.focus) + steps) % len(self._enabled)]

    def option_at(self, x: float, y: float) -> int | None:
        places = self._laid_out()[1].items()
        return next((n for n, area in places if area.holds(x, y) and self.options[n].enabled), None)

    def draw(self, now: float) -> None:
        (look, places), opacity = self._laid_out(), self._opacity(now)
        look.draw_backdrop(self._from_first(), opacity)
        for index, area in places.items():
            look.draw_option(self.options[index], area, opacity, focused=index == self.focus)
        if min(places) > 0:
            first = places[min(places)]
            self._draw_arrow("▲", first._replace(top=first.top - 50, bottom=first.top), opacity)
        if max(places) < len(self.options) - 1:
            last = places[max(places)]
            self._draw_arrow("▼", last._replace(top=last.bottom, bottom=last.bottom + 50), opacity)

    def _opacity(self, now: float) -> float:
        fade = 0 if self._styling.options.reduced_motion else theme.FADE
        return faded_in(self._opened_at, fade, now)

    def _draw_arrow(self, sign: str, area: Rect, opacity: float) -> None:
        self._brush.centre(self._brush.label(sign, 34, theme.GOLD), area, opacity)

    def _from_first(self) -> Sequence[Option]:
        return self.options[self._first : self._first + _MOST_SHOWN]

    def _laid_out(self) -> tuple["TemplateChoices | _ThemeChoiceStyle", dict[int, Rect]]:
        styled = self._styling.choices()
        self._first = max(min(self._first, self.focus), self.focus - 20)
        while True:
            options = self._from_first()
            look = styled if styled and styled.places(options) else self._theme
            places = dict(enumerate(look.places(options), self._first))
            if self.focus in places:
                return look, places
            self._first += 1


class _ThemeChoiceStyle:
    def __init__(self, brush: Brush, styling: Styling, size: float) -> None:
        self._brush, self._styling, self._size = brush, styling, size

    @property
    def _text_width(self) -> float:
        return min(_WIDEST, self._brush.stage.width - 100) - 240

    def places(self, options: Sequence[Option]) -> list[Rect]:
        """Of as many as fit, from the first."""
        sizes = self._sizes_that_fit(options)
        room = choice_area(self._brush.stage)
        width = max(_NARROWEST, *(width + 240 for width, _ in sizes))
        total = sum(height + _GAP for _, height in sizes) - _GAP
        top = room.top + max(0.0, room.height - total) / 2
        places = []
        for _, height in sizes:
            places.append(room.centered(width, 0)._replace(top=top, bottom=top + height))
            top += height + _GAP
        return places

    def draw_backdrop(self, options: Sequence[Option], opacity: float) -> None:
        """Our own theme has none."""

    def draw_option(self, option: Option, area: Rect, opacity: float, *, focused: bool) -> None:
        brush, font_stack = self._brush, FontStack(self._styling.face)
        plain, with_focus, disabled = (
            _STARK_LOOKS if self._styling.options.high_contrast else _LOOKS
        )
        style, color = with_focus if focused else plain if option.enabled else disabled
        brush.panel(area, style, opacity)
        label = brush.label(option.text, self._size, color, self._text_width, font_stack=font_stack)
        brush.centre(label, area, opacity)
        for left in (area.left + 20, area.right - 100) if focused else ():
            brush.centre(
                brush.label("◆", 24, color), area._replace(left=left, right=left + 80), opacity
            )

    def _sizes_that_fit(self, options: Sequence[Option]) -> list[tuple[float, float]]:
        sizes: list[tuple[float, float]] = []
        room, font_stack = choice_area(self._brush.stage).height, FontStack(self._styling.face)
        for option in options:
            width, height = self._brush.measure(
                option.text, self._size, self._text_width, font_stack
            )
            height += 2 * _PADDING
            if sizes and height > room:
                break
            sizes.append((width, height))
            room -= height + _GAP
        return sizes
