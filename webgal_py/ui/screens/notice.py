"""A line at the edge of the screen that goes away by itself."""

import math

from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.widgets.painter import WidgetPainter

_SIZE = 40.0
_SHORTEST, _A_CHARACTER = 1600.0, 50.0


class Notice:
    def __init__(self) -> None:
        self.text = ""
        self._fades_at = -math.inf
        self._is_low = False

    def show(self, text: str, now: float, *, is_low: bool = False) -> None:
        """A low one is in the bottom right corner, clear of a screen's tabs."""
        self._is_low = is_low
        self.text, self._fades_at = text, now + _SHORTEST + _A_CHARACTER * len(text)

    def next_change(self, now: float) -> float:
        return max(now, self._fades_at) if self.text else math.inf

    def update(self, now: float) -> bool:
        is_fading = bool(self.text) and now >= self._fades_at
        if now >= self._fades_at + theme.FADE:
            self.text = ""
        return is_fading

    def draw(self, pen: WidgetPainter, now: float) -> None:
        if not self.text:
            return
        opacity = min(1.0, max(0.0, 1 - (now - self._fades_at) / theme.FADE))
        _, _, right, bottom = pen.stage
        label = pen.label(self.text, _SIZE, pen.theme.text, min(2000, right - 200))
        width, height = pen.size_of(label)
        area = Rect((right - width) / 2 - 56, 36, (right + width) / 2 + 56, 56 + height)
        if self._is_low:
            area = Rect(right - 30 - area.width, bottom - 16 - area.height, right - 30, bottom - 16)
        pen.panel(area, pen.theme.notice, opacity)
        pen.centre(label, area, opacity)
