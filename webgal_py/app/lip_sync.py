"""Lip sync: whose mouth moves, and how far."""

import math
from collections.abc import Callable
from typing import NamedTuple

from webgal_py.stage.renderer import Talk
from webgal_py.story.cues import Speak
from webgal_py.story.random_state import RandomState
from webgal_py.ui.story.textbox import TextBox

SYLLABLE_MS = 90.0


def random_mouth_level(now: float) -> float:
    """How far a mouth is open when there is no voice to follow."""
    syllable = int(now // SYLLABLE_MS)
    return 0.1 if syllable % 3 == 2 else 0.45 + 0.55 * RandomState(syllable).draw()


class _Mouths(NamedTuple):
    serial: int | None  # of a figure
    portrait: bool


class LipSync:
    """A mouth follows the voice's level, or the typing when the line has no voice."""

    def __init__(
        self,
        textbox: TextBox,
        voice_level: Callable[[float], float | None],
        is_portraits_line: Callable[[Speak], bool],
    ) -> None:
        self._textbox, self._voice_level = textbox, voice_level
        self._is_portraits_line = is_portraits_line
        self._voiced: _Mouths | None = None  # A voice may play on through later lines.
        self._typed: _Mouths | None = None

    def take(self, speech: Speak) -> None:
        portrait = self._is_portraits_line(speech)
        mouths = _Mouths(speech.talker, portrait) if speech.talker or portrait else None
        self._typed = None if speech.voice else mouths
        if speech.voice:
            self._voiced = mouths
        elif self._voiced and not (portrait and self._voiced.serial == speech.talker):
            self._voiced = self._voiced._replace(portrait=False)  # It may show someone else now.

    def at(self, now: float) -> Talk | None:
        if self._typed and self._textbox.is_typing(now):
            return Talk(self._typed.serial, random_mouth_level(now), self._typed.portrait)
        if self._voiced and (level := self._voice_level(now)) is not None:
            return Talk(self._voiced.serial, level, self._voiced.portrait)
        return None

    def next_change(self, now: float) -> float:
        will_type = self._typed and now < self._textbox.last_letter_at
        return now + SYLLABLE_MS / 2 if will_type or self.at(now) else math.inf
