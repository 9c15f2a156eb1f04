"""An open PSD file: its layers' names, pixels and masks, at the size of the character's canvas."""

import logging
import math
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter
from psd_tools import PSDImage
from psd_tools.api.layers import Layer
from psd_tools.api.pil_io import post_process
from psd_tools.composite.paint import create_fill
from psd_tools.composite.utils import has_fill
from psd_tools.composite.vector import draw_vector_mask
from psd_tools.compression import PSDDecompressionWarning
from psd_tools.constants import ChannelID, CompatibilityMode, Resource, Tag
from psd_tools.psd.layer_and_mask import MaskParameters

from webgal_py.compositor.box import Box
from webgal_py.diagnostics import GameError, diagnostic_for, fault, quoted
from webgal_py.media.faults import PROGRAM_ERRORS
from webgal_py.project import limits
from webgal_py.project.text import decode
from webgal_py.tools.art.source_images import fits_a_canvas
from webgal_py.tools.psd.raster import Raster, trimmed

_FILL_MODES = ("L", "RGB", "CMYK")
_SHRINK = "save a copy with a smaller image size, or with fewer layers"


class PsdDocument:
    def __init__(self, psd: PSDImage, file: str) -> None:
        self.psd, self.file = psd, file
        psd.compatibility_mode = CompatibilityMode.CLIP_STUDIO_PAINT  # A folder may be clipped.
        self.layers = list(psd.descendants())
        self._check_size("the picture", psd.width, psd.height)
        if len(self.layers) > limits.PSD_LAYERS:
            raise self._too_large(f"has more than {limits.PSD_LAYERS:,} layers")
        self._whole = Box(0, 0, psd.width, psd.height)
        self.shrinking = 1  # how many times smaller the canvas is than the picture
        while not fits_a_canvas(self.canvas.size):
            self.shrinking += 1
        self._old_names = self._decode_old_names()
        self._pixels_read = 0

    @property
    def canvas(self) -> Box:
        return self._whole.reduced(self.shrinking)

    def name_of(self, layer: Layer) -> str:
        return self._old_names.get(layer.name, layer.name)

    def is_outside(self, layer: Layer) -> bool:
        return Box(*layer.bbox).overlap(self._whole) is None

    def flattened(self) -> Image.Image | None:
        """The picture that the painting program stored beside the layers."""
        image = self.psd.topil()
        return image and self._shrunk(_as_rgba(image), self._whole, self.canvas)

    def pixels(self, layer: Layer) -> Raster | None:
        """Before masks and opacity, and without what lies beyond the canvas."""
        if not layer.has_pixels():
            return self._fill(layer) if has_fill(layer) else None
        place = Box(*layer.bbox)
        if not (inside := place.overlap(self._whole)):
            return None
        self._check_size(f"the layer {quoted(self.name_of(layer))}", *place.size)
        if (stored := layer.topil()) is None:
            return None
        image = _as_rgba(stored)
        if not stored.has_transparency_data:  # Pillow's CMYK and Lab have no room for it.
            image.putalpha(layer.topil(ChannelID.TRANSPARENCY_MASK) or 255)
        box = inside.reduced(self.shrinking)
        return self._counted(trimmed(self._shrunk(image, place, box), box))

    def coverage(self, layer: Layer, box: Box, opacity: float = 1.0) -> Image.Image | None:
        """How much of each pixel its masks let through. None is all of every one."""
        share = Image.new("L", box.size, round(opacity * 255))
        for mask in (self._painted_mask(layer, box), self._vector_mask(layer, box)):
            share = ImageChops.multiply(share, mask) if mask else share
        return None if share.getextrema() == (255, 255) else share

    def _painted_mask(self, layer: Layer, box: Box) -> Image.Image | None:
        mask = layer.mask
        # Beside a path, Photoshop stores the path's own rendering as if it were a painted mask.
        if mask is None or (mask.flags.user_mask_from_render and mask.real_flags is None):
            return None
        data, large = mask.data, box.enlarged(self.shrinking)
        if mask.real_flags is None:
            flags, outside = data.flags, data.background_color
            corner, channel = (data.left, data.top), ChannelID.USER_LAYER_MASK
            size = (data.width, data.height)
        else:
            flags, outside = mask.real_flags, data.real_background_color or 0
            corner = (data.real_left or 0, data.real_top or 0)
            channel, size = ChannelID.REAL_USER_LAYER_MASK, (data.real_width, data.real_height)
        if flags.mask_disabled:
            return None
        self._check_size(f"the mask of {quoted(self.name_of(layer))}", *size)
        image = Image.new("L", large.size, outside)
        if painted := layer.topil(channel):
            image.paste(painted, (corner[0] - large.left, corner[1] - large.top))
        more = mask.parameters or MaskParameters()
        return self._softened(image, more.user_mask_density, more.user_mask_feather)

    def _vector_mask(self, layer: Layer, box: Box) -> Image.Image | None:
        is_in_the_pixels = layer.has_pixels() and has_fill(layer)
        if layer.vector_mask is None or layer.vector_mask.disabled or is_in_the_pixels:
            return None
        shape = draw_vector_mask(layer, box.enlarged(self.shrinking))[..., 0]
        image = Image.fromarray((shape * 255).round().astype(np.uint8))
        more = (layer.mask.parameters if layer.mask else None) or MaskParameters()
        return self._softened(image, more.vector_mask_density, more.vector_mask_feather)

    def _softened(self, mask: Image.Image, density: int | None, blur: float | None) -> Image.Image:
        if blur and 0 < blur <= 1000:
            mask = mask.filter(ImageFilter.GaussianBlur(blur))
        if density is not None:
            mask = mask.point([255 - round((255 - level) * density / 255) for level in range(256)])
        return mask.reduce(self.shrinking)

    def _fill(self, layer: Layer) -> Raster | None:
        """A layer of one colour, for which Photoshop stores no pixels."""
        mode = self.psd.pil_mode.removesuffix("A")
        if Tag.SOLID_COLOR_SHEET_SETTING not in layer.tagged_blocks or mode not in _FILL_MODES:
            return None
        if (color := create_fill(layer, (0, 0, 1, 1))[0]) is None:
            return None
        dot = Image.frombytes(mode, (1, 1), (color.clip(0, 1) * 255).round().astype(np.uint8))
        dot = post_process(dot, None, self.psd.image_resources.get_data(Resource.ICC_PROFILE))
        image = _as_rgba(dot).resize(self.canvas.size)
        return self._counted(Raster(image, self.canvas))

    def _shrunk(self, image: Image.Image, place: Box, box: Box) -> Image.Image:
        return image.crop(box.enlarged(self.shrinking).within(place)).reduce(self.shrinking)

    def _counted(self, raster: Raster | None) -> Raster | None:
        self._pixels_read += _area(raster.box) if raster else 0
        if self._pixels_read > limits.PSD_PIXELS:
            raise self._too_large(f"its layers hold more than {limits.PSD_PIXELS:,} pixels")
        return raster

    def _decode_old_names(self) -> dict[str, str]:
        """Programs such as SAI write names only in the encoding of the artist's system."""
        old = [
            layer.name
            for layer in self.layers
            if Tag.UNICODE_LAYER_NAME not in layer.tagged_blocks and layer.name.isprintable()
        ]
        text, _ = decode("\n".join(old).encode("macroman", "replace"), self.file)
        names = text.split("\n")
        return dict(zip(old, names, strict=True)) if len(names) == len(old) else {}

    def _check_size(self, what: str, width: int, height: int) -> None:
        if width * height > limits.IMAGE_PIXELS or max(width, height) > limits.PSD_EDGE:
            raise self._too_large(f"{what} is too large, at {width:,} x {height:,} pixels")

    def _too_large(self, message: str) -> GameError:
        return fault("too-large", message, _SHRINK, file=self.file)


