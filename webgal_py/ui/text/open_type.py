"""TrueType and OpenType fonts, shaped and drawn by HarfBuzz."""

import io
import math
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

import uharfbuzz as hb
from PIL import Image

from webgal_py.ui.colors import Rgba
from webgal_py.ui.text.clusters import visible_part
from webgal_py.ui.text.typeface import LARGEST_GLYPH, Canvas, Placed, Run, ShapedGlyph, Typeface

_UNITS = 4096  # to the em
_LARGEST_BITMAP = 1024
_BOLD_SHARE = 0.35  # With less, the ring leaves gaps around a dot.
_NO_LIGATURES = {"liga": False, "clig": False}


@lru_cache(maxsize=8192)
def script_of(cluster: str) -> str | None:
    """Its ISO 15924 code; None for what all scripts share, such as digits."""
    buffer = hb.Buffer()
    buffer.add_str(cluster)
    buffer.guess_segment_properties()
    return buffer.script or None


class OpenTypeFont(Typeface):
    def __init__(self, file: str, number: int = 0) -> None:
        try:
            self._face = face = hb.Face(hb.Blob.from_file_path(file), number)
        except hb.HarfBuzzError as error:
            raise OSError(str(error)) from None
        if not (face.glyph_count and face.reference_table("cmap").data):
            raise OSError(f"{file} is not a font")
        self._font = self._new_font(0.0)
        self.glyph_for = self._font.get_nominal_glyph
        self.has_color = face.has_color_paint or face.has_color_layers or face.has_color_png

    def has(self, cluster: str) -> bool:
        return self._numbers(cluster) is not None

    def draws_well(self, cluster: str) -> bool:
        if not (numbers := self._numbers(cluster)):
            return False
        number, most = numbers[0], LARGEST_GLYPH * _UNITS
        box = self._font.get_glyph_extents(number) or (0, 0, 0, 0)
        advance = self._font.get_glyph_h_advance(number)
        if not 0 <= advance <= most or max(map(abs, box)) > most:
            return False
        has_ink = bool(box[2] and box[3]) or self.is_colored(number)
        return advance > 0 and not has_ink if cluster.isspace() else has_ink

    def shape(self, run: Run) -> Iterator[ShapedGlyph]:
        owners = [index for index, cluster in enumerate(run.clusters) for _ in cluster]
        text, first = "".join((run.before, *run.clusters, run.after)), len(run.before)
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)), first, len(owners))
        buffer.direction = "rtl" if run.is_leftward else "ltr"
        buffer.script, buffer.language = run.script or "Latn", run.language.replace("_", "-")
        hb.shape(self._font, buffer, None if run.has_ligatures else _NO_LIGATURES)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            advance = min(max(at.x_advance / _UNITS, -LARGEST_GLYPH), LARGEST_GLYPH)
            cluster = owners[info.cluster - first]
            yield ShapedGlyph(
                cluster, info.codepoint, advance, at.x_offset / _UNITS, at.y_offset / _UNITS
            )

    def reach(self, number: int) -> tuple[float, float]:
        _, top, _, height = self._font.get_glyph_extents(number) or (0, 0, 0, 0)
        return (top + height) / _UNITS, top / _UNITS

    def mask(self, glyphs: Sequence[Placed], canvas: Canvas) -> Image.Image:
        # Making a letter bolder gives it spikes, so most of an outline is copies in a ring.
        stroke = canvas.stroke + _BOLD_SHARE * canvas.outline
        ring = _ring((1 - _BOLD_SHARE) * canvas.outline * canvas.em)
        font, raster = self._new_font(stroke), hb.RasterDraw()
        raster.extents = hb.RasterExtents(0, 0, *canvas.size, 0)
        for (number, x, y), (across, down) in product(glyphs, ring):
            # HarfBuzz makes a letter bolder upwards only.
            raster.transform = _transform(x + across, y + down + stroke * canvas.em, canvas)
            raster.draw_glyph(font, number)
        return _image(raster.render(), "L", "L", canvas)

    def is_colored(self, number: int) -> bool:
        return self.has_color and bool(
            self._face.glyph_has_color_paint(number)
            or self._face.get_glyph_color_layers(number)
            or self._font.get_glyph_color_png(number).data
        )

    def picture(self, glyph: Placed, canvas: Canvas, color: Rgba) -> Image.Image:
        number, x, y = glyph
        if png := self._font.get_glyph_color_png(number).data:
            return self._bitmap(png, glyph, canvas)
        raster = hb.RasterPaint()
        raster.transform = _transform(x, y, canvas._replace(slant=0.0))
        raster.extents = hb.RasterExtents(0, 0, *canvas.size, 0)
        raster.foreground = hb.Color(red=color[0], green=color[1], blue=color[2], alpha=255)
        raster.paint_glyph(self._font, number)
        return _image(raster.render(), "RGBa", "BGRa", canvas).convert("RGBA")

    def _bitmap(self, png: bytes, glyph: Placed, canvas: Canvas) -> Image.Image:
        (number, x, y), picture = glyph, Image.new("RGBA", canvas.size)
        box = self._font.get_glyph_extents(number) or (0, 0, 0, 0)
        left, top, width, height = (length * canvas.em / _UNITS for length in box)
        size = min(round(width), canvas.size[0]), min(round(-height), canvas.size[1])
        with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            image = Image.open(io.BytesIO(png), formats=["PNG"])
            if max(image.size) <= _LARGEST_BITMAP:
                shrunk = image.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
                picture.paste(shrunk, (round(x + left), round(y - top)))
        return picture

    def _numbers(self, cluster: str) -> list[int] | None:
        """HarfBuzz takes a letter and its accent either as one glyph or as two."""
        written = visible_part(cluster)
        for spelling in (written, unicodedata.normalize("NFC", written)):
            numbers = [self.glyph_for(ord(character)) for character in spelling]
            if all(numbers):
                return numbers
        return None

    def _new_font(self, stroke: float) -> hb.Font:
        font = hb.Font(self._face)
        font.scale = (_UNITS, _UNITS)
        if stroke:
            font.synthetic_bold = (2 * stroke, 2 * stroke, True)
        if self._face.has_var_data:
            font.set_variations({"wght": 400})  # Many variable fonts start at their thinnest.
        return font


def _ring(radius: float) -> list[tuple[float, float]]:
    """With its middle."""
    count = 4 * min(math.ceil(radius), 6)
    angles = (math.tau * n / count for n in range(count))
    return [(0.0, 0.0), *((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)]


def _transform(x: float, y: float, canvas: Canvas) -> tuple[float, ...]:
    scale, lean = canvas.em / _UNITS, canvas.slant * canvas.em / 3
    return scale, 0.0, canvas.slant * scale, scale, x - lean, canvas.size[1] - y


def _image(raster: hb.RasterImage | None, mode: str, layout: str, canvas: Canvas) -> Image.Image:
    if raster is None or not raster.buffer:
        return Image.new(mode, canvas.size)
    extents = raster.extents
    size = extents.width, extents.height
    return Image.frombytes(mode, size, raster.buffer, "raw", layout, extents.stride, -1)
