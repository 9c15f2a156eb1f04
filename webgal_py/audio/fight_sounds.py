"""The sounds that skills play, each on a channel of its own name."""

from collections.abc import Callable, Sequence

from webgal_py.audio.channel import CUT_MS, Channel
from webgal_py.audio.mixer import Mixer
from webgal_py.audio.sources import Sources
from webgal_py.project import limits
from webgal_py.skills import events
from webgal_py.story.state import Origin, Track

_HALF_A_STAGE = 6.4  # metres
_WIDEST_PAN = 0.7


class FightSounds:
    def __init__(self, sources: Sources, mixer: Mixer) -> None:
        self._sources, self._mixer = sources, mixer
        self._playing: dict[str, Channel] = {}

    def take(
        self, heard: Sequence[events.Event], path_of: Callable[[str], str | None], now: float
    ) -> None:
        for event in heard:
            if isinstance(event, events.SoundStarted | events.SoundStopped):
                self._stop(event.channel, now)
            if isinstance(event, events.SoundStarted) and (path := path_of(event.asset)):
                if len(self._playing) >= limits.LOOPS:
                    self._stop(next(iter(self._playing)), now)
                stream = self._sources.open("vocal", track_of(path))
                pan = _WIDEST_PAN * max(-1.0, min(event.position.x / _HALF_A_STAGE, 1.0))
                gain = max(0.0, min(event.volume, 1.0))
                channel = self._playing[event.channel] = Channel(stream, "sound", gain, pan=pan)
                self._mixer.start(channel, now)
                if event.life:
                    self._mixer.glide(channel, now, (gain, event.life), (0.0, CUT_MS))

    def stop_all(self, now: float) -> None:
        for name in list(self._playing):
            self._stop(name, now)

    def _stop(self, name: str, now: float) -> None:
        if channel := self._playing.pop(name, None):
            self._mixer.stop(channel, now)


def track_of(path: str) -> Track:
    return Track(f"../{path}", 100.0, Origin())
