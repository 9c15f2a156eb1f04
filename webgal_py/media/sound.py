"""Any sound file to stereo samples at one rate, a piece at a time. All of it blocks."""

from collections.abc import Generator, Iterable, Iterator
from itertools import groupby, islice, repeat
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer

from webgal_py.media.container import open_container
from webgal_py.media.faults import DamagedError, is_damage
from webgal_py.media.resampler import resampled
from webgal_py.media.samples import RATE, Samples, silence
from webgal_py.project.files import GameFiles

_RATES = range(1000, 768_001)
# FFmpeg would spread mono 3 dB quieter than a browser, and cannot place most larger layouts.
_MIXED_DOWN = range(3, 9)
_KEPT_LOOP_SECONDS = 2
_LONGEST_PADDING = 4096
_ONE_PAGE_SECONDS = 2
_LOUDEST = 16.0
# Tags at the end of a healthy MP3 often reach the decoder as a bad packet or two.
_HARMLESS_BAD_PACKETS = 2
_SLACK_SECONDS = 0.5
_SHORTEST_GAP_SECONDS = 0.02
_GUESSED_LENGTHS = ("mp3", "aac")


class _Piece(NamedTuple):
    rate: int
    samples: Samples


class SoundDecoder:
    """`is_video` keeps the sound at its place in the file's time, and lets the file have none."""

    def __init__(self, files: GameFiles, path: str, *, is_video: bool = False) -> None:
        self._files = files
        self._path = path
        self._is_video = is_video
        self.is_damaged = False
        # What the file says, until it has been decoded once through.
        self.seconds: float | None = None

    def samples(self, *, loop: bool) -> Generator[Samples, None, None]:
        # One resampler runs through the seam of a loop, so that it leaves no mark there.
        for rate, pieces in groupby(self._looped() if loop else self._once(), lambda p: p.rate):
            blocks = (piece.samples for piece in pieces)
            yield from blocks if rate == RATE else _resampled(blocks, rate)

    def _looped(self) -> Iterator[_Piece]:
        while True:
            kept: list[_Piece] = []
            seconds = 0.0
            for piece in self._once():
                seconds += len(piece.samples) / piece.rate
                if seconds <= _KEPT_LOOP_SECONDS:
                    kept.append(piece)
                yield piece
            if not seconds:
                return
            if seconds <= _KEPT_LOOP_SECONDS:
                lap = np.concatenate([piece.samples for piece in kept])
                yield from repeat(_Piece(kept[0].rate, np.tile(lap, (1 + 4096 // len(lap), 1))))

    def _once(self) -> Iterator[_Piece]:
        with open_container(self._files, self._path) as container:
            if self._is_video and not container.streams.audio:
                return
            stream = next(iter(container.streams.audio), None)
            if stream is None or stream.codec_context is None:
                raise DamagedError("no sound that can be decoded")
            stated = _stated_seconds(container, stream)
            self.seconds = self.seconds or stated or (container.duration or 0) / av.time_base
            codec = stream.codec_context.name if stated > 0 and not self._is_video else ""
            frames = self._frames(container, stream)
            is_padded = codec == "aac"  # FFmpeg trims the others itself.
            if codec == "vorbis" and container.format.name == "ogg" and stated < _ONE_PAGE_SECONDS:
                # FFmpeg trims a file of one page wrongly. Untrimmed, its first frame only primes.
                stream.codec_context.options = {"flags2": "+skip_manual"}
                frames, is_padded = islice(frames, 1, None), True
            zero = (container.start_time or 0) / av.time_base
            seconds = 0.0
            for time, piece in _in_stereo(frames):
                while self._is_video and time and time - zero - seconds > _SHORTEST_GAP_SECONDS:
                    gap = silence(round(min(1.0, time - zero - seconds) * piece.rate))
                    seconds += len(gap) / piece.rate
                    yield _Piece(piece.rate, gap)
                left = round((stated - seconds) * piece.rate)
                seconds += len(piece.samples) / piece.rate
                if not is_padded or left <= -_LONGEST_PADDING:
                    yield piece
                elif left > 0:
                    yield piece._replace(samples=piece.samples[:left])
            self.is_damaged |= seconds < stated - _SLACK_SECONDS
            self.seconds = seconds

    def _frames(self, container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
        bad_packets = 0
        is_empty = True
        for packet in container.demux(stream):
            try:
                frames = packet.decode()
            except av.FFmpegError as error:
                if not is_damage(error):
                    raise
                bad_packets += 1
                self.is_damaged |= bad_packets > _HARMLESS_BAD_PACKETS
            else:
                is_empty &= not frames
                yield from frames
        self.is_damaged |= is_empty and bad_packets > 0


def _stated_seconds(container: InputContainer, stream: av.AudioStream) -> float:
    """The length without the encoder's padding, or 0 where the file does not give it exactly."""
    if container.format.name in _GUESSED_LENGTHS:
        return 0.0
    try:
        # Apple's encoders write: reserved, delay, padding, length.
        return int(container.metadata["iTunSMPB"].split()[3], 16) / stream.codec_context.rate
    except (KeyError, IndexError, ValueError, ZeroDivisionError, OverflowError):
        return float((stream.duration or 0) * (stream.time_base or 0))


def _in_stereo(frames: Iterable[av.AudioFrame]) -> Iterator[tuple[float | None, _Piece]]:
    """Each piece with its time in the file. A file may change its format midway."""
    for (rate, _, _, channels), alike in groupby(frames, _form_of):
        if rate not in _RATES:
            raise DamagedError(f"{rate} samples a second")
        for frame in resampled(alike, stereo=channels in _MIXED_DOWN):
            samples = silence(frame.samples)
            samples[:] = frame.to_ndarray().reshape(frame.samples, -1)[:, :2]
            if not np.abs(samples).max(initial=0) <= _LOUDEST:  # Float files can hold NaN.
                samples = np.nan_to_num(samples).clip(-_LOUDEST, _LOUDEST)
            yield frame.time, _Piece(rate, samples)


def _form_of(frame: av.AudioFrame) -> tuple[int, str, str, int]:
    return frame.rate, frame.format.name, frame.layout.name, frame.layout.nb_channels


def _resampled(blocks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    def as_frame(block: Samples) -> av.AudioFrame:
        frame = av.AudioFrame.from_ndarray(block.reshape(1, -1), "flt", "stereo")
        frame.rate = rate
        return frame

    for result in resampled(map(as_frame, blocks), stereo=True, rate=RATE):
        yield result.to_ndarray().astype(np.float32).reshape(-1, 2)
