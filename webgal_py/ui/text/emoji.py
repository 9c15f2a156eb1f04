"""The built-in emoji as a font, for a computer that has no emoji font."""

import io
import re
from collections.abc import Iterator

from PIL import Image

from webgal_py.ui.colors import Rgba
from webgal_py.ui.text.clusters import visible_part
from webgal_py.ui.text.emoji_art import DRAWINGS
from webgal_py.ui.text.typeface import Canvas, Placed, Run, ShapedGlyph, Typeface

_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
_SIZE, _TOP, _ADVANCE = 1.12, 0.92, 1.24  # em
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" viewBox="0 0 64 64" '
    'stroke-linecap="round" stroke-linejoin="round">{1}</svg>'
)


class _BuiltInEmoji(Typeface):
    """A glyph's number is its character's."""

    has_color = True

    def has(self, cluster: str) -> bool:
        return _plain(cluster) in DRAWINGS

    def shape(self, run: Run) -> Iterator[ShapedGlyph]:
        for index, cluster in enumerate(run.clusters):
            yield ShapedGlyph(
                index, ord(visible_part(cluster)[0]), _ADVANCE, (_ADVANCE - _SIZE) / 2
            )

    def is_colored(self, number: int) -> bool:
        return True

    def picture(self, glyph: Placed, canvas: Canvas, color: Rgba) -> Image.Image:
        from resvg_py import svg_to_bytes  # `check` asks what there is, and draws none.

        (number, x, y), picture = glyph, Image.new("RGBA", canvas.size)
        png = svg_to_bytes(
            _SVG.format(max(1, round(_SIZE * canvas.em)), DRAWINGS.get(chr(number), "")),
            skip_system_fonts=True,
        )
        picture.paste(Image.open(io.BytesIO(png)), (round(x), round(y - _TOP * canvas.em)))
        return picture


def _plain(cluster: str) -> str:
    return _SKIN_TONE.sub("", visible_part(cluster))


BUILT_IN_EMOJI = _BuiltInEmoji()
