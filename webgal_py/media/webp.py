"""Decodes large WebP files while other threads run, which Pillow's own call does not allow."""

from PIL import Image

from webgal_py.media.trimmed import Trimmed, untrimmed
from webgal_py.project import limits

_PROFILE_EXIF_OR_ANIMATION = 0x20 | 0x08 | 0x02


def plain_size(data: bytes) -> tuple[int, int]:
    """No pixels, unless this is a still WebP with no colour profile and no EXIF."""
    if len(data) < 30 or data[:4] != b"RIFF" or data[8:12] != b"WEBP":
        return 0, 0

    def number(start: int, end: int) -> int:
        return int.from_bytes(data[start:end], "little")

    if data[12:16] == b"VP8 ":
        return number(26, 28) & 0x3FFF, number(28, 30) & 0x3FFF
    if data[12:16] == b"VP8L":
        return (number(21, 25) & 0x3FFF) + 1, (number(21, 25) >> 14 & 0x3FFF) + 1
    has_more = data[20] & _PROFILE_EXIF_OR_ANIMATION
    return (0, 0) if has_more else (number(24, 27) + 1, number(27, 30) + 1)


def decode_webp(data: bytes) -> Trimmed:
    """By FFmpeg, within 2 levels of libwebp. It raises at a damaged or animated file."""
    import av
    from av.video.reformatter import Interpolation

    decoder = av.CodecContext.create("webp", "r")
    decoder.options = {"max_pixels": str(limits.IMAGE_PIXELS)}
    frame = decoder.decode(av.Packet(data))[0]
    assert isinstance(frame, av.VideoFrame)
    exact = Interpolation.BILINEAR | Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND
    plane = frame.reformat(format="rgba", interpolation=exact).planes[0]
    size = (frame.width, frame.height)
    return untrimmed(Image.frombuffer("RGBA", size, plane, "raw", "RGBA", plane.line_size, 1))  # type: ignore[arg-type]
