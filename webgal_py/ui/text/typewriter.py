"""When each unit of a page appears."""

from webgal_py.story.options import Options

LONG_AGO = float("-inf")
_LONGEST_FADE = 260.0


class Typewriter:
    """It keeps WebGAL's pace for each text speed, but at the highest a page is there at once."""

    def __init__(self, options: Options, start: float = LONG_AGO, *, lingers: bool = False) -> None:
        self.start = self.seen_at = start
        self.lingers = lingers
        self._slowness = _slowness(options)
        self._fades = not options.reduced_motion

    @property
    def gap(self) -> float:
        return 3 + 1.5 * self._slowness if self._slowness else 0.0

    @property
    def tail(self) -> float:
        """The wait after the last unit."""
        return (200 + 15 * self._slowness) / 2 if self.lingers and self._slowness else 0.0

    @property
    def fade(self) -> float:
        return min(_LONGEST_FADE, 10 * self.gap) if self._fades else 0.0

    def follow(self, options: Options, units: int) -> None:
        """Go on at the new speed from the last frame drawn, so that no letter is taken back."""
        self._fades = not options.reduced_motion
        if self.start == LONG_AGO or _slowness(options) == self._slowness:
            return
        typed = (self.seen_at - self.start) / self.gap if self.gap else units
        if typed < units:
            self._slowness = _slowness(options)
            self.start = self.seen_at - typed * self.gap

    def shown(self, unit: int, now: float) -> float:
        return faded_in(self.start + unit * self.gap, self.fade, now)


def faded_in(start: float, duration: float, now: float) -> float:
    return max(0.0, min(1.0, (now - start) / duration)) if duration else float(now >= start)


def _slowness(options: Options) -> int:
    return 100 - min(max(options.text_speed, 0), 100)
