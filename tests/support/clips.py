"""Encodes small sound and video files for tests. Each function gives the file's bytes."""

import io
from fractions import Fraction

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image

RATE = 48_000
_QUICK = {
    "libx264": {"preset": "veryfast", "crf": "12"},
    "libx265": {"preset": "ultrafast", "crf": "12", "x265-params": "log-level=none:pools=none"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "lossless": "1"},
}
_MATRIX_TAGS = {"ITU709": 1, "ITU601": 6}


def tone(hertz, ms, level=0.5, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(ms * rate / 1000)) / rate)


def sound(samples, codec="pcm_f32le", container="wav", *, rate=RATE, layout="stereo"):
    """`samples` has a row for each channel, or is one row for them all."""
    file = io.BytesIO()
    with av.open(file, "w", container) as output:
        _write_sound(output, _add_sound(output, codec, rate, layout), samples)
    return file.getvalue()


def video(
    pictures,
    codec="libx264",
    container="mp4",
    *,
    size=(64, 36),
    fps=10,
    samples=None,
    sound_delay=0,
    pixels="yuv420p",
    matrix="ITU709",
    tagged=True,
    full_range=False,
    rotation=0,
    aspect=None,
    muxing=None,
):
    """Each picture is a colour or a Pillow image; HEVC needs three. `samples` is as for `sound`."""
    file = io.BytesIO()
    levels = ColorRange.JPEG if full_range else ColorRange.MPEG
    with av.open(file, "w", container, container_options=muxing) as output:
        stream = output.add_stream(codec, fps, options=_QUICK.get(codec, {}))
        coder = stream.codec_context
        coder.width, coder.height, coder.pix_fmt, coder.gop_size = *size, pixels, fps
        if tagged:
            stream.codec_context.colorspace = _MATRIX_TAGS[matrix]
            stream.codec_context.color_range = levels
        if aspect:
            stream.codec_context.sample_aspect_ratio = Fraction(aspect)
        if rotation:
            stream.set_display_rotation(rotation)
        if samples is not None:
            track = _add_sound(output, "aac" if container == "mp4" else "libopus", RATE, "stereo")
            _write_sound(output, track, samples, sound_delay)
        for index, picture in enumerate(pictures):
            image = Image.new("RGBA", size, picture) if isinstance(picture, tuple) else picture
            frame = av.VideoFrame.from_ndarray(np.asarray(image.convert("RGBA")), "rgba")
            frame = frame.reformat(
                format=pixels, dst_colorspace=Colorspace[matrix], dst_color_range=levels
            )
            frame.pts = index
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return file.getvalue()


def _add_sound(output, codec, rate, layout):
    # FFmpeg's own Vorbis encoder counts as experimental.
    return output.add_stream(codec, rate, layout=layout, options={"strict": "experimental"})


def _write_sound(output, stream, samples, delay=0):
    codec = stream.codec_context
    rows = np.broadcast_to(samples, (codec.layout.nb_channels, np.shape(samples)[-1]))
    packed = np.ascontiguousarray(rows.T, np.float32).reshape(1, -1)
    frame = av.AudioFrame.from_ndarray(packed, "flt", codec.layout.name)
    frame.sample_rate, frame.time_base = codec.rate, Fraction(1, codec.rate)
    frame.pts = round(delay * codec.rate / 1000)
    output.mux(stream.encode(frame))
    output.mux(stream.encode())
