"""The labelled shape that holds the place of a Live2D or Spine model."""

from itertools import pairwise

import noto_cjk_sans_otc
from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]

_FIGURE, _BACKGROUND = (720, 1440), (1920, 1080)
_TOP, _BOTTOM = (104, 118, 158), (44, 50, 78)
_BACKDROP_TOP, _BACKDROP_BOTTOM = (52, 60, 92), (22, 25, 42)
_KIND_INK, _NAME_INK = (244, 246, 255), (206, 214, 238)
# The right half of a bust, from the crown down, as the control points of a smooth curve.
_HALF: tuple[Point, ...] = (
    (52, 150), (128, 216), (134, 322), (104, 420), (56, 462), (54, 530), (130, 566),
    (236, 596), (272, 720), (286, 1000), (300, 1440), (300, 1600),
)  # fmt: skip
_OVERSAMPLING = 2


def draw_silhouette(kind: str, file: str, *, fills_stage: bool) -> Image.Image:
    path = " ".join(file.partition("?")[0].replace("\\", "/").split())[-200:]
    return _backdrop(kind, path) if fills_stage else _figure(kind, path)


def _backdrop(kind: str, path: str) -> Image.Image:
    """Its label is at the very top, where figures do not hide it."""
    image, font = _gradient(_BACKGROUND, _BACKDROP_TOP, _BACKDROP_BOTTOM), _font(32)
    label = f"{kind}  ·  {_shortened(path, font, 1400)}"
    ImageDraw.Draw(image).text((image.width / 2, 68), label, _NAME_INK, font, anchor="ms")
    return image


def _figure(kind: str, path: str) -> Image.Image:
    image, font = _gradient(_FIGURE, _TOP, _BOTTOM), _font(36)
    image.putalpha(_bust())
    draw, x, y = ImageDraw.Draw(image), image.width / 2, image.height / 2
    draw.text((x, y), kind, _KIND_INK, _font(68), anchor="ms")
    draw.line((x - 60, y + 32, x + 60, y + 32), _NAME_INK, 2)
    for row, text in enumerate(_rows(path, font, 480)):
        draw.text((x, y + 92 + 48 * row), text, _NAME_INK, font, anchor="ms")
    return image


def _gradient(size: tuple[int, int], top: tuple[int, ...], bottom: tuple[int, ...]) -> Image.Image:
    ends = Image.new("RGBA", (1, 2), bottom)
    ends.putpixel((0, 0), top)
    return ends.resize(size, Image.Resampling.BILINEAR, (0, 0.5, 1, 1.5))


def _bust() -> Image.Image:
    points = [*((-x, y) for x, y in _HALF[::-1]), *_HALF]
    for _ in range(4):  # Cutting every corner again and again leaves a curve.
        points = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(points)
            for share in (0.25, 0.75)
        ]
    mask = Image.new("L", (_FIGURE[0] * _OVERSAMPLING, _FIGURE[1] * _OVERSAMPLING))
    outline = [((x + _FIGURE[0] / 2) * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
    ImageDraw.Draw(mask).polygon(outline, 255)
    return mask.reduce(_OVERSAMPLING)


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(noto_cjk_sans_otc.FONT_PATH), size)


def _rows(path: str, font: ImageFont.FreeTypeFont, room: float) -> list[str]:
    """The path on one row if it fits, else its folder over its name."""
    folder, slash, name = path.rpartition("/")
    rows = [folder + slash, name] if folder and font.getlength(path) > room else [path]
    return [_shortened(row, font, room) for row in rows]


def _shortened(text: str, font: ImageFont.FreeTypeFont, room: float) -> str:
    while font.getlength(text) > room:
        text = "…" + text[2:]
    return text
