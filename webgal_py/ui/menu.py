"""A centred column of options, for mouse and keyboard."""

from collections.abc import Sequence

from webgal_py.stage.geometry import WIDTH, Rect
from webgal_py.story.state import Option
from webgal_py.ui import theme
from webgal_py.ui.brush import Brush
from webgal_py.ui.fonts import Typeface
from webgal_py.ui.styling import Styling
from webgal_py.ui.typewriter import faded_in

_AREA = Rect(0, 60, WIDTH, 1000)
_NARROWEST, _WIDEST = 1040.0, 1900.0
_PADDING, _GAP = 16.0, 30.0
_MANY = 6  # More options than this get smaller letters.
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


class Menu:
    """Where the options do not all fit, it scrolls."""

    fade = theme.FADE

    def __init__(
        self,
        brush: Brush,
        styling: Styling,
        options: Sequence[Option],
        now: float,
        area: Rect = _AREA,
    ) -> None:
        self._styling = styling
        self.options = options
        self._opened_at = now
        self._brush = brush
        self._area = area
        self._enabled = [index for index, option in enumerate(options) if option.enabled]
        self.focus = self._enabled[0]
        self._first = 0
        self._size = theme.CHOICE_SIZE * (0.8 if len(options) > _MANY else 1.0)

    @property
    def ready_at(self) -> float:
        """Until it has faded in, a click was meant for the line before."""
        return self._opened_at + self.fade

    def move_focus(self, steps: int) -> None:
        self.focus = self._enabled[(self._enabled.index(self.focus) + steps) % len(self._enabled)]

    def option_at(self, x: float, y: float) -> int | None:
        places = self._places().items()
        return next((n for n, area in places if area.holds(x, y) and self.options[n].enabled), None)

    def draw(self, now: float) -> None:
        brush, places = self._brush, self._places()
        opacity = self._opacity(now)
        plain, focused, disabled = _STARK_LOOKS if self._styling.options.high_contrast else _LOOKS
        typeface = Typeface(self._styling.face)
        for index, area in places.items():
            style, color = plain if self.options[index].enabled else disabled
            if index == self.focus:
                style, color = focused
            brush.panel(area, style, opacity)
            label = brush.label(
                self.options[index].text, self._size, color, _WIDEST - 240, typeface=typeface
            )
            brush.centre(label, area, opacity)
            if index == self.focus:
                for left in (area.left + 20, area.right - 100):
                    end = area._replace(left=left, right=left + 80)
                    brush.centre(brush.label("◆", 24, color), end, opacity)
        if min(places) > 0:
            self._draw_arrow("▲", places[min(places)].top - 50, opacity)
        if max(places) < len(self.options) - 1:
            self._draw_arrow("▼", places[max(places)].bottom, opacity)

    def _opacity(self, now: float) -> float:
        return faded_in(
            self._opened_at, 0 if self._styling.options.reduced_motion else self.fade, now
        )

    def _draw_arrow(self, sign: str, top: float, opacity: float) -> None:
        arrow = self._brush.label(sign, 34, theme.GOLD)
        self._brush.centre(arrow, Rect(0, top, WIDTH, top + 50), opacity)

    def _places(self) -> dict[int, Rect]:
        self._first = max(min(self._first, self.focus), self.focus - 20)
        while self.focus not in (sizes := self._sizes_that_fit()):
            self._first += 1
        width = max(_NARROWEST, *(width + 240 for width, _ in sizes.values()))
        total = sum(height + _GAP for _, height in sizes.values()) - _GAP
        top = self._area.top + max(0.0, self._area.height - total) / 2
        places = {}
        for index, (_, height) in sizes.items():
            places[index] = Rect((WIDTH - width) / 2, top, (WIDTH + width) / 2, top + height)
            top += height + _GAP
        return places

    def _sizes_that_fit(self) -> dict[int, tuple[float, float]]:
        sizes: dict[int, tuple[float, float]] = {}
        room = self._area.height
        for index in range(self._first, len(self.options)):
            width, height = self._brush.measure(
                self.options[index].text, self._size, _WIDEST - 240, Typeface(self._styling.face)
            )
            height += 2 * _PADDING
            if sizes and height > room:
                break
            sizes[index] = (width, height)
            room -= height + _GAP
        return sizes
