"""The emoji that stories use most, as SVG in a square of 64."""

_GOLD, _INK, _RED, _BLUE, _PINK = "#FFCB3D", "#5A3A12", "#EE3D4E", "#55B4F5", "#FF8FB3"


def _fill(path: str, color: str = _INK) -> str:
    return f'<path d="{path}" fill="{color}"/>'


def _line(path: str, color: str = _INK, width: float = 3.5) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def _rounded(path: str, color: str) -> str:
    return _fill(path, color) + _line(path, color, 4)


def _dot(x: float, y: float, across: float, down: float, color: str = _INK) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{color}"/>'


def _at(x: float, y: float, scale: float, drawing: str, angle: float = 0) -> str:
    """With its middle there."""
    moves = f"translate({x} {y}) rotate({angle}) scale({scale}) translate(-32 -32)"
    return f'<g transform="{moves}">{drawing}</g>'


def _pair(left: str) -> str:
    return f'{left}<g transform="matrix(-1 0 0 1 64 0)">{left}</g>'


def _face(*features: str, color: str = _GOLD) -> str:
    return _dot(32, 32, 30, 30, color) + "".join(features)


def _heart(color: str) -> str:
    return _fill("M32 59C8 42 2 31 2 21C2 3 25 0 32 16C39 0 62 3 62 21C62 31 56 42 32 59Z", color)


_STAR = _rounded("M32 5L40 23L60 25L45 39L49 58L32 48L15 58L19 39L4 25L24 23Z", _GOLD)
_SPARKLE = _fill("M32 0Q36 28 58 32Q36 36 32 64Q28 36 6 32Q28 28 32 0Z", _GOLD)
_DROP = _fill("M32 2C40 18 52 28 52 42A20 20 0 0 1 12 42C12 28 24 18 32 2Z", _BLUE)
_Z = _line("M14 14H50L14 50H50", _BLUE, 11)
_PETAL = _fill("M32 32C16 22 19 6 28 1L32 7L36 1C45 6 48 22 32 32Z", _PINK)
_ICE = _line("M32 3V32M24 7L32 15L40 7", _BLUE, 4)
_VEIN = _line("M7 23Q23 23 23 7", _RED, 8)
_BANG = _rounded("M27 5H37L35 40H29Z", _RED) + _dot(32, 55, 6, 6, _RED)
_NOTE = _line("M33 50V7Q37 18 50 22", "#8E7BEF", 6) + _dot(24, 51, 12, 9, "#8E7BEF")
_EYES = _pair(_dot(22, 26, 3.5, 5))
_GLAD_EYES, _SHUT_EYES = _pair(_line("M15 27Q21 18 27 27")), _pair(_line("M15 28Q21 34 27 28"))
_WIDE_EYES = _pair(_dot(21, 27, 8, 8, "white") + _dot(21, 27, 3, 3))
_SAD_BROWS, _CROSS_BROWS = _pair(_line("M13 19L24 14", width=3)), _pair(_line("M14 19L27 26"))
_CHEEKS = _pair(_dot(13, 38, 7, 5, "#FF8D6B"))
_SMILE, _FROWN = _line("M20 42Q32 54 44 42"), _line("M23 49Q32 40 41 49")
_GRIN = _fill("M14 36H50A18 18 0 0 1 14 36Z") + _fill("M18 38H46L44 43H20Z", "white")
_ANGER = _CROSS_BROWS + _pair(_dot(23, 32, 3, 4)) + _FROWN
_THUMB = _rounded("M20 30L30 17L32 6Q42 6 38 26H55Q60 28 58 35L53 54Q52 58 46 58H20Z", _GOLD)
_THUMB += _rounded("M6 30H13V58H6Z", _BLUE) + _line("M47 36H57M46 46H54", "#D9971A", 2)

