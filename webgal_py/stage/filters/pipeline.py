"""Draws a picture through its transform's filters. Colour and alpha need no offscreen pass."""

from webgal_py.motion.transform import Transform
from webgal_py.stage.filters.blur import Blur
from webgal_py.stage.filters.passes import Pass, passes_for
from webgal_py.stage.filters.scratch_textures import ScratchTextures
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import OPAQUE, Painter, Quad, has_color, layer_quad
from webgal_py.stage.surfaces import Surface, Texture


def has_filters(pose: Transform, stage: Rect) -> bool:
    return pose.alpha < 1 or has_color(pose) or bool(passes_for(pose, stage))


class Filters:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._scratch = ScratchTextures()
        self._blur = Blur(painter, self._scratch)

    def draw(self, quad: Quad, pose: Transform, blend: str, surface: Surface) -> None:
        alpha = min(pose.alpha, 1.0)
        if alpha <= 0:
            return
        tint = (alpha, alpha, alpha, alpha)
        stage = surface.stage
        passes = passes_for(pose, stage)
        if not passes:
            surface.bind()
            self._painter.picture(quad, tint, pose, blend)
            return
        area = quad.matrix.bounds(quad.rect).grown(2 / surface.scale).clipped(stage)
        frame = quad.matrix.bounds(_untrimmed(quad)).clipped(stage)
        if min(frame.width, frame.height) < 1e-3:
            return
        layout = {"frame": frame, "pixel_size": 1 / surface.scale}
        picture = self._placed(quad, pose, surface)
        for step in passes:
            if step.shader == "reflection":  # The mirror image lies where the picture may not.
                area = area._replace(bottom=max(area.bottom, frame.bottom))
            area = area.grown(step.reach).clipped(stage)
            if step.shader == "blur":
                picture = self._blur.apply(picture, area, step.sigma, surface)
                if step is passes[-1]:
                    surface.bind()
                    self._painter.picture(layer_quad(picture, area, stage), tint, blend=blend)
                continue
            glow = self._glow(step, picture, area, surface) if step.shader == "bloom" else picture
            uniforms = {**step.uniforms, **layout}
            if step is passes[-1]:
                surface.bind()
                self._shade(step.shader, (picture, glow), area, uniforms, alpha, blend)
            else:
                result = self._scratch.spare(surface, picture, glow)
                self._shade(step.shader, (picture, glow), area, uniforms)
                picture = result

    def layer(self, name: str, surface: Surface, halvings: int = 0) -> Texture:
        """A scratch texture that covers the stage, cleared and bound for drawing."""
        return self._scratch.named(name, surface, halvings)

    def close(self) -> None:
        self._scratch.close()

    def _placed(self, quad: Quad, pose: Transform, surface: Surface) -> Texture:
        """The picture in its colours, at its place on a layer."""
        if self._scratch.holds(quad.texture) and not has_color(pose):
            return quad.texture
        layer = self._scratch.spare(surface)
        self._painter.picture(quad, OPAQUE, pose)
        return layer

    def _glow(self, bloom: Pass, picture: Texture, area: Rect, surface: Surface) -> Texture:
        bright = self._scratch.spare(surface, picture)
        self._shade("highlights", (picture,), area, dict(bloom.uniforms))
        return self._blur.apply(bright, area, bloom.sigma, surface, picture)

    def _shade(
        self,
        shader: str,
        inputs: tuple[Texture, ...],
        area: Rect,
        uniforms: dict[str, object],
        opacity: float = 1.0,
        blend: str = "normal",
    ) -> None:
        for unit, texture in reversed(list(enumerate(inputs))):
            texture.bind(unit)
        uniforms = uniforms | {"glow": 1, "opacity": opacity}
        uv = layer_quad(inputs[0], area, self._painter.stage).uv
        self._painter.shade((shader,), area, uv, uniforms, blend=blend)


def _untrimmed(quad: Quad) -> Rect:
    """Where its whole texture would lie, clear margins included."""
    across, down = quad.rect.width / quad.uv.width, quad.rect.height / quad.uv.height
    left, top = quad.rect.left - quad.uv.left * across, quad.rect.top - quad.uv.top * down
    return Rect(left, top, left + across, top + down)
