"""A story with a memory: it steps back and forward, and knows what the player has read."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.runner import Batch, Halt, Story
from webgal_py.story.save import Save
from webgal_py.story.state import Intro, Origin

ROLLBACK_STOPS = 2000
_BATCHES_BETWEEN_STOPS = 200  # An animation may loop for hours with no stop.
_BATCHES_SAVED, _LINES_SAVED = 250, 200


@dataclass(slots=True, eq=False)
class HistoryEntry:
    batch: Batch
    answer: int | str | None = None  # the option picked, from 0, or the text typed


class Playthrough:
    """What was stepped back over is shown again, not run again, unless an answer differs.

    So a line that counts in a global counts once, however often it is rolled over.
    """

    def __init__(
        self, story: Story, saved: Sequence[Batch] = (), depth: int | None = ROLLBACK_STOPS
    ) -> None:
        """With no `depth` it forgets nothing."""
        self.story = story
        self.first_globals = story.profile.written_globals
        self.was_read = True  # whether the present batch held nothing new
        self._depth = depth
        self.rewrite([HistoryEntry(batch) for batch in saved], is_whole=not saved)

    def rewrite(self, entries: Sequence[HistoryEntry], *, is_whole: bool) -> None:
        """`is_whole` says that they go back to the story's start."""
        self.past = deque(entries)  # the last is the present
        self.is_whole = is_whole
        self._future: list[HistoryEntry] = []  # the next is last
        self._stops = sum(entry.batch.halt.is_stop for entry in entries)
        self._since_stop = 0
        if entries:
            self._settle()

    @property
    def batch(self) -> Batch:
        return self.past[-1].batch

    @property
    def can_go_back(self) -> bool:
        return self._stops > self.batch.halt.is_stop

    def go_on(self, *, after_time: bool = True) -> Batch:
        if self._future:
            self._push(self._future.pop())
            self._settle()
        else:
            self._push(HistoryEntry(self.story.run_batch(after_time=after_time)))
            self.was_read = self._mark_read(self.batch)
        return self.batch

    def choose(self, index: int) -> None:
        if not self._repeats(index):
            self.story.choose(index)
            self._branch(index)

    def reply(self, text: str | None) -> bool:
        """False if the question's rule refuses the text. None takes the default."""
        if not self._repeats(text):
            if not self.story.reply(text):
                return False
            self._branch(text)
        return True

    def step_back(self) -> bool:
        if not self.can_go_back:
            return False
        self._future.append(self._pop())
        while not self.batch.halt.is_stop:
            self._future.append(self._pop())
        self._settle()
        return True

    def step_forward(self) -> bool:
        if not self._future:
            return False
        while self.go_on().halt is Halt.TIME and self._future:
            pass
        return True

    def return_to(self, entry: HistoryEntry) -> None:
        """Forget all that came after it."""
        while self.past[-1] is not entry:
            self._pop()
        self._future.clear()
        self._settle()

    def save(self) -> Save:
        kept: list[Batch] = []
        lines = 0
        for entry in reversed(self.past):
            batch = entry.batch
            spoken = _lines_in(batch)
            if not batch.halt.is_final and (spoken or batch.halt.is_stop or not kept):
                kept.append(batch)
                lines += spoken
            if len(kept) == _BATCHES_SAVED or lines >= _LINES_SAVED:
                break
        return Save(tuple(reversed(kept)), self.story.profile.written_globals)

    def _repeats(self, answer: int | str | None) -> bool:
        return bool(self._future) and answer is not None and self.past[-1].answer == answer

    def _branch(self, answer: int | str | None) -> None:
        self.past[-1].answer = answer
        self._future.clear()

    def _settle(self) -> None:
        self.story.resume(self.batch.state)
        self.was_read = True

    def _push(self, entry: HistoryEntry) -> None:
        self.past.append(entry)
        is_stop = entry.batch.halt.is_stop
        self._stops += is_stop
        self._since_stop = 0 if is_stop else self._since_stop + 1
        if self._since_stop > _BATCHES_BETWEEN_STOPS:
            del self.past[-self._since_stop]
            self._since_stop -= 1
        while self._depth and self._stops > self._depth + 1:
            self._stops -= self.past.popleft().batch.halt.is_stop

    def _pop(self) -> HistoryEntry:
        entry = self.past.pop()
        self._stops -= entry.batch.halt.is_stop
        self._since_stop = 0
        return entry

    def _mark_read(self, batch: Batch) -> bool:
        """True if all that it says and shows was marked already."""
        was_read = True
        for cue in batch.cues:
            if isinstance(cue, Speak):
                was_read &= self._mark(cue.origin)
        if cover := batch.state.cover:
            shown = cover.shown if isinstance(cover, Intro) else None
            was_read &= self._mark(cover.origin, f"/{shown}" if shown else "")
        return was_read

    def _mark(self, origin: Origin, part: str = "") -> bool:
        file, line = origin
        return self.story.profile.mark_read(
            file, self.story.library.marks(file).get(line, "") + part
        )


def fills_a_save(batches: Sequence[Batch]) -> bool:
    return len(batches) >= _BATCHES_SAVED or sum(map(_lines_in, batches)) >= _LINES_SAVED


def _lines_in(batch: Batch) -> int:
    return sum(isinstance(cue, Speak | Introduce) for cue in batch.cues)
