"""How long a batch runs, and when it goes on by itself."""

import math

from webgal_py.story.cues import Hold, Speak
from webgal_py.story.runner import Batch, Halt
from webgal_py.ui.story.textbox import TextBox


class BatchTimer:
    def __init__(self, batch: Batch, textbox: TextBox, start: float) -> None:
        self._textbox = textbox
        self._start = start
        self._goes_on = batch.halt is Halt.TIME
        self._holds = [cue for cue in batch.cues if isinstance(cue, Hold)]
        self._speaks = any(isinstance(cue, Speak) for cue in batch.cues)
        self._speech_continues = any(isinstance(c, Speak) and c.continues for c in batch.cues)

    @property
    def busy_until(self) -> float:
        """Until then, a click only finishes what is running."""
        return max([self._textbox.typed_at, *(self._start + h.duration for h in self._holds)])

    @property
    def blocked_until(self) -> float:
        """Until then, a click does nothing."""
        return self._start + max((h.duration for h in self._holds if h.blocking), default=0.0)

    @property
    def read_at(self) -> float:
        """Nothing but a skip leaves a line of several pages before its last is typed."""
        if not (self._speaks and self._textbox.is_paged):
            return self._start
        return math.inf if self._textbox.has_more_pages else self._textbox.typed_at

    @property
    def goes_on_at(self) -> float:
        if not self._goes_on:
            return math.inf
        ends = [self._start + hold.duration for hold in self._holds if hold.continues]
        if self._speech_continues:
            ends.append(self._textbox.typed_at)
        return max(self.blocked_until, self.read_at, min(ends, default=self._start))

    def postpone(self, delay: float) -> None:
        if self._goes_on:  # Else it would swallow a click for an animation that is long over.
            self._start += delay

    def finish(self) -> None:
        self._holds = []
