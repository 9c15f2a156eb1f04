"""A model's textures, decoded and halved again and again, ready to be uploaded."""

from typing import NamedTuple

from PIL import Image

from webgal_py.compositor.picture import Size
from webgal_py.diagnostics import fault
from webgal_py.media.images import PART_FORMATS, decode_image
from webgal_py.project import limits
from webgal_py.project.files import GameFiles

_STRIP_PIXELS = 256 * 1024
_LEVELS, _ALPHA_LEVEL = 5, 2


class TextureFile(NamedTuple):
    path: str
    is_premultiplied: bool = False


class Strip(NamedTuple):
    level: int
    top: int
    size: Size
    pixels: bytes  # premultiplied RGBA


class TexturePixels(NamedTuple):
    size: Size  # of the file
    levels: list[Size]
    strips: list[Strip]
    alpha: Image.Image  # small, to tell which meshes are clear


class TextureSet:
    """Those of one figure, whose parts often share some."""

    def __init__(self, files: GameFiles, max_edge: int) -> None:
        self.decoded: dict[TextureFile, TexturePixels] = {}
        self._files, self._max_edge = files, max_edge

    def load(self, file: TextureFile) -> Size:
        if file not in self.decoded:
            data = self._files.read(file.path, limits.IMAGE_BYTES)
            image = decode_image(data, file.path, PART_FORMATS)
            sizes = [image.size, *(other.size for other in self.decoded.values())]
            if sum(width * height for width, height in sizes) > limits.IMAGE_PIXELS:
                message = f"takes its model's textures over {limits.IMAGE_PIXELS:,} pixels"
                raise fault("too-large", message, "export smaller textures", file=file.path)
            self.decoded[file] = self._pixels(image, file.is_premultiplied)
        return self.decoded[file].size

    def _pixels(self, image: Image.Image, is_premultiplied: bool) -> TexturePixels:
        size, levels, strips = image.size, list[Size](), list[Strip]()
        # Pillow must not weigh the colours by alpha again; CMYK is four plain channels to it.
        image = Image.merge("CMYK", image.split()) if is_premultiplied else image.convert("RGBa")
        while max(image.size) > self._max_edge:
            image = _halved(image)
        for level in range(min(_LEVELS, max(image.size).bit_length())):
            image = _halved(image) if level else image
            levels.append(image.size)
            if level <= _ALPHA_LEVEL:
                small = image
            rows = max(1, _STRIP_PIXELS // image.width)
            for top in range(0, image.height, rows):
                strip = image.crop((0, top, image.width, min(top + rows, image.height)))
                strips.append(Strip(level, top, strip.size, strip.tobytes()))
        return TexturePixels(size, levels, strips, small.getchannel(3))


def _halved(image: Image.Image) -> Image.Image:
    """OpenGL rounds an odd size down."""
    if image.width % 2 == image.height % 2 == 0:
        return image.reduce(2)
    size = max(1, image.width // 2), max(1, image.height // 2)
    return image.resize(size, Image.Resampling.BILINEAR)
