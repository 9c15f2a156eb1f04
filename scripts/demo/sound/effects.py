"""The demo's effects. They are played at full level, so they are stored quiet."""

import numpy as np

from sound.instruments import struck
from sound.mixing import RATE, Rng, Track, Wave, at_peak, band, faded, noise, times

# Close pairs beat against each other, as the two axes of a cast bell do.
_GONG = (
    (1, 1, 0.6),
    (1.004, 0.5, 0.7),
    (2.02, 0.25, 0.35),
    (2.71, 0.4, 0.25),
    (2.72, 0.2, 0.3),
    (5.1, 0.12, 0.08),
)
# Hum, prime, minor third, fifth and nominal, then the clang above them.
_TOWER_BELL = (
    (0.5, 0.5, 2.6),
    (0.502, 0.2, 2.6),
    (1, 0.6, 1.8),
    (1.003, 0.25, 1.8),
    (1.19, 0.55, 1.4),
    (1.5, 0.18, 0.9),
    (2, 0.9, 1.1),
    (2.004, 0.3, 1.1),
    (2.51, 0.2, 0.5),
    (3, 0.35, 0.5),
    (4.15, 0.2, 0.25),
    (5.43, 0.1, 0.14),
    (6.8, 0.05, 0.08),
)


def tram_bell(rng: Rng) -> Wave:
    track = Track(3.6)
    for at, force in ((0.02, 0.85), (0.3, 1.0)):
        track.add(at, force * faded(struck(rng, 1047, _GONG, 2.4), 0.001, 0.8), pan=-0.15)
    return _finished(track.with_reverb(rng, 0.9, wet=0.25), 0.24)


def page(rng: Rng) -> Wave:
    """The leaf is lifted, sweeps across, and settles."""
    track = Track(1.0)
    for at, seconds, low, high, size, pan in (
        (0.02, 0.14, 1800, 6000, 0.45, 0.35),
        (0.1, 0.36, 700, 3800, 0.7, 0.0),
        (0.42, 0.1, 250, 2200, 0.9, -0.3),
    ):
        crinkle = 1 + 0.45 * noise(rng, seconds, 15, 90)
        rustle = faded(noise(rng, seconds, low, high) * crinkle, seconds * 0.5, seconds * 0.7)
        track.add(at, size * rustle, pan)
    return _finished(track.with_reverb(rng, 0.35, wet=0.2), 0.2)


def stamp(rng: Rng) -> Wave:
    """Softly on the ink pad, then firmly on the paper."""
    track, t = Track(1.3), times(0.35)
    desk = ((1, 1, 0.045), (1.9, 0.7, 0.035), (3.4, 0.5, 0.022), (6.1, 0.25, 0.012))
    for at, hertz, force, brightest in ((0.02, 105, 0.55, 900), (0.46, 125, 1.0, 2400)):
        slap = 0.4 * noise(rng, 0.35, 250, brightest) * np.exp(-t / 0.012)
        track.add(at, force * faded(struck(rng, hertz, desk, 0.35) + slap, 0.0015, 0.1))
    return _finished(track.with_reverb(rng, 0.4, wet=0.2), 0.42)


def midnight(rng: Rng) -> Wave:
    """Three strokes on D, from across the valley."""
    track = Track(15.0)
    for stroke in range(3):
        bell = faded(struck(rng, 293.66, _TOWER_BELL, 7.5), 0.003, 3.0)
        track.add(0.02 + 2.4 * stroke, bell, pan=0.15)
    return _finished(band(track.with_reverb(rng, 2.6, wet=0.5), 60, 3000), 0.32)


def wind(rng: Rng) -> Wave:
    """Every gust repeats a whole number of times, so the end meets the start."""
    seconds = 20
    turn = 2 * np.pi * times(seconds) / seconds
    gust = sum(np.sin(n * turn + rng.uniform(0, 2 * np.pi)) / n for n in (2, 3, 5, 8))
    gust = (gust - gust.min()) / np.ptp(gust)
    gust = np.roll(gust, -gust.argmin())
    sides = []
    for lag in (0, RATE // 4):
        here = np.roll(gust, lag)
        rumble = noise(rng, seconds, 70, 280) * (0.5 + 0.4 * here)
        rush = noise(rng, seconds, 300, 700) * (0.15 + 0.6 * here**2)
        snow = noise(rng, seconds, 900, 2200) * (0.02 + 0.16 * here**3)
        sides.append(rumble + rush + snow)
    return at_peak(np.array(sides), 0.085)


def _finished(wave: Wave, peak: float) -> Wave:
    return at_peak(faded(wave, 0.005, 0.2), peak)
