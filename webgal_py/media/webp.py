"""Decodes large WebP files. Pillow takes longer, and holds other threads up while it copies."""

from typing import TYPE_CHECKING

from PIL import Image

from webgal_py.media.trimmed import Trimmed
from webgal_py.project import limits

if TYPE_CHECKING:
    from av import VideoFrame
    from av.video.plane import VideoPlane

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
    size = (frame.width, frame.height)
    left, top, right, bottom = _visible_box(frame)
    # With an odd edge, FFmpeg would stretch the colours by up to half a pixel.
    even = (right - left + right % 2, bottom - top + bottom % 2)
    if frame.format.name.startswith("yuv") and even != size:
        frame = _cut(frame, (left, top), even)
    exact = Interpolation.BILINEAR | Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND
    rgba = frame.reformat(format="rgba", interpolation=exact, threads=1)
    image = _image_of(rgba.planes[0], "RGBA", (right - left, bottom - top))
    return Trimmed(image, (left, top), size)


def _visible_box(frame: "VideoFrame") -> tuple[int, int, int, int]:
    """Turning pixels to RGB takes nearly as long as decoding them, so margins are left out."""
    if frame.format.name != "yuva420p":
        return 0, 0, frame.width, frame.height
    left, top, right, bottom = _image_of(frame.planes[3], "L").getbbox() or (0, 0, 1, 1)
    # Colour is stored for squares of four pixels, and is smoothed with that of the next.
    left, top = (max(0, edge // 2 * 2 - 4) for edge in (left, top))
    return left, top, min(frame.width, right // 2 * 2 + 6), min(frame.height, bottom // 2 * 2 + 6)


def _cut(frame: "VideoFrame", corner: tuple[int, int], size: tuple[int, int]) -> "VideoFrame":
    cut = type(frame)(*size, frame.format.name)
    cut.colorspace, cut.color_range = frame.colorspace, frame.color_range
    for old, new, step in zip(frame.planes, cut.planes, (1, 2, 2, 1), strict=False):
        x, y = corner[0] // step, corner[1] // step
        new.update(_image_of(old, "L").crop((x, y, x + new.line_size, y + new.height)).tobytes())
    return cut


def _image_of(plane: "VideoPlane", mode: str, size: tuple[int, int] | None = None) -> Image.Image:
    size = size or (plane.width, plane.height)
    return Image.frombuffer(mode, size, plane, "raw", mode, plane.line_size, 1)  # type: ignore[arg-type]
