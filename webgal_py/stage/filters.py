"""Draws a picture through its transform's filters. Only a blurred one needs offscreen passes."""

import math

from webgal_py.motion.transform import Transform
from webgal_py.stage.geometry import STAGE, Rect
from webgal_py.stage.painter import Painter, Quad, has_color, layer_quad
from webgal_py.stage.surfaces import Surface, Texture

_SIGMA_PER_BLUR = 0.646  # What WebGAL's four passes of five taps add up to.
_WIDEST_SIGMA = 2.3  # in texels; a wider blur is done at half the size
_MOST_HALVINGS = 8
_OPAQUE = (1.0, 1.0, 1.0, 1.0)


def has_filters(pose: Transform) -> bool:
    return pose.alpha < 1 or pose.blur != 0 or has_color(pose)


class Filters:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._layers: dict[tuple[str, int], Texture] = {}
        self._size = (0, 0)

    def draw(self, quad: Quad, pose: Transform, blend: str, surface: Surface) -> None:
        alpha = min(pose.alpha, 1.0)
        if alpha <= 0:
            return
        tint = (alpha, alpha, alpha, alpha)
        sigma = abs(pose.blur) * _SIGMA_PER_BLUR
        if sigma * surface.scale < 0.2:
            surface.bind()
            self._painter.picture(quad, tint, pose, blend)
            return
        area = quad.matrix.bounds(quad.rect).grown(4 * sigma + 4).clipped(STAGE)
        sharp = self.layer("blur", surface)
        self._painter.picture(quad, _OPAQUE, pose)
        blurred = self._blur(sharp, area, sigma * surface.scale, surface)
        surface.bind()
        self._painter.picture(layer_quad(blurred, area), tint, blend=blend)

    def layer(self, name: str, surface: Surface, halvings: int = 0) -> Texture:
        """A scratch texture that covers the stage, cleared and bound for drawing."""
        if self._size != (surface.width, surface.height):
            self.close()
            self._size = (surface.width, surface.height)
        if (name, halvings) not in self._layers:
            width, height = (max(1, edge >> halvings) for edge in self._size)
            self._layers[name, halvings] = Texture(width, height)
        layer = self._layers[name, halvings]
        layer.surface.clear()
        return layer

    def close(self) -> None:
        while self._layers:
            self._layers.popitem()[1].delete()

    def _blur(self, source: Texture, area: Rect, sigma: float, surface: Surface) -> Texture:
        halvings = 0
        while sigma > _WIDEST_SIGMA and halvings < _MOST_HALVINGS:
            halvings, sigma = halvings + 1, sigma / 2
            smaller = self.layer("blur", surface, halvings)
            self._painter.picture(layer_quad(source, area), _OPAQUE)
            source = smaller
        if halvings:  # Shrinking and growing again blur a little by themselves.
            sigma = math.sqrt(min(sigma, _WIDEST_SIGMA) ** 2 - 0.25)
        kernel = _kernel(sigma)
        for name, texel in (("across", (1 / source.width, 0)), ("blur", (0, 1 / source.height))):
            result = self.layer(name, surface, halvings)
            source.bind()
            uv = layer_quad(source, area).uv
            self._painter.shade(("blur",), area, uv, {"texel": texel, **kernel})
            source = result
        return source


def _kernel(sigma: float) -> dict[str, object]:
    taps = [math.exp(-(n * n) / (2 * sigma * sigma)) + 1e-12 for n in range(7)]
    total = 2 * sum(taps) - taps[0]
    pairs = {n: taps[n] + taps[n + 1] for n in (1, 3, 5)}
    return {
        "offsets": tuple(n + taps[n + 1] / weight for n, weight in pairs.items()),
        "weights": tuple(weight / total for weight in (taps[0], *pairs.values())),
    }
