"""The sounds that skills play, each on a channel of its own name."""

from collections.abc import Callable, Sequence

from webgal_py.audio.channel import CUT_MS, Channel
from webgal_py.audio.mixer import Mixer
from webgal_py.audio.opener import SoundOpener
from webgal_py.project import limits
from webgal_py.skills import events
from webgal_py.skills.geometry import Vec
from webgal_py.skills.view import FightView
from webgal_py.story.state import Origin, Track

_HALF_A_STAGE = 6.4  # metres
_WIDEST_PAN = 0.7


class FightSounds:
    def __init__(self, opener: SoundOpener, mixer: Mixer) -> None:
        self._opener, self._mixer = opener, mixer
        self._playing: dict[str, Channel] = {}
        self._moving: dict[str, tuple[events.SoundStarted, float]] = {}  # each with its pan

    def play(
        self,
        heard: Sequence[events.FightEvent],
        view: FightView,
        path_of: Callable[[str], str | None],
        now: float,
    ) -> None:
        for event in heard:
            if isinstance(event, events.SoundStarted | events.SoundStopped):
                self._stop(event.channel, now)
            if isinstance(event, events.SoundStarted) and (path := path_of(event.asset)):
                if len(self._playing) >= limits.LOOPS:
                    self._stop(next(iter(self._playing)), now)
                stream = self._opener.open("vocal", Track(f"../{path}", 100.0, Origin()))
                pan = _pan_of(event.position)
                gain = max(0.0, min(event.volume, 1.0))
                channel = self._playing[event.channel] = Channel(stream, "sound", gain, pan=pan)
                self._mixer.start(channel, now)
                if event.life:
                    self._mixer.ramp(channel, now, (gain, event.life), (0.0, CUT_MS))
                if event.follows:
                    self._moving[event.channel] = (event, pan)
        self._follow(view, now)

    def stop_all(self, now: float) -> None:
        for name in list(self._playing):
            self._stop(name, now)

    def _follow(self, view: FightView, now: float) -> None:
        """A sound whose maker has gone stays where it was."""
        for name, (event, old) in list(self._moving.items()):
            if (place := _place_of(event, view)) is None:
                del self._moving[name]
            elif (pan := _pan_of(place)) != old:
                self._moving[name] = (event, pan)
                self._mixer.pan(self._playing[name], now, pan)

    def _stop(self, name: str, now: float) -> None:
        self._moving.pop(name, None)
        if channel := self._playing.pop(name, None):
            self._mixer.stop(channel, now)


def _place_of(sound: events.SoundStarted, view: FightView) -> Vec | None:
    if sound.follows == "bullet":
        makers = [(b.position, b.angles.y) for b in view.bullets if b.key == sound.instance]
    else:
        makers = [(c.position, c.yaw) for c in view.combatants if c.name == sound.actor]
    return next((position.plus(sound.offset.turned(yaw)) for position, yaw in makers), None)


def _pan_of(place: Vec) -> float:
    return _WIDEST_PAN * max(-1.0, min(place.x / _HALF_A_STAGE, 1.0))
