"""Places sounds in time and in a room, sets their level, and writes them out."""

from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Wave = NDArray[np.float64]  # one row, or a row each for left and right
Rng = np.random.Generator


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def band(wave: Wave, low: float, high: float) -> Wave:
    """Roll off gently below and above those pitches. The ends wrap round, so loops stay whole."""
    hertz = np.maximum(np.fft.rfftfreq(wave.shape[-1], 1 / RATE), 1e-3)
    shape = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * shape, wave.shape[-1])


def noise(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    wave = band(rng.standard_normal(round(seconds * RATE)), low, high)
    return wave / wave.std()


def faded(wave: Wave, rise: float, fall: float) -> Wave:
    t = np.arange(wave.shape[-1]) / RATE
    edges = np.minimum(1, t / rise) * np.minimum(1, (t[-1] - t) / fall)
    return wave * np.sin(edges * np.pi / 2) ** 2


class Track:
    """A ring: what rings on past the end is heard at the start, which makes a loop seamless."""

    def __init__(self, seconds: float) -> None:
        self.wave = np.zeros((2, round(seconds * RATE)))

    def add(self, at: float, wave: Wave, pan: float = 0.0) -> None:
        """`pan` goes from -1, left, to 1."""
        places = (round(at * RATE) + np.arange(len(wave))) % self.wave.shape[1]
        angle = (pan + 1) * np.pi / 4
        self.wave[0, places] += wave * np.cos(angle)
        self.wave[1, places] += wave * np.sin(angle)

    def with_reverb(self, rng: Rng, echo: float, wet: float) -> Wave:
        """`echo` is how long the room takes to fall by 60 dB. Its highs die sooner."""
        t, length = times(echo), self.wave.shape[1]
        sides = []
        for side in self.wave:
            lows = noise(rng, echo, 150, 1500) * 10 ** (-3 * t / echo)
            highs = noise(rng, echo, 1500, 5000) * 10 ** (-6 * t / echo)
            room = (lows + 0.7 * highs) * np.minimum(1, t / 0.03)
            tail = np.fft.irfft(np.fft.rfft(side) * np.fft.rfft(room, length), length)
            sides.append(side + wet * tail * side.std() / tail.std())
        return np.array(sides)


def at_peak(wave: Wave, peak: float) -> Wave:
    return wave * peak / np.abs(wave).max()


def write_opus(wave: Wave, path: Path, bit_rate: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w", "ogg", container_options={"fflags": "+bitexact"}) as output:
        stream = output.add_stream("libopus", RATE, layout="stereo")
        stream.bit_rate = bit_rate
        packed = np.ascontiguousarray(wave.T, np.float32).reshape(1, -1)
        frame = av.AudioFrame.from_ndarray(packed, "flt", "stereo")
        frame.sample_rate, frame.pts = RATE, 0
        output.mux(stream.encode(frame))
        output.mux(stream.encode())
