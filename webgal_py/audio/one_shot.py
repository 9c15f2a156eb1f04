"""A place for one sound that plays once: the voice, or the effect that has no id."""

import math
from dataclasses import dataclass

from webgal_py.audio.channel import Bus, Channel
from webgal_py.audio.opener import POLL_MS, SoundOpener, gain_of
from webgal_py.audio.outputs import AudioOutput
from webgal_py.audio.streams import LEVEL_MS, Loudness
from webgal_py.story.state import Track


@dataclass(slots=True)
class _Playing:
    channel: Channel
    loudness: Loudness
    start: float


class OneShot:
    """It follows the sound by the clock and not by the mix, so it needs no device."""

    def __init__(self, opener: SoundOpener, output: AudioOutput, bus: Bus) -> None:
        self._opener = opener
        self._mixer = output.mixer
        self._waits = output.waits
        self._bus: Bus = bus
        self._playing: _Playing | None = None

    def play(self, track: Track | None, now: float) -> None:
        if self._playing:
            self._mixer.stop(self._playing.channel, now)
            self._playing.loudness.close()
        self._playing = None
        if track is not None:
            stream = self._opener.open("vocal", track)
            channel = Channel(stream, self._bus, gain_of(track), video_mutes=self._bus == "voice")
            self._playing = _Playing(channel, Loudness(self._opener.file("vocal", track)), now)
            self._mixer.start(channel, now)

    def update(self, now: float) -> None:
        if self._playing and not self._waits:
            if self._playing.loudness.is_opening:
                self._playing.start = now  # It starts when it is ready.
            self.level(now)  # Keeps the decoder ahead of the clock.

    def level(self, now: float) -> float | None:
        """From 0 to 1, the loudest that it has been so far. None when nothing plays."""
        if self._playing is None:
            return None
        return self._playing.loudness.at(now - self._playing.start, wait=self._waits)

    def next_level(self, now: float) -> float:
        if self._playing is None or self.level(now) is None:
            return math.inf
        start = self._playing.start
        step = start + ((now - start) // LEVEL_MS + 1) * LEVEL_MS
        return step if step > now else step + LEVEL_MS

    def may_end_at(self, now: float) -> float:
        if self._playing is None or self.level(now) is None:
            return math.inf
        start = self._playing.start
        end = start + self._playing.loudness.lasts_until(now - start, wait=self._waits)
        return end if end > now else now + POLL_MS
