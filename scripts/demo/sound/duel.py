"""The sounds of the snowball fight. They are short, and several may play at once."""

import numpy as np

from sound.instruments import music_box, struck
from sound.mixing import RATE, Rng, Track, Wave, at_peak, faded, noise, times

_WOOD = ((1, 1, 0.07), (1.9, 0.7, 0.05), (3.4, 0.5, 0.03), (6.1, 0.25, 0.015))
_BELL = ((1, 1, 0.22), (2.02, 0.25, 0.15), (2.71, 0.4, 0.1))


def whoosh(rng: Rng) -> Wave:
    track = Track(0.45)
    for step, hertz in enumerate((500, 900, 1500, 1000)):
        track.add(0.05 * step, faded(noise(rng, 0.18, hertz, hertz * 1.6), 0.08, 0.1))
    return _finished(rng, track, 0.16)


def splat(rng: Rng) -> Wave:
    return _snow_hit(rng, 210, 0.4, 0.3)


def splot(rng: Rng) -> Wave:
    return _snow_hit(rng, 160, 0.45, 0.3)


def flump(rng: Rng) -> Wave:
    """A great deal of snow arrives."""
    return _snow_hit(rng, 95, 1.3, 0.42)


def thwack(rng: Rng) -> Wave:
    track, t = Track(0.6), times(0.4)
    slap = noise(rng, 0.4, 400, 4200) * np.exp(-t / 0.014)
    thump = _glide(190, 48, 0.4) * np.exp(-t / 0.09)
    track.add(0.005, faded(struck(rng, 170, _WOOD, 0.4) + 0.7 * slap + 1.4 * thump, 0.001, 0.1))
    return _finished(rng, track, 0.45)


def fwump(rng: Rng) -> Wave:
    """An umbrella slides up its stick and snaps taut."""
    track, t = Track(0.6), times(0.25)
    track.add(0.0, 0.15 * faded(noise(rng, 0.16, 1500, 4000), 0.14, 0.02))
    cloth = 0.5 * noise(rng, 0.25, 150, 900) + _glide(110, 190, 0.25)
    track.add(0.15, faded(cloth * np.exp(-t / 0.045), 0.004, 0.1))
    return _finished(rng, track, 0.3)


def twang(rng: Rng) -> Wave:
    """A rib gives way."""
    track, t = Track(0.9), times(0.7)
    phase = 2 * np.pi * (230 * t + 60 * t**2) + 2.4 * np.sin(2 * np.pi * 17 * t)
    spring = sum(np.sin(number * phase) / number for number in range(1, 6))
    track.add(0.005, faded(spring * np.exp(-t / 0.18), 0.002, 0.2))
    return _finished(rng, track, 0.22)


def ding(rng: Rng) -> Wave:
    track = Track(1.0)
    for at in (0.005, 0.15):
        track.add(at, faded(struck(rng, 1047, _BELL, 0.7), 0.001, 0.3))
    return _finished(rng, track, 0.22)


def cosy(rng: Rng) -> Wave:
    track = Track(1.3)
    for step, hertz in enumerate((698.5, 880, 1046.5, 1396.9)):
        track.add(0.07 * step, faded(music_box(rng, hertz, 0, 1)[: RATE * 9 // 10], 0.002, 0.7))
    return _finished(rng, track, 0.18)


def rumble(rng: Rng) -> Wave:
    track, t = Track(1.5), times(1.3)
    rolling = noise(rng, 1.3, 50, 260) + 0.2 * noise(rng, 1.3, 700, 2000)
    track.add(0.0, faded(rolling * (1 + 0.5 * np.sin(2 * np.pi * (4 * t + 2 * t**2))), 0.8, 0.2))
    return _finished(rng, track, 0.3)


def swoon(rng: Rng) -> Wave:
    """A slide whistle, going down."""
    track = Track(1.8)
    track.add(0.0, faded(_glide(1500, 380, 1.6) + 0.04 * noise(rng, 1.6, 900, 3000), 0.05, 0.3))
    return _finished(rng, track, 0.13)


def _snow_hit(rng: Rng, hertz: float, seconds: float, peak: float) -> Wave:
    track, t = Track(seconds + 0.1), times(seconds)
    crunch = noise(rng, seconds, hertz * 3, hertz * 18) * (1 + 0.6 * noise(rng, seconds, 30, 160))
    thud = _glide(hertz, hertz / 3, seconds) * np.exp(-8 * t / seconds)
    track.add(0.005, faded(0.4 * crunch * np.exp(-7 * t / seconds) + thud, 0.002, 0.1))
    return _finished(rng, track, peak)


def _glide(start: float, end: float, seconds: float) -> Wave:
    hertz = start * (end / start) ** (times(seconds) / seconds)
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def _finished(rng: Rng, track: Track, peak: float) -> Wave:
    return at_peak(faded(track.with_reverb(rng, 0.3, wet=0.12), 0.002, 0.08), peak)


SOUNDS = (whoosh, splat, splot, flump, thwack, fwump, twang, ding, cosy, rumble, swoon)
