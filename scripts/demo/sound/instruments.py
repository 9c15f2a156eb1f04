"""Each instrument gives one note, from its pitch, how long it is held and how hard it is played."""

from collections.abc import Callable, Iterable

import numpy as np

from sound.mixing import Rng, Wave, faded, noise, times

Instrument = Callable[[Rng, float, float, float], Wave]
Partial = tuple[float, float, float]  # a multiple of the pitch, its size, and its time to fade

_HIGHEST = 12_000


def struck(rng: Rng, hertz: float, partials: Iterable[Partial], seconds: float) -> Wave:
    t = times(seconds)
    wave = np.zeros_like(t)
    for multiple, size, fade in partials:
        if hertz * multiple < _HIGHEST:
            phase = rng.uniform(0, 2 * np.pi)
            wave += size * np.exp(-t / fade) * np.sin(2 * np.pi * hertz * multiple * t + phase)
    return wave


def felt_piano(rng: Rng, hertz: float, held: float, force: float) -> Wave:
    """Two stiff strings, barely apart: one speaks and dies, the other sings on."""
    ring = 2.2 * (262 / hertz) ** 0.5
    partials = []
    for number in range(1, 11):
        multiple = number * np.sqrt(1 + 0.0002 * (number**2 - 1))
        size = number**-1.3 * np.exp(-hertz * (number - 1) / (900 + 1300 * force))
        fade = ring / number**0.6
        partials += [(multiple, 0.65 * size, 0.3 * fade), (multiple * 1.0006, 0.35 * size, fade)]
    seconds = held + 0.5
    hammer = 0.02 * noise(rng, seconds, 90, 500) * np.exp(-times(seconds) / 0.02)
    return force * faded(struck(rng, hertz, partials, seconds) + hammer, 0.008, 0.5)


def music_box(rng: Rng, hertz: float, held: float, force: float) -> Wave:
    """A steel tooth has no damper, so it rings however briefly it is held."""
    ring = 0.8 * (880 / hertz) ** 0.5
    partials = [(1, 1, ring), (2, 0.1, ring / 2), (3, 0.03, ring / 3), (6.27, 0.07, 0.07)]
    return force * faded(struck(rng, hertz, partials, 3.5), 0.002, 1.0)


def strings(rng: Rng, hertz: float, held: float, force: float) -> Wave:
    """A soft section that swells in, and overlaps the next chord."""
    t = times(held + 1.2)
    wave = np.zeros_like(t)
    for detune in (0.9975, 1.0, 1.0025):
        sway = 0.25 * np.sin(2 * np.pi * rng.uniform(4, 5.5) * t)
        phase = 2 * np.pi * hertz * detune * t + sway + rng.uniform(0, 2 * np.pi)
        wave += sum(np.sin(number * phase) / number**2 for number in range(1, 6)) / 3
    return force * faded(wave, 1.0, 1.4)
