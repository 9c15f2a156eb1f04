"""Icons, drawn on a grid of 24 at whatever size the screen needs."""

import math

from PIL import Image, ImageDraw

_OVERSAMPLING, _STROKE = 4, 2.2
Points = tuple[float, ...]


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> Points:
    turns = (math.radians(degrees) for degrees in range(start, end + 1, 5))
    return tuple(n for t in turns for n in (x + across * math.cos(t), y + down * math.sin(t)))


def _box(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top, right, top, right, bottom, left, bottom)


# The lines, then the filled shapes.
_SHAPES: dict[str, tuple[list[Points], list[Points]]] = {
    "left": ([(15, 5, 8, 12, 15, 19)], []),
    "right": ([(9, 5, 16, 12, 9, 19)], []),
    "close": ([(6, 6, 18, 18), (18, 6, 6, 18)], []),
    "menu": ([(4, 6, 20, 6), (4, 12, 20, 12), (4, 18, 20, 18)], []),
    "play": ([], [(7, 4, 20, 12, 7, 20)]),
    "stop": ([], [_box(6, 6, 18, 18)]),
    "skip": ([], [(2, 5, 12, 12, 2, 19), (12, 5, 22, 12, 12, 19)]),
    "leap": ([], [(1, 5, 10, 12, 1, 19), (10, 5, 19, 12, 10, 19), _box(19.5, 5, 22, 19)]),
    "undo": ([(9, 4, 4, 9, 9, 14), (4, 9, *_arc(14, 14.5, 5.5, 5.5, -90, 90), 8, 20)], []),
    "voice": (
        [_arc(12, 12, 5, 5, -45, 45), _arc(12, 12, 9.5, 9.5, -50, 50)],
        [(2, 9, 6, 9, 12, 4, 12, 20, 6, 15, 2, 15)],
    ),
    "hide": (
        [_arc(12, 17, 11, 11, 210, 330), _arc(12, 6, 11, 11, 30, 150), (4, 21, 20, 3)],
        [_arc(12, 11.5, 3, 3, 0, 360)],
    ),
    "fullscreen": (
        [
            (4, 9, 4, 4, 9, 4),
            (15, 4, 20, 4, 20, 9),
            (20, 15, 20, 20, 15, 20),
            (9, 20, 4, 20, 4, 15),
        ],
        [],
    ),
    "locked": ([(8, 11, *_arc(12, 7.5, 4, 4, 180, 360), 16, 11)], [_box(5, 11, 19, 21)]),
    "unlocked": ([(12, 11, *_arc(16, 7, 4, 4, 180, 360))], [_box(3, 11, 16, 21)]),
    "search": ([_arc(10, 10, 6, 6, 0, 360), (15, 15, 21, 21)], []),
    "note": ([(13, 17, 13, 4, 19, 8)], [_arc(9.6, 17.5, 4.4, 3.8, 0, 360)]),
}


def draw_icon(name: str, size: int, color: str) -> Image.Image:
    """Premultiplied."""
    unit = size * _OVERSAMPLING / 24
    mask = Image.new("L", (size * _OVERSAMPLING,) * 2)
    pen, radius = ImageDraw.Draw(mask), _STROKE * unit / 2
    lines, fills = ([[n * unit for n in points] for points in kind] for kind in _SHAPES[name])
    for points in lines:
        pen.line(points, 255, max(1, round(2 * radius)))
        for x, y in zip(points[0::2], points[1::2], strict=True):
            pen.circle((x, y), radius, 255)
    for points in fills:
        pen.polygon(points, 255)
    image = Image.new("RGBA", (size, size), color)
    image.putalpha(mask.reduce(_OVERSAMPLING))
    return image.convert("RGBa")
