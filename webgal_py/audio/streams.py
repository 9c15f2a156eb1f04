"""Sound files, each decoded on a thread of its own and only a little ahead of need."""

import math
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from webgal_py.diagnostics import Diagnostic
from webgal_py.media import lazy_numpy as np
from webgal_py.media.faults import bad_sound, playing_fault
from webgal_py.media.samples import RATE, Samples, samples_in, silence
from webgal_py.media.video import bad_video
from webgal_py.project.files import GameFiles

LEVEL_MS = 50
_AHEAD = 3 * RATE
_REFILL_BELOW = 2 * RATE
# Quieter than this is room noise, which must not open a mouth before the first word.
_QUIETEST_PEAK = 0.01
_LOOKAHEAD_MS = 1000


@dataclass(frozen=True, slots=True)
class SoundFile:
    files: GameFiles
    folder: str
    name: str
    report: Callable[[Diagnostic], None]  # called on the decoding thread
    loop: bool = False
    is_video: bool = False


class _Reader(ABC):
    def __init__(self, file: SoundFile) -> None:
        self._changed = threading.Condition()
        self._decoded = 0
        self._position = 0
        self._is_over = False
        self._length: float | None = None
        threading.Thread(target=self._run, args=(file,), daemon=True).start()

    @property
    def is_opening(self) -> bool:
        return not (self._decoded or self._is_over)

    def length(self, *, wait: bool) -> float | None:
        """Of the file, in ms. None until it is open, and where the file does not tell."""
        with self._changed:
            self._changed.wait_for(lambda: not (wait and self.is_opening))
            return self._length

    def close(self) -> None:
        with self._changed:
            self._is_over = True
            self._changed.notify_all()

    @abstractmethod
    def _keep(self, samples: Samples) -> None: ...

    def _move_to(self, position: int, *, wait: bool) -> None:
        """Let decoding go on past there; with `wait`, until it has. The caller holds the lock."""
        self._position = position
        if self._decoded - position < _REFILL_BELOW:
            self._changed.notify_all()
        if wait:
            self._changed.wait_for(lambda: self._is_over or self._decoded >= position)

    def _run(self, file: SoundFile) -> None:
        path = file.name
        try:
            from webgal_py.media.sound import SoundDecoder

            path = file.files.find(file.folder, file.name)
            decoder = SoundDecoder(file.files, path, is_video=file.is_video)
            is_reported = False
            with closing(decoder.samples(loop=file.loop)) as pieces:
                for samples in pieces:
                    if decoder.is_damaged and not is_reported:
                        file.report(_undecodable(file, path))
                        is_reported = True
                    self._length = max(0.0, decoder.seconds or 0.0) * 1000 or None
                    if not self._deliver(samples):
                        return
            if decoder.is_damaged and not is_reported:
                file.report(_undecodable(file, path))
        except Exception as error:
            file.report(playing_fault(error, _undecodable(file, path)))
        finally:
            self.close()

    def _deliver(self, samples: Samples) -> bool:
        """Returns once more is wanted, or with False if no more ever will be."""
        with self._changed:
            if not self._is_over:
                self._keep(samples)
                self._decoded += len(samples)
                self._changed.notify_all()
            if self._decoded - self._position >= _AHEAD:
                self._changed.wait_for(
                    lambda: self._is_over or self._decoded - self._position < _REFILL_BELOW
                )
            return not self._is_over


class Stream(_Reader):
    """A file's samples, for the mixer."""

    def __init__(self, file: SoundFile) -> None:
        self._pieces: deque[tuple[int, Samples]] = deque()  # each with its position
        self._needed_from = 0
        super().__init__(file)

    def has_ended(self, position: int) -> bool:
        return self._is_over and position >= self._decoded

    def read(self, start: int, count: int, *, wait: bool) -> Samples:
        """As many of those samples as are decoded. What comes before `start` is gone for good."""
        end = start + count
        with self._changed:
            self._needed_from = start
            self._forget()
            self._move_to(end, wait=wait)
            parts = [piece[max(0, start - at) : end - at] for at, piece in self._pieces if at < end]
        return np.concatenate(parts) if parts else silence(0)

    def _keep(self, samples: Samples) -> None:
        self._pieces.append((self._decoded, samples))
        self._forget()

    def _forget(self) -> None:
        while self._pieces and self._pieces[0][0] + len(self._pieces[0][1]) <= self._needed_from:
            self._pieces.popleft()


class Loudness(_Reader):
    """A file's level over time. It is read apart from the mixer, so it needs no device."""

    def __init__(self, file: SoundFile) -> None:
        self._levels: list[float] = []
        self._peak = _QUIETEST_PEAK
        self._unmeasured = silence(0)
        super().__init__(file)

    def at(self, ms: float, *, wait: bool) -> float | None:
        """From 0 to 1, the loudest so far. None once the file has ended."""
        step = int(max(0.0, ms) // LEVEL_MS)
        with self._changed:
            self._move_to(samples_in((step + 1) * LEVEL_MS), wait=wait)
            if self._is_over and samples_in(ms) >= self._decoded:
                return None
            return self._levels[step] if step < len(self._levels) else 0.0

    def lasts_until(self, ms: float, *, wait: bool) -> float:
        """The file's end if that is near, else a time that it is known to reach."""
        with self._changed:
            self._move_to(samples_in(ms + _LOOKAHEAD_MS), wait=wait)
            return min(self._decoded * 1000 / RATE, ms + _LOOKAHEAD_MS)

    def _keep(self, samples: Samples) -> None:
        rest, size = np.concatenate((self._unmeasured, samples)), samples_in(LEVEL_MS)
        while len(rest) >= size:
            level = math.sqrt(np.square(rest[:size]).mean())
            self._peak = max(self._peak, level)
            self._levels.append(level / self._peak)
            rest = rest[size:]
        self._unmeasured = rest


def _undecodable(file: SoundFile, path: str) -> Diagnostic:
    return bad_video(path) if file.is_video else bad_sound(path)
