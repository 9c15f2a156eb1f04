"""The opaque pixels of the figures as they are drawn: to point at one, and to light one up."""

from collections.abc import Sequence

from webgal_py.motion.transform import DEFAULT
from webgal_py.stage.color import Color
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import Painter, Quad, layer_quad
from webgal_py.stage.surfaces import Surface, Texture

# Back to front: each target, and its pictures with their opacities.
Shapes = Sequence[tuple[str, Sequence[tuple[Quad, float]]]]
_WHITE = DEFAULT._replace(contrast=0.0, brightness=2.0)
_SOLID = 64  # of 255, so that a ghost can be pointed at but not a faint glow


def bounds_of(shapes: Shapes, target: str) -> Rect | None:
    """None if nothing of it shows."""
    own = (pictures for name, pictures in shapes if name == target)
    shown = [quad for pictures in own for quad, opacity in pictures if opacity * 255 >= _SOLID]
    return shown[-1].matrix.bounds(shown[-1].rect) if shown else None


class FigureMasks:
    """They are made on the GPU, where the pixels of every kind of figure are."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._pixel: Texture | None = None
        self._mask: Texture | None = None

    def target_at(self, shapes: Shapes, x: float, y: float, surface: Surface) -> str | None:
        """The front one that is opaque there."""
        pixel = self._pixel = self._pixel or Texture(1, 1)
        left, down = int(x * surface.scale), int(y * surface.scale)
        window = Surface(pixel.surface.framebuffer, -left, down + 1 - surface.height, *surface[3:])
        found = None
        for target, pictures in reversed(shapes):
            if any(quad.matrix.bounds(quad.rect).holds(x, y) for quad, _ in pictures):
                window.clear()
                self._draw(pictures, 1.0)
                if pixel.surface.read().tobytes()[0] >= _SOLID:
                    found = target
                    break
        surface.bind()
        return found

    def light(
        self, shapes: Shapes, target: str, surface: Surface, fill: Color, line: Color, width: float
    ) -> None:
        """Tint and outline what shows of it between the figures in front."""
        if (bounds := bounds_of(shapes, target)) is None:
            return
        size = (max(1, surface.width), max(1, surface.height))
        if self._mask and (self._mask.width, self._mask.height) != size:
            self.close()
        mask = self._mask = self._mask or Texture(*size)
        mask.surface.clear()
        first = [name for name, _ in shapes].index(target)
        for name, pictures in shapes[first:]:
            self._draw(pictures, float(name == target))
        surface.bind()
        stage = surface.stage
        quad = layer_quad(mask, bounds.grown(2 * width).clipped(stage), stage)
        reach = (width / stage.width, width / stage.height)
        mask.bind()
        uniforms = {"reach": reach, "fill": fill, "line": line}
        self._painter.shade(("outline",), quad.rect, quad.uv, uniforms)

    def close(self) -> None:
        for texture in filter(None, (self._pixel, self._mask)):
            texture.delete()
        self._pixel = self._mask = None

    def _draw(self, pictures: Sequence[tuple[Quad, float]], level: float) -> None:
        for quad, opacity in pictures:
            shade = level * opacity
            self._painter.picture(quad, (shade, shade, shade, opacity), _WHITE)
