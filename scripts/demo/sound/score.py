"""A small notation. Bars are parted by "|"; "F4+A4:2" is a chord of two beats, and "-" a rest."""

from dataclasses import dataclass

import numpy as np

from sound.instruments import Instrument
from sound.mixing import Rng, Track, Wave, at_peak

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
# The encoder leaves a faint mark at the seam, which the first chord covers.
_LEAD_IN = 0.005
_CHORD_SPREAD = 0.014
# Music is played at a quarter of its level, so it is stored loud.
_PEAK = 0.85


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    bars: str
    force: float
    pan: float = 0.0
    octave: int = 0
    beats: float = 1.0  # of a note that gives none
    pedal: bool = False  # notes ring to the end of their bar


@dataclass(frozen=True)
class Piece:
    tempo: float
    beats_in_bar: int
    echo: float
    parts: tuple[Part, ...]

    def __call__(self, rng: Rng) -> Wave:
        bars = len(self.parts[0].bars.split("|"))
        track = Track(bars * self.beats_in_bar * 60 / self.tempo)
        for part in self.parts:
            for number, bar in zip(range(bars), part.bars.split("|"), strict=True):
                self._play_bar(rng, track, part, number, bar)
        return at_peak(track.with_reverb(rng, self.echo, wet=0.45), _PEAK)

    def _play_bar(self, rng: Rng, track: Track, part: Part, number: int, bar: str) -> None:
        beat, place = 60 / self.tempo, 0.0
        phrasing = 0.9 + 0.1 * np.sin(np.pi * (number % 4 + 0.5) / 4)
        for word in bar.split():
            chord, _, written = word.partition(":")
            beats = float(written or part.beats)
            held = beat * (self.beats_in_bar - place if part.pedal else beats)
            start = _LEAD_IN + beat * (number * self.beats_in_bar + place)
            for index, name in enumerate([] if chord == "-" else chord.split("+")):
                force = part.force * phrasing * (0.85 if place else 1) * rng.uniform(0.93, 1.05)
                note = part.instrument(rng, _hertz(name) * 2**part.octave, held, force)
                track.add(start + index * _CHORD_SPREAD + rng.uniform(0, 0.012), note, part.pan)
            place += beats
        if place not in (0, self.beats_in_bar):
            raise ValueError(f"bar {number + 1} has {place} beats: {bar}")


def _hertz(name: str) -> float:
    semitones = _STEPS[name[0]] + _ACCIDENTALS[name[1:-1]] + 12 * int(name[-1])
    return 440 * 2 ** ((semitones - 57) / 12)
