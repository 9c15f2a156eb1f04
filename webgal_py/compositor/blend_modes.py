"""The blend modes of a character's layers, as W3C Compositing and Blending defines them.

To add one, give it a row here and its name to `BlendMode` in character/schema.py.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

# Red, green and blue from 0 to 1, along the first axis.
Colors = NDArray[np.floating[Any]]
Mix = Callable[[Image.Image, Image.Image], Image.Image]

_TINY = 1e-6


def blended(below: Image.Image, layer: Image.Image, mode: str) -> Image.Image:
    """The layer on `below`, which may be used up."""
    mixed, backdrop = BLEND_MODES[mode](below, layer), below.getchannel("A")
    if backdrop.getextrema()[0] == 255:  # The same pixels as the way below gives, sooner.
        mixed.putalpha(255)
        below.paste(mixed, mask=layer)
        return below
    mixed = Image.composite(mixed, layer, backdrop)  # Over nothing, it keeps its own colour.
    mixed.putalpha(layer.getchannel("A"))
    return Image.alpha_composite(below, mixed)


def _by_formula(formula: Callable[[Colors, Colors], Colors]) -> Mix:
    """For the modes that Pillow lacks, or defines otherwise."""

    def mix(below: Image.Image, layer: Image.Image) -> Image.Image:
        b, s = (np.array(each.split()[:3], np.float32) / 255 for each in (below, layer))
        levels = (np.clip(formula(b, s), 0, 1) * 255 + 0.5).astype(np.uint8)
        return Image.merge("RGBA", [*map(Image.fromarray, levels), layer.getchannel("A")])

    return mix


def _hard_light(b: Colors, s: Colors) -> Colors:
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def _soft_light(b: Colors, s: Colors) -> Colors:
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (lifted - b))


def _luminosity(c: Colors) -> Colors:
    return np.asarray(0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2])


def _with_luminosity(c: Colors, of: Colors) -> Colors:
    """Colours that would leave the range are drawn towards grey."""
    level = _luminosity(of)
    offsets = c - _luminosity(c)
    room_below = level / np.maximum(-offsets.min(axis=0), _TINY)
    room_above = (1 - level) / np.maximum(offsets.max(axis=0), _TINY)
    return np.asarray(level + offsets * np.minimum(1, np.minimum(room_below, room_above)))


def _with_saturation(c: Colors, of: Colors) -> Colors:
    spread = np.ptp(of, axis=0) / np.maximum(np.ptp(c, axis=0), _TINY)
    return np.asarray((c - c.min(axis=0)) * spread)


# Each takes the backdrop and then the source; the alpha that it gives does not count.
BLEND_MODES: dict[str, Mix] = {
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "difference": ImageChops.difference,
    "add": ImageChops.add,
    "overlay": _by_formula(lambda b, s: _hard_light(s, b)),
    "hard-light": _by_formula(_hard_light),
    "soft-light": _by_formula(_soft_light),
    "color-dodge": _by_formula(lambda b, s: b / np.maximum(1 - s, _TINY)),
    "color-burn": _by_formula(lambda b, s: 1 - (1 - b) / np.maximum(s, _TINY)),
    "exclusion": _by_formula(lambda b, s: b + s - 2 * b * s),
    "hue": _by_formula(lambda b, s: _with_luminosity(_with_saturation(s, b), b)),
    "saturation": _by_formula(lambda b, s: _with_luminosity(_with_saturation(b, s), b)),
    "color": _by_formula(lambda b, s: _with_luminosity(s, b)),
    "luminosity": _by_formula(_with_luminosity),
}
