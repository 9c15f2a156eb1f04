"""CSS gradients to pixels."""

import math
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from webgal_py.ui.template.css.style import Linear, Radial

_MOST_STEPS = 4096


def draw_gradient(
    gradient: Linear | Radial, size: tuple[int, int], em: float, scale: float
) -> Image.Image:
    """`size` is in pixels, of which `scale` make one of the stage."""
    if isinstance(gradient, Linear):
        return _linear(gradient, size, em, scale)
    return _radial(gradient, size, em, scale)


def _linear(gradient: Linear, size: tuple[int, int], em: float, scale: float) -> Image.Image:
    width, height = size
    x, y = math.sin(gradient.angle), -math.cos(gradient.angle)
    if gradient.to_corner:
        diagonal = math.hypot(width, height)
        x, y = math.copysign(height / diagonal, x), math.copysign(width / diagonal, y)
    line = abs(width * x) + abs(height * y)
    steps = min(_MOST_STEPS, math.ceil(2 * line))
    ramp = Image.fromarray(_ramp(gradient, em, line / scale, line / scale, steps)[np.newaxis])
    x, y = x * steps / line, y * steps / line
    mapping = (x, y, (steps - x * width - y * height) / 2, 0, 0, 0.5)
    return ramp.transform(size, Image.Transform.AFFINE, mapping)


def _radial(gradient: Radial, size: tuple[int, int], em: float, scale: float) -> Image.Image:
    box = (size[0] / scale, size[1] / scale)
    centre = [gradient.centre[axis].of(em, box[axis]) for axis in (0, 1)]
    pick = min if gradient.extent.startswith("closest") else max
    across, down = (pick(abs(at), abs(whole - at)) for at, whole in zip(centre, box, strict=True))
    to_corner = gradient.extent.endswith("corner")
    if gradient.radii:
        across, down = gradient.radii[0].of(em, box[0]), gradient.radii[-1].of(em, box[1])
    elif gradient.is_circle:
        across = down = math.hypot(across, down) if to_corner else pick(across, down)
    elif to_corner:
        across, down = across * math.sqrt(2), down * math.sqrt(2)
    across, down = max(across, 0.5), max(down, 0.5)
    xs, ys = ((np.arange(size[n], dtype=np.float32) + 0.5) / scale - centre[n] for n in (0, 1))
    distances = np.sqrt(xs[np.newaxis] ** 2 + (ys[:, np.newaxis] * (across / down)) ** 2)
    farthest = float(distances.max()) + 1
    ramp = _ramp(gradient, em, across, farthest, _MOST_STEPS).view(np.uint32).ravel()
    pixels = ramp.take((distances * ((_MOST_STEPS - 1) / farthest)).astype(np.uint16))
    return Image.frombytes("RGBA", size, pixels.tobytes())


def _ramp(
    gradient: Linear | Radial, em: float, line: float, reach: float, steps: int
) -> NDArray[np.uint8]:
    """The colours from 0 to `reach`, where `line` is 100 %. They mix premultiplied, as in CSS."""
    stops = gradient.stops
    known = {0: 0.0, len(stops) - 1: line}
    known |= {n: stop.at.of(em, line) for n, stop in enumerate(stops) if stop.at}
    indices = sorted(known)
    rising = list(accumulate((known[n] for n in indices), max))
    places = np.interp(range(len(stops)), indices, rising)
    at = (np.arange(steps) + 0.5) * (reach / steps)
    if gradient.repeats and places[-1] - places[0] > 1e-3:
        at = places[0] + (at - places[0]) % (places[-1] - places[0])
    colors = np.array([stop.color for stop in stops], float)
    alpha = np.interp(at, places, colors[:, 3])
    levels = [
        np.interp(at, places, colors[:, n] * colors[:, 3]) / np.maximum(alpha, 1e-6)
        for n in range(3)
    ]
    return np.stack([*levels, alpha], axis=1).round().clip(0, 255).astype(np.uint8)
