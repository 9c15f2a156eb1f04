"""Plays scenes into an offline output, and measures what comes out."""

import numpy as np
import pytest

from support.clips import RATE
from webgal_py.audio.outputs import OfflineOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Diagnostic, Reporter
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch, Start, Story

LOW, MID, HIGH = 200, 440, 1000


class SoundDriver:
    """Each `next` runs one batch, as a click does."""

    def __init__(self, root, output=None, *, drops_cues=False):
        game = open_game(root)
        self.now = 0.0
        self.problems = []
        self.output = output or OfflineOutput()
        self._report = Reporter(self.problems.append)
        self.soundtrack = Soundtrack(game, self._report, self.output)
        self._story = Story(Library(game), Start())
        self._drops_cues = drops_cues
        self.next()

    @property
    def codes(self):
        return [problem.code for problem in self.problems]

    def next(self):
        batch = self._story.run_batch()
        for cue in batch.cues:
            if isinstance(cue, Diagnostic):
                self._report(cue)
        self.soundtrack.show(
            Batch(batch.state, (), batch.halt) if self._drops_cues else batch, self.now
        )
        return self

    def hear_both(self, ms):
        self.now += ms
        samples = self.output.render(self.now)
        self.soundtrack.update(self.now)
        return samples

    def hear(self, ms):
        """The left side of the next so many ms."""
        return self.hear_both(ms)[:, 0]


def about(value):
    return pytest.approx(value, abs=0.004)


def level(samples, hertz):
    """The amplitude of one pitch."""
    window = np.hanning(len(samples))
    wave = np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return 2 * abs(np.sum(samples * window * wave)) / window.sum()


def steepest(samples):
    """The largest step between neighbours, which is what a click is."""
    return np.abs(np.diff(samples)).max()


def onset(samples, threshold=0.02):
    """The ms at which sound begins."""
    return np.flatnonzero(np.abs(samples) > threshold)[0] * 1000 / RATE
