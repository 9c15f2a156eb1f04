"""CSS colours."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import Any

from PIL import Image
from tinycss2 import color4

Rgba = tuple[int, int, int, int]


def parse_color(source: Any) -> Rgba | None:
    """Of CSS text or a tinycss2 token. None is `currentColor`; ValueError if it is no colour."""
    try:
        found = color4.parse_color(source)
        if found is None:
            raise ValueError("not a colour")
        if isinstance(found, str):
            return None
        levels = (*found.to("srgb").coordinates, found.alpha)
        red, green, blue, alpha = (round(255 * min(max(level or 0, 0), 1)) for level in levels)
    except (ArithmeticError, NotImplementedError, RecursionError) as error:
        raise ValueError("not a colour that can be drawn") from error
    return red, green, blue, alpha


@lru_cache(256)
def css_color(text: str, otherwise: str) -> Rgba:
    """The first of the two that is a colour, else white."""
    for candidate in (text, otherwise):
        with suppress(ValueError):
            if color := parse_color(candidate):
                return color
    return 255, 255, 255, 255


def rgb_code(color: Rgba) -> int:
    """0xRRGGBB."""
    return int.from_bytes(bytes(color[:3]))


def luminance(color: Rgba) -> float:
    weights = (0.2126, 0.7152, 0.0722)
    return sum(w * math.pow(level / 255, 2.2) for w, level in zip(weights, color[:3], strict=True))


def faded(color: Rgba, share: float) -> Rgba:
    return color[0], color[1], color[2], round(color[3] * share)


def tinted(shape: Image.Image, color: Rgba) -> Image.Image:
    """The colour, wherever the mask `shape` is."""
    image = Image.new("RGBA", shape.size, color)
    image.putalpha(shape.point([level * color[3] // 255 for level in range(256)]))
    return image
