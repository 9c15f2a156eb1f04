"""The time that is left for a timed choice, and the bar that shows it."""

import math

from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.widgets.brush import Brush

BAR_HEIGHT = 34.0
_FRAME_MS = 1000 / 60
_URGENT = 0.25  # of the whole time


class Countdown:
    """It stands still until `run` is called."""

    def __init__(self, duration: float) -> None:
        self._duration = self._left = duration
        self._runs_from = math.inf

    @property
    def ends_at(self) -> float:
        return self._runs_from + self._left

    def run(self, now: float, start: float) -> None:
        """Count on from `start`, or from now if that is past. Infinity holds it."""
        self._left, self._runs_from = self._left_at(now), max(now, start)

    def is_running(self, now: float) -> bool:
        return self._runs_from <= now

    def next_change(self, now: float) -> float:
        return max(self._runs_from, now + _FRAME_MS)

    def draw(self, brush: Brush, area: Rect, now: float, opacity: float, *, stark: bool) -> None:
        """It shrinks towards its middle."""
        share, look = max(0.0, self._left_at(now)) / self._duration, brush.theme
        brush.panel(area, theme.STARK if stark else look.bar, opacity)
        inside = area.grown(-7)
        fill = look.alert_fill if share < _URGENT else look.accent_fill
        if share:
            bar = inside.centered(inside.width * share, inside.height)
            brush.panel(bar, theme.STARK_FILL if stark else fill, opacity)

    def _left_at(self, now: float) -> float:
        return self._left - max(0.0, now - self._runs_from)
