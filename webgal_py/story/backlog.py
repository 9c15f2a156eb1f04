"""What has been said and chosen so far, as the backlog lists it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from webgal_py.script.typed_text import protect
from webgal_py.story.commands.cover import marked_lines
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.playthrough import HistoryEntry
from webgal_py.story.runner import Batch
from webgal_py.story.state import Track


class BacklogEntry(NamedTuple):
    """Speaker and text keep their markup."""

    entry: HistoryEntry
    speaker: str
    text: str
    voice: Track | None = None
    is_answer: bool = False
    shown_speaker: str = ""


def backlog_of(
    past: Iterable[HistoryEntry], translated: Callable[[Batch], Batch] = lambda batch: batch
) -> list[BacklogEntry]:
    """Oldest first. A `-notend` line and those that add to it count as one."""
    lines: list[BacklogEntry] = []
    is_open = False
    for entry in past:
        batch = translated(entry.batch)
        for cue in batch.cues:
            if isinstance(cue, Speak):
                voice = lines.pop().voice if is_open and cue.already_shown else None
                speaker, text = cue.dialogue.speaker, cue.dialogue.text
                is_open = bool(text) and not cue.lingers
                if text:
                    line = BacklogEntry(entry, speaker, text, voice or cue.voice)
                    lines.append(line._replace(shown_speaker=cue.dialogue.shown_speaker))
            elif isinstance(cue, Introduce) and any(cue.intro.lines):
                lines.append(BacklogEntry(entry, "", "|".join(marked_lines(cue.intro))))
                is_open = False
        choice = batch.state.choice
        if choice and isinstance(entry.answer, int) and batch.halt.is_stop:
            option = choice.options[entry.answer]
            picked = option.markup or protect(option.text)
            lines.append(BacklogEntry(entry, "", picked, is_answer=True))
            is_open = False
    # The present choice is open again after a rollback, whatever was picked before.
    return lines[:-1] if lines and lines[-1].is_answer and lines[-1].entry is entry else lines
