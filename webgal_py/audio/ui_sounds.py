"""The interface's sounds: the theme's, or a few soft mallet notes, synthesised when needed."""

from collections import deque
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from webgal_py.audio.channel import Channel
from webgal_py.audio.mixer import Mixer
from webgal_py.audio.opener import SoundOpener
from webgal_py.media import lazy_numpy as np
from webgal_py.media.samples import RATE, Samples, samples_in, silence
from webgal_py.story.state import Asset, Track

UiSoundKind = Literal["focus", "confirm", "back", "refuse", "saved"]

_AT_ONCE = 6
_ATTACK_MS = 4.0
# A wooden bar: each overtone's pitch, its level, and how much sooner it dies away.
_PARTIALS = ((1.0, 1.0, 1.0), (2.0, 0.18, 1.8), (4.0, 0.07, 3.5))


class _Note(NamedTuple):
    start: float
    hertz: float
    length: float
    level: float


# All from one pentatonic scale, so that any that overlap agree. Rising is yes, and falling is no.
_D4, _E4, _D5, _A5, _B5, _D6, _F_SHARP6 = 293.66, 329.63, 587.33, 880.0, 987.77, 1174.66, 1479.98
_TUNES: dict[UiSoundKind, tuple[_Note, ...]] = {
    "focus": (_Note(0, _B5, 70, 0.09),),
    "confirm": (_Note(0, _A5, 150, 0.17), _Note(55, _D6, 240, 0.17)),
    "back": (_Note(0, _A5, 130, 0.13), _Note(55, _D5, 210, 0.17)),
    "refuse": (_Note(0, _E4, 110, 0.26), _Note(95, _D4, 170, 0.26)),
    "saved": (
        _Note(0, _A5, 260, 0.15),
        _Note(75, _D6, 320, 0.15),
        _Note(150, _F_SHARP6, 480, 0.13),
    ),
}


class UiSounds:
    def __init__(self, mixer: Mixer, opener: SoundOpener) -> None:
        self.files: Mapping[str, Asset] = {}  # the theme's, in template/; an empty one is silence
        self._mixer, self._opener = mixer, opener
        self._latest: deque[Channel] = deque()

    def play(self, kind: UiSoundKind, now: float) -> None:
        own = self.files.get(kind)
        if own and not own.file:
            return
        if len(self._latest) == _AT_ONCE:
            self._mixer.stop(self._latest.popleft(), now)
        stream = own and self._opener.open("template", Track(own.file, 100.0, own.origin))
        self._latest.append(Channel(stream or _MemorySource(_synthesise(kind)), "interface", 1.0))
        self._mixer.start(self._latest[-1], now)


class _MemorySource:
    """A source for the mixer that is all in memory."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples

    def has_ended(self, position: int) -> bool:
        return position >= len(self._samples)

    def read(self, start: int, count: int, *, wait: bool) -> Samples:
        return self._samples[start : start + count].copy()

    def close(self) -> None:
        """It holds no file and no thread."""


@cache
def _synthesise(kind: UiSoundKind) -> Samples:
    notes = _TUNES[kind]
    tune = silence(max(samples_in(note.start) + samples_in(note.length) for note in notes))
    for note in notes:
        seconds = np.arange(samples_in(note.length), dtype=np.float32) / RATE
        age = seconds * 1000 / note.length
        wave = sum(
            level * np.sin(2 * np.pi * note.hertz * pitch * seconds) * np.exp(-4.5 * decay * age)
            for pitch, level, decay in _PARTIALS
        )
        attack = np.sin(np.minimum(seconds * 1000 / _ATTACK_MS, 1) * np.pi / 2) ** 2
        struck = note.level * wave * attack * (1 - age**4)
        tune[samples_in(note.start) :][: len(struck)] += struck[:, None]
    return tune
