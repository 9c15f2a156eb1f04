"""Draws rectangles with the shaders, on whatever surface is bound."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from webgal_py.motion.blend_modes import BLEND_MODES
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.project.stage_size import StageSize
from webgal_py.stage.color import Color
from webgal_py.stage.geometry import IDENTITY, Matrix, Rect, stage_area
from webgal_py.stage.surfaces import Texture

OPAQUE: Color = (1.0, 1.0, 1.0, 1.0)

_SHADERS = Path(__file__).parent / "shaders"
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
BLENDS = {mode: [getattr(gl, name) for name in names] for mode, names in BLEND_MODES.items()}


class Quad(NamedTuple):
    """The piece `uv` of a texture, shown on `rect`, which `matrix` puts on the stage."""

    texture: Texture
    rect: Rect
    uv: Rect
    matrix: Matrix = IDENTITY
    previous: Texture | None = None  # what it cross-blends from
    previous_uv_scale: tuple[float, float] = (1.0, 1.0)
    progress: float = 1.0
    rounded: tuple[Rect, float] | None = None  # It is cut to this, with corners of that radius.


def layer_quad(layer: Texture, area: Rect, stage: Rect) -> Quad:
    """An area of the stage, from a texture that the stage was drawn to, which lies upside down."""
    left, top, right, bottom = area.over(stage.width, stage.height)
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


class Program:
    def __init__(self, vertex: str, fragment: str, *features: str) -> None:
        header = "#version 330 core\n" + "".join(f"#define {feature}\n" for feature in features)
        self._program = ShaderProgram(
            Shader(header + _source(f"{vertex}.vert.glsl"), "vertex"),
            Shader(header + _source(f"{fragment}.frag.glsl"), "fragment"),
        )
        # A compiler may drop any uniform that it finds no use for, and drivers differ in which.
        self._active = frozenset(self._program.uniforms)
        self._values: dict[str, object] = {}

    def use(self, uniforms: Mapping[str, object]) -> None:
        self._program.use()
        for name, value in uniforms.items():
            if name in self._active and self._values.get(name) != value:
                self._program[name] = self._values[name] = value

    def delete(self) -> None:
        self._program.delete()


class Painter:
    def __init__(self) -> None:
        self._programs: dict[tuple[str, ...], Program] = {}
        self._vertices = gl.GLuint()
        gl.glGenVertexArrays(1, self._vertices)
        self.fit(StageSize())

    def fit(self, size: StageSize) -> None:
        """Say what a whole surface stands for."""
        self.stage, self.zoom = stage_area(size), size.zoom
        self._to_clip = Matrix(2 / self.stage.width, 0, -1, 0, -2 / self.stage.height, 1)

    def picture(
        self, quad: Quad, tint: Color, colors: Transform = DEFAULT, blend: str = "normal"
    ) -> None:
        shader = ["picture"]
        uniforms: dict[str, object] = {}
        if tint != OPAQUE:
            shader.append("TINT")
            uniforms["tint"] = tint
        if quad.previous:
            quad.previous.bind(1)
            shader.append("CROSS_BLEND")
            uniforms |= {"previous": 1, "previous_uv_scale": quad.previous_uv_scale}
            uniforms["progress"] = quad.progress
        if quad.rounded:
            shader.append("ROUNDED")
            uniforms |= {"window": quad.rounded[0], "radius": quad.rounded[1]}
        if colors is not DEFAULT and has_color(colors):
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
        self._prepare(("quad", *shader), {"rect": rect, "uv_rect": uv, **uniforms}, matrix, blend)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6)

    def scatter(
        self, shader: str, count: int, uniforms: Mapping[str, object], matrix: Matrix
    ) -> None:
        """Many rectangles in one draw. The vertex shader of that name places them."""
        self._prepare((shader, shader), uniforms, matrix, "normal")
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)

    def close(self) -> None:
        """pyglet does not free a program that is collected on a loader's thread."""
        while self._programs:
            self._programs.popitem()[1].delete()
        gl.glDeleteVertexArrays(1, self._vertices)

    def _prepare(
        self, program: tuple[str, ...], uniforms: Mapping[str, object], matrix: Matrix, blend: str
    ) -> None:
        if program not in self._programs:
            self._programs[program] = Program(*program)
        clip = self._to_clip.after(matrix)
        place = {"to_clip_x": clip[:3], "to_clip_y": clip[3:], "stage": self.stage[2:]}
        self._programs[program].use({**place, **uniforms})
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(*BLENDS[blend], *BLENDS["normal"])
        gl.glBindVertexArray(self._vertices)


def _source(file: str) -> str:
    """GLSL has no #include of its own."""
    return _INCLUDE.sub(lambda line: _source(line[1]), (_SHADERS / file).read_text("utf-8"))