DRAWINGS = {
    "⭐": _STAR,
    "🌟": _at(32, 33, 0.8, _STAR) + _pair(_line("M14 6L19 13M3 44L10 42", _GOLD)),
    "✨": _at(38, 34, 0.85, _SPARKLE) + _at(13, 14, 0.4, _SPARKLE) + _at(14, 52, 0.3, _SPARKLE),
    "❤": _heart(_RED),
    "💙": _heart(_BLUE),
    "💚": _heart("#5CC466"),
    "💛": _heart(_GOLD),
    "💜": _heart("#A672E8"),
    "💕": _at(23, 40, 0.7, _heart("#F8669A")) + _at(49, 15, 0.45, _heart(_PINK)),
    "💖": _heart("#F8669A") + _at(50, 15, 0.42, _SPARKLE) + _at(15, 42, 0.36, _SPARKLE),
    "💔": _heart(_RED) + _line("M32 16L26 27L37 35L29 45L32 56", "#5E1019", 4),
    "💢": "".join(_at(32, 32, 1, _VEIN, angle) for angle in range(10, 360, 90)),
    "💧": _DROP,
    "💦": _at(44, 19, 0.55, _DROP, -70) + _at(16, 40, 0.5, _DROP, -10) + _at(43, 48, 0.45, _DROP),
    "💤": _at(46, 18, 0.65, _Z) + _at(24, 39, 0.45, _Z) + _at(8, 54, 0.3, _Z),
    "🎵": _NOTE,
    "🎶": _at(18, 40, 0.7, _NOTE) + _at(47, 23, 0.65, _NOTE),
    "🌸": "".join(_at(32, 33, 1, _PETAL, n * 72) for n in range(5)) + _dot(32, 33, 5, 5, "#FFE9A8"),
    "❄": "".join(_at(32, 32, 1, _ICE, angle) for angle in range(0, 360, 60)),
    "🌙": _fill("M36 3A29 29 0 1 1 4 42A25 25 0 0 0 36 3Z", _GOLD),
    "🔥": _fill("M30 1Q46 12 46 26L51 19C64 44 50 62 32 62C4 62 2 34 18 15L21 24Z", "#FF7A2E")
    + _fill("M32 30C46 44 46 62 32 62C18 62 18 46 32 30Z", _GOLD),
    "❗": _BANG,
    "❓": _line("M18 18C20 0 48 2 46 19C45 29 32 28 32 40", _RED, 9) + _dot(32, 55, 6, 6, _RED),
    "👍": _THUMB,
    "👎": f'<g transform="matrix(1 0 0 -1 0 64)">{_THUMB}</g>',
    "🙂": _face(_EYES, _SMILE),
    "😀": _face(_EYES, _GRIN),
    "😄": _face(_GLAD_EYES, _GRIN),
    "😊": _face(_CHEEKS, _GLAD_EYES, _SMILE),
    "😉": _face(_dot(22, 26, 3.5, 5), _line("M37 27Q43 22 49 27"), _SMILE),
    "😅": _face(_GLAD_EYES, _GRIN, _at(55, 15, 0.38, _DROP)),
    "😂": _face(_GLAD_EYES, _GRIN, _pair(_at(8, 37, 0.34, _DROP, 35))),
    "😍": _face(_pair(_at(19, 23, 0.34, _heart(_RED), -12)), _GRIN),
    "😐": _face(_EYES, _line("M21 45H43")),
    "😮": _face(_EYES, _dot(32, 46, 7, 8)),
    "😳": _face(_CHEEKS, _WIDE_EYES, _line("M27 48H37")),
    "😱": _face(_pair(_dot(21, 25, 7, 9, "white")), _dot(32, 47, 6, 10), color="#9CC4F0"),
    "😔": _face(_SAD_BROWS, _SHUT_EYES, _line("M25 48H39")),
    "😢": _face(_SAD_BROWS, _EYES, _FROWN, _at(15, 42, 0.32, _DROP)),
    "😭": _face(_pair(_line("M17 30V52", _BLUE, 8) + _line("M12 28Q19 22 26 28")))
    + _dot(32, 45, 7, 8),
    "😠": _face(_ANGER),
    "😡": _face(_ANGER, color="#F2603F"),
    "😴": _face(_SHUT_EYES, _dot(32, 47, 4, 5), _at(52, 11, 0.42, _Z)),
}
