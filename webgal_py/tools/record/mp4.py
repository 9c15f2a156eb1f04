"""Writes frames and samples as an MP4 that browsers and video sites take."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, Interpolation
from PIL import Image

from webgal_py.diagnostics import fault
from webgal_py.media.samples import RATE, Samples
from webgal_py.storage.atomic import replacing, unwritable

# Best first. Only the last is not H.264; every build of FFmpeg has it.
ENCODERS = ("libx264", "libopenh264", "h264_videotoolbox", "h264_mf", "mpeg4")
_X264 = {"preset": "veryfast", "crf": "18"}
_BITS_A_PIXEL = 0.3  # for encoders that are given a bit rate rather than a quality
_BT709 = 1
_SOUND_BITS = 192_000
_SECONDS_BETWEEN_KEYFRAMES = 4


class Mp4:
    def __init__(self, container: OutputContainer, size: tuple[int, int], fps: int) -> None:
        self.encoder = _first_encoder(size, fps)
        self._container = container
        self._video = cast(av.VideoStream, container.add_stream(self.encoder, fps))
        _set_up(self._video.codec_context, size, fps)
        self._sound = container.add_stream("aac", RATE, layout="stereo", bit_rate=_SOUND_BITS)
        self._picture = av.VideoFrame(*size, "yuv420p")
        self._frames = self._samples = 0

    def show(self, image: Image.Image) -> None:
        """The picture of the frames that follow."""
        self._picture = av.VideoFrame.from_ndarray(np.asarray(image), "rgb24").reformat(
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.BICUBIC | Interpolation.ACCURATE_RND,
        )

    def add_frame(self, heard: Samples) -> None:
        self._picture.pts = self._frames
        self._container.mux(self._video.encode(self._picture))
        sound = av.AudioFrame.from_ndarray(np.ascontiguousarray(heard.T), "fltp", "stereo")
        sound.sample_rate, sound.time_base, sound.pts = RATE, Fraction(1, RATE), self._samples
        self._container.mux(self._sound.encode(sound))
        self._frames += 1
        self._samples += len(heard)

    def finish(self) -> None:
        self._container.mux(self._video.encode(None))
        self._container.mux(self._sound.encode(None))
        self._container.close()


@contextmanager
def writing_mp4(path: Path, size: tuple[int, int], fps: int) -> Iterator[Mp4]:
    """`path` is replaced only by a complete video, and one that cannot be is refused at once."""
    try:
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        with replacing(target) as draft:
            # By name, because FFmpeg opens it once more to move the index to the front.
            options = {"movflags": "+faststart"}
            container = av.open(f"file:{draft.name}", "w", "mp4", container_options=options)
            try:
                video = Mp4(container, size, fps)
                yield video
                video.finish()
            finally:
                with suppress(av.FFmpegError):
                    container.close()
    except OSError as error:
        hint = "name a file in a folder that exists, on a disk that has room"
        raise unwritable(path, error, hint) from None


def _check_replaceable(target: Path) -> None:
    try:
        target.stat()
    except FileNotFoundError:
        return
    if not target.is_file():
        raise OSError(errno.EINVAL, "it is a folder or a device")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def _first_encoder(size: tuple[int, int], fps: int) -> str:
    """One may be listed and still not start, for want of hardware or at this size."""
    for name in ENCODERS:
        with suppress(av.FFmpegError, ValueError):
            trial = cast(av.VideoCodecContext, av.CodecContext.create(name, "w"))
            _set_up(trial, size, fps)
            trial.open()
            return name
    message = f"no video encoder here can write {size[0]} x {size[1]} pixels"
    raise fault("video-encoder", message, "try --size 1280x720, or: pip install --upgrade av")


def _set_up(codec: av.VideoCodecContext, size: tuple[int, int], fps: int) -> None:
    codec.width, codec.height = size
    codec.pix_fmt, codec.time_base = "yuv420p", Fraction(1, fps)
    codec.gop_size = _SECONDS_BETWEEN_KEYFRAMES * fps
    codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
    codec.color_range = ColorRange.MPEG
    if codec.name == "libx264":
        codec.options, codec.thread_type = dict(_X264), "FRAME"
    else:
        codec.bit_rate = max(500_000, round(size[0] * size[1] * fps * _BITS_A_PIXEL))
