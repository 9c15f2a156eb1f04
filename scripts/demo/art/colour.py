"""Colours, written "#rrggbb" or "#rrggbbaa", and gradients between them."""

from collections.abc import Sequence

import skia

from art.shapes import Point

Ink = str | skia.Shader

WHITE = "#ffffff"
GOLD = "#f0bd5a"
CREAM = "#fdf5e8"
SKIN = "#ffe9da"
SKIN_SHADE = "#f7c9c4"
SKIN_LINE = "#b06c62"
# Shadows lean to violet, which keeps them luminous and ties all the pictures together.
SHADE = "#c6badb"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:].ljust(8, "f"))


def packed(colour: str) -> int:
    return skia.Color(*_channels(colour))


def mix(start: str, end: str, amount: float) -> str:
    pairs = zip(_channels(start), _channels(end), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * min(max(opacity, 0), 1)):02x}"


def darker(colour: str, amount: float = 0.62) -> str:
    """Return the colour of the line work that belongs to a surface."""
    return mix(colour, "#26102c", amount)


def lighter(colour: str, amount: float = 0.3) -> str:
    return mix(colour, "#fff4e0", amount)


def linear(start: Point, end: Point, *colours: str, at: Sequence[float] = ()) -> skia.Shader:
    ends = [skia.Point(*start), skia.Point(*end)]
    return skia.GradientShader.MakeLinear(ends, [packed(c) for c in colours], list(at) or None)


def vertical(top: float, bottom: float, *colours: str, at: Sequence[float] = ()) -> skia.Shader:
    return linear((0, top), (0, bottom), *colours, at=at)


def radial(centre: Point, radius: float, *colours: str) -> skia.Shader:
    return skia.GradientShader.MakeRadial(skia.Point(*centre), radius, [packed(c) for c in colours])