def _as_rgba(image: Image.Image) -> Image.Image:
    """Straight from Lab, Pillow gives a clear picture."""
    image = (image.convert("RGB") if image.mode == "LAB" else image).convert("RGBA")
    image.info.pop("icc_profile", None)  # It is sRGB with a date, so each import would differ.
    return image


def _area(box: Box) -> int:
    return math.prod(box.size)


@contextmanager
def reading(path: Path) -> Iterator[PsdDocument]:
    """Pixels are decoded late, so damage may show anywhere inside the block."""
    file = str(path)
    _check_file(path)
    logging.getLogger("psd_tools").setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", PSDDecompressionWarning)  # or the layer turns black
            yield PsdDocument(PSDImage.open(path), file)
    except GameError:
        raise
    except MemoryError:
        raise fault("too-large", "does not fit in memory", _SHRINK, file=file) from None
    except PROGRAM_ERRORS as error:
        raise GameError(diagnostic_for(error, "cannot be imported", file)) from error
    except Exception as error:  # The parser raises all kinds of things at damaged files.
        if os.environ.get("WEBGAL_PY_DEBUG"):
            raise
        message = f"is damaged or incomplete ({str(error)[:100] or type(error).__name__})"
        hint = "open it in your painting program and save it again as PSD"
        raise fault("bad-psd", message, hint, file=file) from None


def _check_file(path: Path) -> None:
    try:
        size, start = path.stat().st_size, b""
        if os.path.isfile(path):
            with path.open("rb") as stream:
                start = stream.read(4)
    except OSError as error:
        message, hint = f"cannot be read: {error.strerror}", "check the file's name and folder"
        raise fault("unreadable-file", message, hint, file=str(path)) from None
    if start != b"8BPS":
        hint = 'in your painting program, use "Save as" or "Export" and pick PSD'
        raise fault("bad-psd", "is not a PSD or PSB file", hint, file=str(path))
    if size > limits.PSD_BYTES:
        message = f"is larger than {limits.PSD_BYTES // limits.MIB} MiB"
        raise fault("too-large", message, _SHRINK, file=str(path))
