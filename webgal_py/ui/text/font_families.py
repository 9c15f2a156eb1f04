"""The font families that a player may pick from, besides a game's own."""

from functools import cache

from PIL import ImageFont

from webgal_py.ui.text.fonts import FontFace

BUNDLED = "Noto Sans CJK"
# Serif and rounded designs that systems ship, each with the file that holds it.
_KNOWN = {
    "Noto Serif CJK SC": "NotoSerifCJK-Regular.ttc",
    "Noto Serif CJK JP": "NotoSerifCJK-Regular.ttc",
    "Source Han Serif SC": "SourceHanSerifSC-Regular.otf",
    "Resource Han Rounded CN": "ResourceHanRoundedCN-Regular.ttf",
    "LXGW WenKai": "LXGWWenKai-Regular.ttf",
    "SimSun": "simsun.ttc",
    "YouYuan": "SIMYOU.TTF",
    "Yu Mincho": "yumin.ttf",
    "Songti SC": "Songti.ttc",
    "Hiragino Maru Gothic ProN": "ヒラギノ丸ゴ ProN W4.ttc",
}
_MOST = 4
_FACES_IN_A_FILE = 16


@cache
def installed() -> dict[str, FontFace]:
    """It searches the system's font folders, so ask only when a player does."""
    found = [(family, face) for family, file in _KNOWN.items() if (face := _find(family, file))]
    return dict(found[:_MOST])


def _find(family: str, file: str) -> FontFace | None:
    """Of a collection, the family's regular face."""
    faces: list[tuple[bool, bool, FontFace]] = []
    for number in range(_FACES_IN_A_FILE):
        try:
            font = ImageFont.truetype(file, 16, number)
        except OSError:
            break
        (name, style), file = font.getname(), str(font.path)
        faces.append((name != family, style != "Regular", FontFace(file, number)))
    return min(faces)[2] if faces else None
