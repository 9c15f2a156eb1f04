"""Draws rectangles with the shaders, on whatever surface is bound."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.stage.geometry import HEIGHT, IDENTITY, WIDTH, Matrix, Rect
from webgal_py.stage.surfaces import Color, Texture

_SHADERS = Path(__file__).parent / "shaders"
_TO_CLIP = Matrix(2 / WIDTH, 0, -1, 0, -2 / HEIGHT, 1)
_BLENDS = {
    "normal": (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA),
    "add": (gl.GL_ONE, gl.GL_ONE),
    "multiply": (gl.GL_DST_COLOR, gl.GL_ONE_MINUS_SRC_ALPHA),
    "screen": (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR),
}


class Quad(NamedTuple):
    """The piece `uv` of a texture, shown on `rect`, which `matrix` puts on the stage."""

    texture: Texture
    rect: Rect
    uv: Rect
    matrix: Matrix = IDENTITY
    previous: Texture | None = None  # what it cross-blends from
    previous_uv_scale: tuple[float, float] = (1.0, 1.0)
    progress: float = 1.0


def layer_quad(layer: Texture, area: Rect) -> Quad:
    """An area of the stage, from a texture that the stage was drawn to, which lies upside down."""
    left, top, right, bottom = area.over(WIDTH, HEIGHT)
    return Quad(layer, area, Rect(left, 1 - top, right, 1 - bottom))


def color_uniforms(pose: Transform) -> dict[str, object]:
    channels = (pose.color_red, pose.color_green, pose.color_blue)
    return {
        "tone": (1 / max(pose.gamma, 1e-4), pose.saturation, pose.contrast),
        "gain": tuple(channel / 255 * pose.brightness for channel in channels),
    }


def has_color(pose: Transform) -> bool:
    return color_uniforms(pose) != _PLAIN_COLOR


_PLAIN_COLOR = color_uniforms(DEFAULT)


class Painter:
    def __init__(self) -> None:
        self._programs: dict[tuple[str, ...], ShaderProgram] = {}
        self._vertices = gl.GLuint()
        gl.glGenVertexArrays(1, self._vertices)

    def picture(
        self, quad: Quad, tint: Color, colors: Transform = DEFAULT, blend: str = "normal"
    ) -> None:
        shader = ["picture"]
        uniforms: dict[str, object] = {"tint": tint}
        if quad.previous:
            quad.previous.bind(1)
            shader.append("CROSS_BLEND")
            uniforms |= {"previous": 1, "previous_uv_scale": quad.previous_uv_scale}
            uniforms["progress"] = quad.progress
        if has_color(colors):
            shader.append("COLOR")
            uniforms |= color_uniforms(colors)
        quad.texture.bind()
        self.shade(tuple(shader), quad.rect, quad.uv, uniforms, quad.matrix, blend)

    def shade(
        self,
        shader: tuple[str, ...],
        rect: Rect,
        uv: Rect,
        uniforms: Mapping[str, object],
        matrix: Matrix = IDENTITY,
        blend: str = "normal",
    ) -> None:
        """`shader` is a fragment shader's name, then the features to compile into it."""
        if shader not in self._programs:
            self._programs[shader] = _compile(*shader)
        program = self._programs[shader]
        program.use()
        to_clip = _TO_CLIP.after(matrix)
        corners = {"rect": rect, "uv_rect": uv, "to_clip_x": to_clip[:3], "to_clip_y": to_clip[3:]}
        for name, value in (*corners.items(), *uniforms.items()):
            program[name] = value
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(*_BLENDS[blend], *_BLENDS["normal"])
        gl.glBindVertexArray(self._vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)


def _compile(name: str, *features: str) -> ShaderProgram:
    header = "#version 330 core\n" + "".join(f"#define {feature}\n" for feature in features)
    vertex = (_SHADERS / "quad.vert.glsl").read_text("utf-8")
    fragment = (_SHADERS / f"{name}.frag.glsl").read_text("utf-8")
    return ShaderProgram(Shader(header + vertex, "vertex"), Shader(header + fragment, "fragment"))
