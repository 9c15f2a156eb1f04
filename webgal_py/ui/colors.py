"""CSS colours."""

import math
import re

from PIL import Image, ImageColor

Rgba = tuple[int, int, int, int]

_NUMBER = r"\s*([0-9]{0,9}\.?[0-9]{1,20})(%?)\s*"
_RGB = re.compile(rf"rgba?\({_NUMBER},?{_NUMBER},?{_NUMBER}(?:[,/]{_NUMBER})?\)")


def css_color(text: str, otherwise: str) -> Rgba:
    text = text.strip().lower()
    if text == "transparent":
        return 0, 0, 0, 0
    # Pillow reads the alpha of rgba() as 0 to 255, where CSS means 0 to 1.
    if match := _RGB.fullmatch(text):
        red, green, blue = (_level(match[n], 2.55 if match[n + 1] else 1) for n in (1, 3, 5))
        return red, green, blue, _level(match[7] or "1", 2.55 if match[8] else 255)
    try:
        red, green, blue, alpha = (min(255, level) for level in (*ImageColor.getrgb(text), 255)[:4])
    except ValueError:
        return css_color(otherwise, "white")
    return red, green, blue, alpha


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


def _level(number: str, unit: float) -> int:
    return min(255, round(float(number) * unit))
