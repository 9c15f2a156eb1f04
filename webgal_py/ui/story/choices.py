"""A list of options, for mouse and keyboard."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Choice, Option
from webgal_py.ui import theme
from webgal_py.ui.box_layout import choice_area
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.story.countdown import BAR_HEIGHT, Countdown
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
_STARK_LOOKS = (
    (theme.STARK, "white"),
    (theme.STARK_FOCUSED, "white"),
    (theme.STARK_DISABLED, "#AAA"),
)


def option_look(
    brush: Brush, styling: Styling, option: Option, *, focused: bool
) -> tuple[theme.PanelStyle, str]:
    """Its panel, and the colour of its letters."""
    colors = brush.theme
    looks = (
        (colors.button, colors.text),
        (colors.button_focused, colors.on_accent),
        (colors.button_disabled, colors.muted),
    )
    plain, with_focus, disabled = _STARK_LOOKS if styling.options.high_contrast else looks
    return disabled if not option.enabled else with_focus if focused else plain


def height_of(brush: Brush, styling: Styling, choice: Choice) -> float:
    """What the theme's buttons and the timer's bar take, if none is to be scrolled to."""
    look = _ThemeChoiceStyle(brush, styling, choice, lambda: brush.stage)
    places = look.places(choice.options[:_MOST_SHOWN])
    return places[-1].bottom - places[0].top + (_GAP + BAR_HEIGHT if choice.timeout else 0)


class ChoiceMenu(ScreenLayer):
    """Where the options do not all fit, it scrolls."""

    takes_all_arrows = False  # Left and right then move the focus, and do not roll back.

    def __init__(
        self,
        brush: Brush,
        styling: Styling,
        choice: Choice,
        now: float,
        room: Callable[[], Rect | None] = lambda: None,
    ) -> None:
        """`room` gives a place for the buttons other than the usual one or the template's."""
        self._styling, self._room = styling, room
        self.options = options = choice.options
        self.default = choice.default
        self._countdown = Countdown(choice.timeout) if choice.timeout else None
        self._opened_at = now
        self._brush = brush
        self._enabled = [index for index, option in enumerate(options) if option.enabled]
        self.focus: int | None = self._enabled[0]
        self._first = 0
        self._theme = _ThemeChoiceStyle(brush, styling, choice, self._theme_room)

    @property
    def ready_at(self) -> float:
        """Until it has faded in, a click was meant for the line before."""
        return self._opened_at + theme.FADE

    @property
    def moves_until(self) -> float:
        return self.ready_at

    @property
    def countdown(self) -> Countdown | None:
        return self._countdown if self._styling.options.timed_choices else None

    def update(self, now: float, *, wait: bool) -> bool:
        return bool(self.countdown and self.countdown.is_running(now))

    def move_focus(self, steps: int) -> None:
        enabled = self._enabled
        start = enabled.index(self.focus) if self.focus in enabled else -1 if steps > 0 else 0
        self.focus = enabled[(start + steps) % len(enabled)]

    def step(self, across: int, down: int) -> None:
        """For an arrow key."""
        self.move_focus(down)

    def point(self, x: float, y: float) -> None:
        if (index := self.option_at(x, y)) is not None:
            self.focus = index

    def hint(self, now: float) -> None:
        """The player has clicked on no option."""

    def draw_on_stage(self, now: float) -> None:
        """What of it lies under the text box."""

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
        last = places[max(places)]
        top = last.bottom + (50 if max(places) < len(self.options) - 1 else _GAP)
        top = min(top, self._brush.stage.bottom - BAR_HEIGHT)
        bar = last.centered(max(400.0, last.width - 120), 0)
        self._draw_countdown(bar._replace(top=top, bottom=top + BAR_HEIGHT), now)

    def _draw_countdown(self, area: Rect, now: float) -> None:
        if countdown := self.countdown:
            is_stark = self._styling.options.high_contrast
            countdown.draw(self._brush, area, now, self._opacity(now), stark=is_stark)

    def _theme_room(self) -> Rect:
        room = self._room() or choice_area(self._brush.stage)
        return room._replace(bottom=room.bottom - (_GAP + BAR_HEIGHT if self.countdown else 0))

    def _opacity(self, now: float) -> float:
        fade = 0 if self._styling.options.reduced_motion else theme.FADE
        return faded_in(self._opened_at, fade, now)

    def _draw_arrow(self, sign: str, area: Rect, opacity: float) -> None:
        self._brush.centre(self._brush.label(sign, 34, self._brush.theme.accent), area, opacity)

    def _from_first(self) -> Sequence[Option]:
        return self.options[self._first : self._first + _MOST_SHOWN]

    def _laid_out(self) -> tuple["TemplateChoices | _ThemeChoiceStyle", dict[int, Rect]]:
        styled, focus = None if self._room() else self._styling.choices(), self.focus or 0
        self._first = max(min(self._first, focus), focus - 20)
        while True:
            options = self._from_first()
            look = styled if styled and styled.places(options) else self._theme
            places = dict(enumerate(look.places(options), self._first))
            if focus in places:
                return look, places
            self._first += 1


class _ThemeChoiceStyle:
    def __init__(
        self, brush: Brush, styling: Styling, choice: Choice, room: Callable[[], Rect]
    ) -> None:
        self._brush, self._styling, self._room = brush, styling, room
        self._size = theme.CHOICE_SIZE * (0.8 if len(choice.options) > _MANY else 1.0)

    @property
    def _text_width(self) -> float:
        return min(_WIDEST, self._brush.stage.width - 100) - 240

    def places(self, options: Sequence[Option]) -> list[Rect]:
        """Of as many as fit, from the first."""
        sizes = self._sizes_that_fit(options)
        room = self._room()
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
        style, color = option_look(brush, self._styling, option, focused=focused)
        brush.panel(area, style, opacity)
        label = brush.label(
            option.label, self._size, color, self._text_width, font_stack=font_stack
        )
        brush.centre(label, area, opacity)
        for left in (area.left + 20, area.right - 100) if focused else ():
            brush.centre(
                brush.label("◆", 24, color), area._replace(left=left, right=left + 80), opacity
            )

    def _sizes_that_fit(self, options: Sequence[Option]) -> list[tuple[float, float]]:
        sizes: list[tuple[float, float]] = []
        room, font_stack = self._room().height, FontStack(self._styling.face)
        for option in options:
            width, height = self._brush.measure(
                option.label, self._size, self._text_width, font_stack
            )
            height += 2 * _PADDING
            if sizes and height > room:
                break
            sizes.append((width, height))
            room -= height + _GAP
        return sizes
