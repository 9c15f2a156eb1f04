"""Catches a loop that never waits for the player.

It estimates work, so that a story ends at the same line on every run. Some lines cost far more than
they look, so processor time is a backstop.
"""

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.project import limits
from webgal_py.project.cpu_time import processor_seconds
from webgal_py.script.statement import Statement
from webgal_py.story.cues import Animate, Cue, Enter, FightChanged, Leave, Speak
from webgal_py.story.step import Step

_MOST_LINES_A_READING = 64
_QUICK_SECONDS = 0.02


class _Stopwatch:
    """Times runs of lines. The clock can cost more than a line, so quick ones share a reading."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.pause()

    def pause(self) -> None:
        self._read_at: float | None = None
        self._lines_a_reading = self._lines_left = 1

    def count_line(self) -> None:
        self._lines_left -= 1
        if self._lines_left:
            return
        now = processor_seconds()
        if self._read_at is not None:
            self.seconds += (taken := now - self._read_at)
            more = min(2 * self._lines_a_reading, _MOST_LINES_A_READING)
            self._lines_a_reading = more if taken < _QUICK_SECONDS else 1
        self._read_at, self._lines_left = now, self._lines_a_reading


class Watchdog:
    """Only lines that run a second time count, so a story with no loop is never cut short."""

    def __init__(self, patience: float | None = None) -> None:
        self._patience = limits.WORK_WITHOUT_A_STOP if patience is None else patience
        self._seen: set[tuple[str, int]] = set()
        self._work, self._stopwatch = 0.0, _Stopwatch()

    def reset(self) -> None:
        self._seen.clear()
        self._work, self._stopwatch = 0.0, _Stopwatch()

    def check(self, statement: Statement, step: Step) -> Diagnostic | None:
        place = (statement.file, statement.line)
        if place not in self._seen:
            self._seen.add(place)
            self._stopwatch.pause()
            return None
        self._work += _work_of(statement, step)
        self._stopwatch.count_line()
        is_in_time = self._stopwatch.seconds <= limits.SECONDS_WITHOUT_A_STOP
        if self._work <= self._patience and is_in_time:
            return None
        message = "play keeps coming back here without ever waiting for the player"
        hint = "put a line of dialogue or a choice in the loop, or give it a -when that ends it"
        return fault("endless-loop", message, hint).diagnostic.at(*place)


def _work_of(statement: Statement, step: Step) -> float:
    """One unit is about what a bare label costs."""
    state = step.state
    work = 1 + len(statement.content) / 10
    if not statement.declaration.is_cheap:
        work += 16 + len(state.stage.targets) / 4
    for value in statement.args.values():
        work += 0.5 + (len(value) / 8 if isinstance(value, str) else 0)
    return work + sum(map(_work_of_cue, step.cues)) if step.cues else work


def _work_of_cue(cue: Cue) -> float:
    if isinstance(cue, Diagnostic):
        return 150
    if isinstance(cue, FightChanged):
        return 10 + cue.segment.work / 2
    if isinstance(cue, Speak):
        return len(cue.dialogue.text) / 20
    if isinstance(cue, Animate | Enter | Leave):
        return sum(map(len, cue.timeline.tracks.values())) / 2
    return 1
