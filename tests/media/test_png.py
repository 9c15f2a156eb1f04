"""The quick way to decode a PNG gives what Pillow gives, and leaves it all that is unusual."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from measure.games.png_files import chunk, png_file
from PIL import ExifTags, Image, PngImagePlugin

from webgal_py.diagnostics import GameError
from webgal_py.media import png
from webgal_py.media.images import PART_FORMATS, decode_image


def with_rows(rows, depth, *, after=b""):
    """A file of those bytes as they are filtered, so that any mix of filters can be had."""
    height, length = rows.shape
    data = zlib.compress(rows.tobytes())
    pixels = b"".join(chunk(b"IDAT", data[at : at + 90]) for at in range(0, len(data), 90))
    return png_file(length // depth, height, depth, pixels + after)


def saved(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def test_any_filters_and_margins_give_pillows_pixels(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(png, "_BAND_BYTES", 600)
    for _ in range(300):
        width, height, depth = (
            chance.randint(1, 40),
            chance.randint(1, 40),
            chance.choice([3, 4, 4]),
        )
        rows = np.zeros((height, 1 + width * depth), np.uint8)
        for _ in range(chance.randint(0, 4)):
            y, x = chance.randrange(height), chance.randrange(width * depth)
            spot = rows[y : y + chance.randint(1, 9), 1 + x : 1 + x + chance.randint(1, 30)]
            spot.flat = list(chance.randbytes(spot.size))
        rows[:, 0] = chance.choices(chance.sample(range(5), chance.randint(1, 5)), k=height)
        data = with_rows(rows, depth)
        decoded = png.decode_png(png.plain_png(data)).whole()
        assert decoded.tobytes() == Image.open(io.BytesIO(data)).convert("RGBA").tobytes()


def test_clear_margins_are_not_kept():
    whole = Image.new("RGBA", (1000, 2000))
    whole.paste("red", (400, 900, 500, 1000))
    decoded = png.decode_png(png.plain_png(saved(whole)))
    assert decoded.image.width < 110 and decoded.image.height < 600
    assert decoded.whole().tobytes() == whole.tobytes()


def test_an_orientation_counts_wherever_it_is_written():
    exif, xmp = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation] = 6
    xmp.add_itxt("XML:com.adobe.xmp", '<rdf:Description tiff:Orientation="6"/>')
    wide = Image.new("RGBA", (3, 1))
    late = with_rows(np.zeros((1, 13), np.uint8), 4, after=chunk(b"eXIf", exif.tobytes()[6:]))
    for data in (saved(wide, exif=exif), saved(wide, pnginfo=xmp), late):
        assert decode_image(data, "a.png", PART_FORMATS).size == (1, 3)


def test_a_colour_that_is_named_as_clear_is_clear():
    data = saved(Image.new("RGB", (2, 2), "red"), transparency=(255, 0, 0))
    assert decode_image(data, "a.png", PART_FORMATS).getpixel((0, 0))[3] == 0


def test_a_damaged_file_is_reported():
    rows = np.zeros((9, 13), np.uint8)
    whole = with_rows(rows + 1, 4)
    too_tall = whole[:8] + chunk(b"IHDR", struct.pack(">IIBB3x", 3, 99, 8, 6)) + whole[33:]
    for data in (whole[:45], whole[:30], too_tall[:-20], with_rows(rows + 9, 4)):
        with pytest.raises(GameError, match="damaged"):
            decode_image(data, "a.png", PART_FORMATS)
