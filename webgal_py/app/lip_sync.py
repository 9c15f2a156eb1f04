"""Lip sync: whose mouth moves, and how far."""

import math
from collections.abc import Callable

from webgal_py.stage.renderer import Talk
from webgal_py.story.cues import Speak
from webgal_py.story.random_state import RandomState
from webgal_py.ui.story.textbox import TextBox

SYLLABLE_MS = 90.0


def random_mouth_level(now: float) -> float:
    """How far a mouth is open when there is no voice to follow."""
    syllable = int(now // SYLLABLE_MS)
    return 0.1 if syllable % 3 == 2 else 0.45 + 0.55 * RandomState(syllable).draw()


class LipSync:
    """A mouth follows the voice's level, or the typing when the line has no voice."""

    def __init__(self, textbox: TextBox, voice_level: Callable[[float], float | None]) -> None:
        self._textbox, self._voice_level = textbox, voice_level
        self._voiced: int | None = None  # A voice may play on through later lines.
        self._typed: int | None = None

    def take(self, speech: Speak) -> None:
        self._typed = None if speech.voice else speech.talker
        if speech.voice:
            self._voiced = speech.talker

    def at(self, now: float) -> Talk | None:
        if self._typed is not None and now < self._textbox.last_letter_at:
            return Talk(self._typed, random_mouth_level(now))
        level = self._voice_level(now) if self._voiced is not None else None
        return None if level is None or self._voiced is None else Talk(self._voiced, level)

    def next_change(self, now: float) -> float:
        return now + SYLLABLE_MS / 2 if self.at(now) else math.inf
