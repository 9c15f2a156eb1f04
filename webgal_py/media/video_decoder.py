"""A video file's pictures in order, and their pixels as a browser shows them. All of it blocks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import av
from av.container import InputContainer
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from PIL import Image

from webgal_py.media.container import DECODER_GUARDS
from webgal_py.media.faults import DamagedError, is_damage

_UNTAGGED = 2
_HD_LINES = 720
# FFmpeg's own VP8 and VP9 decoders drop the alpha that WebM stores beside the colours.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
_TURNS = (None, Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_270)
# A whole file may end this long before its header says.
_SLACK_MS = 500


class DecodedFrame(NamedTuple):
    start: float
    end: float  # infinite for the last one
    frame: av.VideoFrame


@dataclass(frozen=True, slots=True)
class VideoLength:
    pictures: float
    whole: float  # the sound may go on for longer


class VideoDecoder:
    """Times are ms from the file's start. `probe` is a second handle, to find key frames."""

    def __init__(self, container: InputContainer, probe: InputContainer) -> None:
        self._container = container
        self._probe = probe
        covers = av.stream.Disposition.attached_pic
        stream = next((s for s in container.streams.video if not s.disposition & covers), None)
        if stream is None or stream.codec_context is None or not stream.time_base:
            raise DamagedError("no pictures that can be decoded")
        self._stream = stream
        self._decoder = _decoder_for(self._stream)
        self._scaler = VideoReformatter()
        self._tick = float(self._stream.time_base or 0) * 1000
        self._zero = (container.start_time or 0) / 1000
        self._is_fresh = True
        self.is_damaged = False
        self.length = self._declared_length()

    def pictures(self, start: float) -> Iterator[DecodedFrame]:
        """From the last key frame that is not after `start`, to the end."""
        held: DecodedFrame | None = None
        for time, frame in self._frames(start):
            if held is None:
                held = DecodedFrame(min(time, start), math.inf, frame)
            elif time > held.start:
                yield held._replace(end=time)
                held = DecodedFrame(time, math.inf, frame)
        if held is not None:
            yield held

    def key_frame_before(self, ms: float) -> float:
        """Where `pictures(ms)` would begin."""
        stream = self._probe.streams[self._stream.index]
        try:
            self._probe.seek(self._stamp(ms), stream=stream)
            stamp = next(self._probe.demux(stream)).pts
        except (av.FFmpegError, StopIteration):
            return 0.0
        return 0.0 if stamp is None else stamp * self._tick - self._zero

    def display_size(self, frame: av.VideoFrame) -> tuple[int, int]:
        aspect = min(8.0, max(1 / 8, float(self._stream.sample_aspect_ratio or 1)))
        width, height = round(frame.width * max(1, aspect)), round(frame.height / min(1, aspect))
        return (height, width) if _quarter_turns(frame) % 2 else (width, height)

    def pixels(self, frame: av.VideoFrame, size: tuple[int, int]) -> bytes:
        """Upright, premultiplied RGBA."""
        turns = _quarter_turns(frame)
        width, height = size[::-1] if turns % 2 else size
        guess = Colorspace.ITU709 if frame.height >= _HD_LINES else Colorspace.ITU601
        plane = self._scaler.reformat(
            frame,
            width,
            height,
            "rgba",
            src_colorspace=guess if frame.colorspace == _UNTAGGED else None,
            interpolation=Interpolation.BILINEAR,
        ).planes[0]
        has_alpha = any(component.is_alpha for component in frame.format.components)
        if plane.line_size == width * 4 and not (turns or has_alpha):
            return bytes(plane)
        image = Image.frombuffer("RGBA", (width, height), plane, "raw", "RGBA", plane.line_size, 1)  # type: ignore[arg-type]
        if (turn := _TURNS[turns]) is not None:
            image = image.transpose(turn)
        return (image.convert("RGBa") if has_alpha else image).tobytes()

    def _frames(self, start: float) -> Iterator[tuple[float, av.VideoFrame]]:
        if start > 0 or not self._is_fresh:
            self._container.seek(self._stamp(start), stream=self._stream)
            self._decoder.flush_buffers()
        self._is_fresh = False
        usual = 1000 / float(self._stream.guessed_rate or 25)
        end = reached = 0.0
        for packet in self._packets():
            if packet is not None and packet.pts is not None and packet.time_base:
                stamp = packet.pts + (packet.duration or 0)
                reached = max(reached, float(stamp * packet.time_base) * 1000 - self._zero)
            if packet is None or packet.stream_index == self._stream.index:
                for frame in self._decode(packet):
                    time = end if frame.pts is None else frame.pts * self._tick - self._zero
                    end = time + (frame.duration * self._tick or usual)
                    yield time, frame
        if self.is_damaged:  # Packets that hold no picture are no reason to wait.
            reached = min(reached, end)
        is_cut = self.length is not None and max(end, reached) < self.length.whole - _SLACK_MS
        self.is_damaged |= is_cut
        if end > 0 and (is_cut or self.length is None):
            self.length = VideoLength(end, max(end, reached))

    def _packets(self) -> "Iterator[av.Packet[av.stream.Stream] | None]":
        """Those of every stream, then None to drain the decoder."""
        try:
            yield from (packet for packet in self._container.demux() if packet.size)
        except av.FFmpegError:
            self.is_damaged = True
        yield None

    def _decode(self, packet: "av.Packet[av.stream.Stream] | None") -> list[av.VideoFrame]:
        try:
            return self._decoder.decode(packet)
        except av.FFmpegError as error:
            if not is_damage(error):
                raise
            self.is_damaged = True
            return []

    def _stamp(self, ms: float) -> int:
        return math.floor((ms + self._zero) / self._tick)

    def _declared_length(self) -> VideoLength | None:
        whole = (self._container.duration or 0) / 1000
        if "matroska" in self._container.format.name:
            whole -= self._zero  # It states when the file ends, not how long it lasts.
        pictures = (self._stream.duration or 0) * self._tick
        return VideoLength(pictures if pictures > 0 else whole, whole) if whole > 0 else None


def _decoder_for(stream: av.VideoStream) -> av.VideoCodecContext:
    decoder = stream.codec_context
    has_alpha = any(k.lower() == "alpha_mode" and v == "1" for k, v in stream.metadata.items())
    if has_alpha and _ALPHA_DECODERS.get(decoder.name) in av.codecs_available:
        other = av.CodecContext.create(_ALPHA_DECODERS[decoder.name], "r")
        assert isinstance(other, av.VideoCodecContext)
        decoder = other
    decoder.options = dict(DECODER_GUARDS)
    decoder.thread_type = "AUTO"
    return decoder


def _quarter_turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4
