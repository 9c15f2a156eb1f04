"""Image files to RGBA pixels, by their content and as a browser shows them."""

import io
import math
import warnings
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from importlib import import_module
from threading import Lock

from PIL import ExifTags, Image, UnidentifiedImageError

from webgal_py.diagnostics import GameError, diagnostic_for, fault
from webgal_py.media.faults import PROGRAM_ERRORS
from webgal_py.media.png import decode_png, plain_png
from webgal_py.media.svg import is_svg, svg_as_png
from webgal_py.media.trimmed import Trimmed, untrimmed
from webgal_py.media.webp import decode_webp, plain_size
from webgal_py.project import limits

# Pillow's names. `decode_image` takes SVG besides either.
PART_FORMATS = ("PNG", "WEBP", "JPEG", "BMP", "AVIF")
PICTURE_FORMATS = ("PNG", "WEBP", "JPEG", "GIF", "BMP", "AVIF")
_PLUGINS = {name: name.title() for name in PICTURE_FORMATS} | {"WEBP": "WebP"}
# Up to here Pillow decodes WebP faster than FFmpeg, and holds other threads up for only 1 ms.
_SMALL_WEBP_PIXELS = 512 * 512
_ONE_HUGE_IMAGE = Lock()  # One on each core would not fit in memory.
_EXIF_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow would print its own warning at large images, which have a limit and a diagnostic here.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def decode_image(data: bytes, path: str, formats: Sequence[str]) -> Image.Image:
    return decode_trimmed(data, path, formats).whole()


def decode_trimmed(data: bytes, path: str, formats: Sequence[str]) -> Trimmed:
    if is_svg(data):
        try:
            data, formats = svg_as_png(data, path), ["PNG"]
        except (OSError, RuntimeError) as error:
            raise GameError(diagnostic_for(error, "cannot be drawn", path)) from error
    with suppress(Exception):  # Pillow has the last word.
        if png := plain_png(data):
            profile = open_image(data, formats).info.get("icc_profile") if png.has_profile else None
            return _converted(decode_png(png), profile)
        if _SMALL_WEBP_PIXELS < math.prod(plain_size(data)) <= limits.CANVAS_PIXELS:
            return decode_webp(data)  # Even opening it with Pillow would hold others up.
    try:
        image = open_image(data, formats)
        if image.width * image.height > limits.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        with (
            _ONE_HUGE_IMAGE if image.width * image.height > limits.CANVAS_PIXELS else nullcontext()
        ):
            return _converted(_upright(image, data), image.info.get("icc_profile"))
    except (Image.DecompressionBombError, MemoryError):
        message = f"has more than {limits.IMAGE_PIXELS:,} pixels, or more than fit in memory"
        raise fault("too-large", message, "scale it down", file=path) from None
    except PROGRAM_ERRORS as error:
        raise GameError(diagnostic_for(error, "cannot be drawn", path)) from error
    except Exception as error:  # Decoders raise all kinds of things at damaged files.
        raise _undecodable(path) from error


def open_image(data: bytes, formats: Sequence[str]) -> Image.Image:
    """Left to itself, Pillow imports all of its plugins at the first WebP or JPEG."""
    for name in formats:
        import_module(f"PIL.{_PLUGINS[name]}ImagePlugin")
        with suppress(UnidentifiedImageError):
            return Image.open(io.BytesIO(data), formats=[name])
    raise UnidentifiedImageError


def _undecodable(path: str) -> GameError:
    message = "is damaged, or is not a kind of image that can be used here"
    return fault("bad-image", message, "save it again as PNG, WebP or JPEG", file=path)


def _upright(image: Image.Image, data: bytes) -> Trimmed:
    # Pillow's own call for this also rewrites the other tags, and fails if any is damaged.
    turn = _EXIF_TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if turn is not None:
        return untrimmed(image.transpose(turn))
    large = image.width * image.height > _SMALL_WEBP_PIXELS
    if image.format == "WEBP" and large:
        with suppress(Exception):  # Such as an animation of one frame.
            return decode_webp(data)
    image.load()
    return untrimmed(image)


def _converted(decoded: Trimmed, profile: bytes | None) -> Trimmed:
    return decoded._replace(image=_as_rgba(decoded.image, profile))


def _as_rgba(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode.startswith("I"):
        image = _from_16_bit_grey(image)
    if image.mode != "RGBA" and not (profile and image.mode == "CMYK"):
        image = image.convert("RGBA")
    if profile:
        image = _in_srgb(image, profile)
    return image if image.mode == "RGBA" else image.convert("RGBA")


def _from_16_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow would clip its levels instead of scaling them."""
    levels, clear = image.convert("I"), image.info.get("transparency")
    grey = levels.point(lambda level: level / 257 + 0.5).convert("L")
    if isinstance(clear, int):
        grey.putalpha(levels.point([255 * (level != clear) for level in range(65536)], "L"))
    grey.info.clear()
    return grey


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """A profile that is damaged, or is not for this kind of image, is ignored."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if (source.profile.profile_description or "").startswith("sRGB"):
            return image
        mode = "RGB" if image.mode == "CMYK" else "RGBA"
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    except (OSError, ImageCms.PyCMSError):
        return image
