"""When each unit of a page appears."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.script.rich_text import UNTIL_CLICK
from webgal_py.story.options import Options
from webgal_py.ui.text.layout import Atom

LONG_AGO = float("-inf")
_LONGEST_FADE = 260.0


class _Turn(NamedTuple):
    """What comes before a unit appears."""

    beats: float
    pauses: float


class Typewriter:
    """It keeps WebGAL's pace for each text speed, but at the highest a page is there at once."""

    def __init__(self, options: Options, start: float = LONG_AGO, *, lingers: bool = False) -> None:
        self.start = self.seen_at = start
        self.lingers = lingers
        self._slowness = _slowness(options)
        self._fades = not options.reduced_motion
        self._first_unit = 0
        self._turns = [_Turn(0.0, 0.0)]  # one for each unit, then the end

    @property
    def ends_at(self) -> float:
        """When the last unit's turn is over, and any pause after it."""
        return self.start + self._offset(self._turns[-1])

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

    def plan(self, atoms: Sequence[Atom]) -> None:
        """Take the atoms to type, in reading order."""
        self._first_unit = atoms[0].unit if atoms else 0
        self._turns = turns = [_Turn(0.0, 0.0)]
        for atom in atoms:
            if atom.unit - self._first_unit + 1 >= len(turns):
                turns.append(_Turn(turns[-1].beats + atom.beats, turns[-1].pauses))
            if 0 < atom.pause < UNTIL_CLICK:
                turns[-1] = _Turn(turns[-1].beats, turns[-1].pauses + atom.pause)

    def follow(self, options: Options) -> None:
        """Go on at the new speed from the last frame drawn, so that no letter is taken back."""
        self._fades = not options.reduced_motion
        if _slowness(options) == self._slowness or not (turns := self._turns_at(self.seen_at)):
            return
        began, ends = map(self._offset, turns)
        share = (self.seen_at - self.start - began) / (ends - began)
        self._slowness = _slowness(options)
        began, ends = map(self._offset, turns)
        self.start = self.seen_at - began - share * (ends - began)

    def shown(self, unit: int, now: float) -> float:
        turn = self._turns[min(max(0, unit - self._first_unit), len(self._turns) - 1)]
        return faded_in(self.start + self._offset(turn), self.fade, now)

    def is_pausing(self, now: float) -> bool:
        if not (turns := self._turns_at(now)):
            return False
        return now >= self.start + self._offset(_Turn(turns[1].beats, turns[0].pauses))

    def _offset(self, turn: _Turn) -> float:
        return turn.beats * self.gap + turn.pauses

    def _turns_at(self, now: float) -> list[_Turn]:
        """The turn that is running and the next; none before the start or after the end."""
        following = bisect_right(self._turns, now - self.start, key=self._offset)
        is_running = 0 < following < len(self._turns)
        return self._turns[following - 1 : following + 1] if is_running else []


def faded_in(start: float, duration: float, now: float) -> float:
    return max(0.0, min(1.0, (now - start) / duration)) if duration else float(now >= start)


def _slowness(options: Options) -> int:
    return 100 - min(max(options.text_speed, 0), 100)
