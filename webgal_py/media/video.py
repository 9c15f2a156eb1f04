"""A video as a function of time. It is decoded on its own thread, a few frames ahead."""

import math
import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.media.container import open_container
from webgal_py.media.faults import DamagedError, playing_fault
from webgal_py.project.files import GameFiles

if TYPE_CHECKING:
    from webgal_py.media.video_decoder import DecodedFrame, VideoDecoder

HEAD_BYTES = 64
_FRAMES_AHEAD = 3
_SEEK_BEYOND_MS = 1000
# A decoder that cannot keep up still shows a frame this often.
_LONGEST_FREEZE_MS = 120
# Containers round their time stamps, so a frame counts as due this much early.
_ROUNDING_MS = 0.51
_NOT_VIDEO_BRANDS = (b"avif", b"avis", b"heic", b"heix", b"mif1", b"msf1", b"M4A ", b"M4B ")


def is_video(head: bytes) -> bool:
    """Whether a file that starts with these `HEAD_BYTES` is in a container made for video."""
    if head[4:8] == b"ftyp":
        return head[8:12] not in _NOT_VIDEO_BRANDS
    return (
        head.startswith(b"\x1a\x45\xdf\xa3")
        or head[4:8] in (b"moov", b"mdat", b"wide")
        or (head.startswith(b"RIFF") and head[8:12] == b"AVI ")
    )


@dataclass(frozen=True, slots=True, eq=False)
class VideoFrame:
    size: tuple[int, int]
    data: bytes  # premultiplied RGBA, top row first, tightly packed


class _TimedFrame(NamedTuple):
    start: float
    end: float
    frame: VideoFrame


class VideoClip:
    """Frames are no larger than it takes to fit inside `fit` pixels.

    `size` and `duration` are None until the file is open. A damaged file plays as far as it can.
    """

    def __init__(
        self, files: GameFiles, folder: str, name: str, *, loop: bool, fit: tuple[int, int]
    ) -> None:
        self.size: tuple[int, int] | None = None
        self.duration: float | None = None
        self.problem: Diagnostic | None = None
        self._loop = loop
        self._fit = fit
        self._changed = threading.Condition()
        self._ahead: deque[_TimedFrame] = deque()
        self._shown: _TimedFrame | None = None
        self._wanted = _ROUNDING_MS
        self._delivered_at = -math.inf
        self._must_rewind = False
        self._is_over = False
        threading.Thread(target=self._run, args=(files, folder, name), daemon=True).start()

    def frame_at(self, ms: float, *, wait: bool = False) -> VideoFrame | None:
        """The newest frame that is due and decoded. With `wait`, the very frame for that time."""
        ms = max(0.0, ms) + _ROUNDING_MS
        with self._changed:
            if ms < self._wanted and not self._shows(ms):
                self._must_rewind = True
                self._ahead.clear()
            self._wanted = ms
            while True:
                while self._ahead and self._ahead[0].start <= ms:
                    self._shown = self._ahead.popleft()
                self._changed.notify_all()
                if not wait or self._is_over or self._shows(ms):
                    return self._shown.frame if self._shown else None
                self._changed.wait()

    def has_ended(self, ms: float) -> bool:
        """A loop ends only if it cannot be played at all."""
        return self._is_over or (
            not self._loop and self.duration is not None and ms >= self.duration
        )

    def close(self) -> None:
        with self._changed:
            self._is_over = True
            self._ahead.clear()
            self._changed.notify_all()

    def _shows(self, ms: float) -> bool:
        return self._shown is not None and self._shown.start <= ms < self._shown.end

    def _run(self, files: GameFiles, folder: str, name: str) -> None:
        path = name
        try:
            from webgal_py.media.video_decoder import VideoDecoder

            path = files.find(folder, name)
            with open_container(files, path) as container, open_container(files, path) as probe:
                decoder = VideoDecoder(container, probe)
                while not self._is_over:
                    self._play(decoder, path)
        except Exception as error:
            self.problem = playing_fault(error, bad_video(path))
        finally:
            with self._changed:
                self._is_over = True
                self._changed.notify_all()

    def _play(self, decoder: "VideoDecoder", path: str) -> None:
        """Deliver frames from the time wanted, until seeking is the better way on."""
        with self._changed:
            self._must_rewind = False
            self._delivered_at = sought = self._wanted
        for picture in self._pictures(decoder, sought):
            self.size = self.size or decoder.display_size(picture.frame)
            self.duration = self._duration_of(decoder)
            if decoder.is_damaged:
                self.problem = bad_video(path)
            wanted = self._wanted
            if self._must_rewind or self._is_over:
                return
            if picture.end > wanted or wanted > self._delivered_at + _LONGEST_FREEZE_MS:
                self._deliver(picture, self._frame_of(decoder, picture, self.size))
            is_far_behind = wanted > max(picture.end, sought) + _SEEK_BEYOND_MS
            if is_far_behind and self._key_frame_before(decoder, wanted) > picture.end:
                return
        with self._changed:
            self._changed.wait_for(lambda: self._must_rewind or self._is_over)

    def _pictures(self, decoder: "VideoDecoder", start: float) -> Iterator["DecodedFrame"]:
        """With times that count on through every lap of a loop."""
        lap = self._loop_start(decoder, start)
        while True:
            offset = min(max(0.0, start - lap), decoder.length.pictures if decoder.length else 0.0)
            is_empty = True
            for picture in decoder.pictures(offset):
                is_empty = False
                length = decoder.length.pictures if self._loop and decoder.length else math.inf
                end = min(picture.end, length)
                yield picture._replace(start=lap + min(picture.start, end), end=lap + end)
            if is_empty and offset > 0:  # The file stops short of what its header says.
                start = lap
            elif is_empty:
                raise DamagedError("no pictures")
            elif self._loop and decoder.length:
                lap = max(lap + decoder.length.pictures, self._loop_start(decoder, self._wanted))
            else:
                return

    def _loop_start(self, decoder: "VideoDecoder", ms: float) -> float:
        return ms - ms % decoder.length.pictures if self._loop and decoder.length else 0.0

    def _key_frame_before(self, decoder: "VideoDecoder", ms: float) -> float:
        lap = self._loop_start(decoder, ms)
        return lap + decoder.key_frame_before(ms - lap) if decoder.length else 0.0

    def _duration_of(self, decoder: "VideoDecoder") -> float | None:
        if decoder.length is None:
            return None
        return decoder.length.pictures if self._loop else decoder.length.whole

    def _frame_of(
        self, decoder: "VideoDecoder", picture: "DecodedFrame", full: tuple[int, int]
    ) -> VideoFrame:
        scale = min(1.0, self._fit[0] / full[0], self._fit[1] / full[1])
        size = (max(1, round(full[0] * scale)), max(1, round(full[1] * scale)))
        return VideoFrame(size, decoder.pixels(picture.frame, size))

    def _deliver(self, picture: "DecodedFrame", frame: VideoFrame) -> None:
        with self._changed:
            if not (self._must_rewind or self._is_over):
                self._ahead.append(_TimedFrame(picture.start, picture.end, frame))
                self._delivered_at = self._wanted
                self._changed.notify_all()
            self._changed.wait_for(lambda: len(self._ahead) < _FRAMES_AHEAD)


def bad_video(path: str) -> Diagnostic:
    message = "is damaged, or is not a kind of video that can be played here"
    hint = "save it again as MP4 (H.264) or WebM (VP9)"
    return fault("bad-video", message, hint, file=path).diagnostic
