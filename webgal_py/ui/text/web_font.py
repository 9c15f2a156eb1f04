"""WOFF and WOFF2 fonts. HarfBuzz cannot read them, so Pillow draws them, letter by letter."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from webgal_py.ui.text.clusters import visible_part
from webgal_py.ui.text.open_type import script_of
from webgal_py.ui.text.typeface import LARGEST_GLYPH, Canvas, Placed, Run, ShapedGlyph, Typeface

_FAULTS = (OSError, ValueError, Image.DecompressionBombError)
_UNSHAPED = (None, "Latn", "Grek", "Cyrl", "Armn", "Geor", "Hani", "Hira", "Kana", "Hang", "Bopo")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_PROBE_SIZE, _UNITS = 16, 1000


class WebFont(Typeface):
    """A glyph's number is its character's."""

    def __init__(self, file: str) -> None:
        at_size = partial(_open, Path(file).read_bytes())
        self._sized = lru_cache(maxsize=8)(at_size)  # Each holds all of the font, unpacked.
        self._probe, self._ruler = at_size(_PROBE_SIZE), at_size(_UNITS)

    def has(self, cluster: str) -> bool:
        """Pillow cannot be asked, but a character that a font lacks looks like any other."""
        letter = _letter(cluster)
        if len(letter) != 1 or script_of(letter) not in _UNSHAPED:
            return False
        with suppress(*_FAULTS):
            width, box = self._probe.getlength(letter), self._probe.getbbox(letter)
            if width < 0 or max(width, *map(abs, box)) > LARGEST_GLYPH * _PROBE_SIZE:
                return False
            look = self._look(letter)
            if letter == " ":
                return 0 < width <= _PROBE_SIZE and not any(look[1])  # An emoji font's is wider.
            return any(look[1]) and look != self._look("\uffff")
        return False

    def shape(self, run: Run) -> Iterator[ShapedGlyph]:
        for index, cluster in list(enumerate(run.clusters))[:: -1 if run.is_leftward else 1]:
            for letter in _letter(cluster.translate(_MIRRORED) if run.is_leftward else cluster):
                with suppress(*_FAULTS):
                    yield ShapedGlyph(index, ord(letter), self._ruler.getlength(letter) / _UNITS)

    def mask(self, glyphs: Sequence[Placed], canvas: Canvas) -> Image.Image:
        mask, stroke = Image.new("L", canvas.size), (canvas.stroke + canvas.outline) * canvas.em
        draw = ImageDraw.Draw(mask)
        for number, x, y in glyphs:
            with suppress(*_FAULTS):  # It may be damaged at one size.
                font = self._sized(canvas.em)
                draw.text((x, y), chr(number), 255, font, anchor="ls", stroke_width=stroke)
        if not canvas.slant:
            return mask
        shear = (1, canvas.slant, -canvas.slant * (glyphs[0][2] - canvas.em / 3), 0, 1, 0)
        return mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)

    def _look(self, letter: str) -> tuple[float, bytes]:
        return self._probe.getlength(letter), bytes(self._probe.getmask(letter))


def _open(data: bytes, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


def _letter(cluster: str) -> str:
    return unicodedata.normalize("NFC", visible_part(cluster))
