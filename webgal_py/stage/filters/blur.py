"""A Gaussian blur whose cost does not grow with its width."""

import math

from webgal_py.stage.filters.scratch_textures import ScratchTextures
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import OPAQUE, Painter, layer_quad
from webgal_py.stage.surfaces import Surface, Texture

_NARROWEST_SIGMA = 0.2  # in texels; a narrower blur cannot be seen
_WIDEST_SIGMA = 2.3  # a wider one is done at half the size
_MOST_HALVINGS = 8


class Blur:
    def __init__(self, painter: Painter, scratch: ScratchTextures) -> None:
        self._painter = painter
        self._scratch = scratch

    def apply(
        self, source: Texture, area: Rect, sigma: float, surface: Surface, *busy: Texture
    ) -> Texture:
        """`sigma` is in layout units. Any spare layer but the `busy` ones may be drawn over."""
        halvings, sigma = 0, sigma * surface.scale
        if sigma < _NARROWEST_SIGMA:
            return source
        while sigma > _WIDEST_SIGMA and halvings < _MOST_HALVINGS:
            halvings, sigma = halvings + 1, sigma / 2
            smaller = self._scratch.spare(surface, halvings=halvings)
            self._painter.picture(layer_quad(source, area, surface.stage), OPAQUE)
            source = smaller
        if halvings:  # Shrinking and growing again blur a little by themselves.
            sigma = math.sqrt(min(sigma, _WIDEST_SIGMA) ** 2 - 0.25)
        kernel = _kernel(sigma)
        for texel in ((1 / source.width, 0), (0, 1 / source.height)):
            result = self._scratch.spare(surface, source, *busy, halvings=halvings)
            source.bind()
            uv = layer_quad(source, area, surface.stage).uv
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
