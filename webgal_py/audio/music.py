"""The one piece of music that loops."""

from dataclasses import dataclass

from webgal_py.audio.channel import CUT_MS, Channel
from webgal_py.audio.opener import SoundOpener, gain_of
from webgal_py.audio.outputs import AudioOutput
from webgal_py.audio.streams import Stream
from webgal_py.story.state import Track

_CHANGE_MS = 400.0


@dataclass(slots=True)
class _Playing:
    track: Track
    stream: Stream
    channel: Channel
    start: float


class Music:
    def __init__(self, opener: SoundOpener, output: AudioOutput) -> None:
        self._opener = opener
        self._mixer = output.mixer
        self._waits = output.waits
        self._playing: _Playing | None = None
        self._fading: Channel | None = None

    def follow(self, track: Track | None, fade: float | None, now: float) -> None:
        """As `bgm` does. `fade` is None where the batch has no such line."""
        old = self._playing
        if track is None:
            if old is not None:
                self._playing, self._fading = None, old.channel
                self._mixer.stop(old.channel, now, fade or 0.0)
            elif fade == 0:
                self._stop(now, 0.0)
        elif old is not None and old.track.file == track.file:
            if fade:
                self._mixer.ramp(old.channel, now, (0.0, CUT_MS), (gain_of(track), fade - CUT_MS))
            elif track.volume != old.track.volume:
                self._mixer.ramp(old.channel, now, (gain_of(track), CUT_MS))
            old.track = track
        else:
            self._stop(now, 0.0)
            stream = self._opener.open("bgm", track, loop=True)
            channel = Channel(stream, "music", 0.0 if fade else gain_of(track), video_mutes=True)
            self._mixer.start(channel, now)
            if fade:
                self._mixer.ramp(channel, now, (gain_of(track), fade))
            self._playing = _Playing(track, stream, channel, now)

    def change(self, track: Track | None, now: float) -> None:
        """As a menu does: the old music fades out under the new."""
        if not (track and self._playing and self._playing.track.file == track.file):
            self._stop(now, _CHANGE_MS)
        self.follow(track, None, now)

    def update(self, now: float) -> None:
        if self._playing and self._playing.stream.is_opening and not self._waits:
            self._playing.start = now  # It starts when it is ready.

    def position(self, now: float) -> tuple[float, float | None]:
        if self._playing is None:
            return 0.0, None
        played = max(0.0, now - self._playing.start)
        length = self._playing.stream.length(wait=self._waits)
        if self._playing.stream.has_ended(0):  # It is missing, or holds no sound.
            return 0.0, None
        return played % length if length else played, length

    def _stop(self, now: float, fade: float) -> None:
        if channel := self._playing.channel if self._playing else self._fading:
            self._mixer.stop(channel, now, fade)
        self._playing = self._fading = None
