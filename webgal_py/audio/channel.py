"""One sound on its way into the mix. Only the thread that mixes touches it."""

from collections import deque
from typing import Literal, Protocol

from webgal_py.media import lazy_numpy as np
from webgal_py.media.samples import Samples, samples_in, silence

# Short enough to be heard as a cut, long enough not to click.
CUT_MS = 8.0
_TOLERATED_DRIFT = samples_in(45)

# The sounds that one volume option turns up and down.
Bus = Literal["music", "voice", "sound", "interface"]


class SampleSource(Protocol):
    def has_ended(self, position: int) -> bool: ...

    def read(self, start: int, count: int, *, wait: bool) -> Samples:
        """As many of those samples as there are, in an array that the caller may change."""

    def close(self) -> None: ...


class Gain:
    """A factor that only ever moves along straight lines."""

    def __init__(self, value: float) -> None:
        self._value = value
        self._segments: deque[tuple[float, int]] = deque()  # a goal, and the samples until then

    @property
    def is_off(self) -> bool:
        return self._value == 0 and not self._segments

    def ramp(self, *segments: tuple[float, float]) -> None:
        """Go to each goal in turn, over that many ms."""
        self._segments = deque((goal, samples_in(max(CUT_MS, ms))) for goal, ms in segments)

    def take(self, count: int) -> "Samples | float":
        if not self._segments:
            return self._value
        curve = np.empty(count, np.float32)
        done = 0
        while self._segments and done < count:
            goal, left = self._segments.popleft()
            steps, slope = min(left, count - done), (goal - self._value) / left
            curve[done : done + steps] = self._value + slope * np.arange(1, steps + 1)
            self._value = goal if steps == left else self._value + slope * steps
            done += steps
            if steps < left:
                self._segments.appendleft((goal, left - steps))
        curve[done:] = self._value
        return curve[:, None]


class Channel:
    """With `pinned_at`, the file's start belongs to that time, however late it is decoded.

    Any other sound starts when it is ready, and loses nothing.
    """

    def __init__(
        self,
        stream: SampleSource,
        bus: Bus,
        gain: float,
        *,
        video_mutes: bool = False,
        pinned_at: float | None = None,
        pan: float = 0.0,
    ) -> None:
        """`pan` goes from -1, on the left, to 1."""
        self.pan = Gain(pan)
        self.stream = stream
        self.bus = bus
        self.gain = Gain(gain)
        self.video_mutes = video_mutes
        self.is_stopping = False
        self._pinned_at = pinned_at
        self._position = 0
        self._is_flowing = False
        self._last = silence(1)
        self._ramp = silence(0)

    @property
    def is_finished(self) -> bool:
        if self.is_stopping and self.gain.is_off:
            return True
        return self.stream.has_ended(self._position) and not (self._is_flowing or len(self._ramp))

    def balance(self, count: int) -> "Samples | float":
        """What its pan makes of the left and the right, for the next samples."""
        if self.pan.is_off:
            return 1.0
        return np.minimum(1, 1 + np.array([-1, 1], np.float32) * self.pan.take(count))

    def take(self, count: int, now: float, *, wait: bool) -> Samples:
        """The next samples, which are heard from `now`. Their gain is not applied."""
        lead = self._resync(now)
        wanted = max(0, count - lead)
        heard = self.stream.read(self._position, wanted, wait=wait)
        self._position += len(heard) if self._pinned_at is None else wanted
        pieces = [
            self._declicked(piece, is_flowing=is_flowing)
            for piece, is_flowing in (
                (silence(count - wanted), False),
                (heard, True),
                (silence(wanted - len(heard)), False),
            )
            if len(piece)
        ]
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)

    def _resync(self, now: float) -> int:
        """Skip ahead if the sound is late. If it is early, say by how many samples."""
        if self._pinned_at is None:
            return 0
        lead = self._position - samples_in(now - self._pinned_at)
        if self._is_flowing and abs(lead) <= _TOLERATED_DRIFT:
            return 0
        if lead < 0:
            self._position -= lead
            self._is_flowing = False
        return max(0, lead)

    def _declicked(self, piece: Samples, *, is_flowing: bool) -> Samples:
        """Where sound starts, stops or skips, spread the step that would click over a few ms."""
        if is_flowing != self._is_flowing:
            decay = np.linspace(1, 0, samples_in(CUT_MS), dtype=np.float32)[:, None]
            self._ramp = (self._last - piece[0]) * decay
        self._is_flowing = is_flowing
        if len(self._ramp):
            piece[: len(self._ramp)] += self._ramp[: len(piece)]
            self._ramp = self._ramp[len(piece) :]
        self._last = piece[-1:].copy()
        return piece
