"""OpenGL textures, and the places that can be drawn to."""

import ctypes
from typing import NamedTuple

from PIL import Image
from pyglet import gl

from webgal_py.compositor.box import Box
from webgal_py.stage.color import CLEAR, Color
from webgal_py.stage.geometry import USUAL_STAGE, Rect


class Surface(NamedTuple):
    """The part of a framebuffer that the stage fills, in pixels from its bottom left corner."""

    framebuffer: int
    x: int
    y: int
    width: int
    height: int
    stage: Rect = USUAL_STAGE  # the same area, in layout units

    @property
    def scale(self) -> float:
        """Pixels to one layout unit."""
        return self.width / self.stage.width

    def letterboxed(self, stage: Rect = USUAL_STAGE) -> "Surface":
        scale = min(self.width / stage.width, self.height / stage.height)
        width, height = max(1, round(stage.width * scale)), max(1, round(stage.height * scale))
        x, y = (self.width - width) // 2, (self.height - height) // 2
        return Surface(self.framebuffer, self.x + x, self.y + y, width, height, stage)

    def to_stage(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.x) / self.scale, self.stage.height - (y - self.y) / self.scale

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.framebuffer)
        gl.glViewport(self.x, self.y, self.width, self.height)

    def clear(self, color: Color = CLEAR) -> None:
        """Binds it too. The whole framebuffer is cleared, margins included."""
        self.bind()
        gl.glClearColor(*color)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def read(self) -> Image.Image:
        self.bind()
        data = bytearray(4 * self.width * self.height)
        into = (ctypes.c_char * len(data)).from_buffer(data)
        gl.glReadPixels(*self[1:5], gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, into)
        return Image.frombytes("RGB", (self.width, self.height), data, "raw", "BGRX", 0, -1)


class Texture:
    """Premultiplied RGBA that can be drawn from and drawn to. Its owner must delete it."""

    def __init__(
        self, width: int, height: int, data: bytes | None = None, *, is_grey: bool = False
    ) -> None:
        self.width, self.height = width, height
        self._name, self._framebuffer = gl.GLuint(), gl.GLuint()
        gl.glGenTextures(1, self._name)
        self.bind()
        # Stored as BGRA, which Mesa's software renderer draws several times faster.
        layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        channels = gl.GL_R8 if is_grey else gl.GL_RGBA
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, channels, width, height, 0, *layout)
        if data:
            self.write(Box(0, 0, width, height), data)
        for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_LINEAR)
        for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_CLAMP_TO_EDGE)

    @property
    def surface(self) -> Surface:
        if not self._framebuffer:
            gl.glGenFramebuffers(1, self._framebuffer)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
            attachment = (gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._name)
            gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, *attachment, 0)
        return Surface(self._framebuffer.value, 0, 0, self.width, self.height)

    def bind(self, unit: int = 0) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._name)

    def write(self, place: Box, data: bytes) -> None:
        self.bind()
        pixels = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *place[:2], *place.size, *pixels)  # type: ignore[arg-type]

    def copy(self, source: Surface) -> None:
        """Take the pixels of a surface of the same size, without leaving the GPU."""
        self.surface.bind()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.framebuffer)
        corners = (source.x, source.y, source.x + self.width, source.y + self.height)
        whole = (0, 0, self.width, self.height)
        gl.glBlitFramebuffer(*corners, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, self._framebuffer)
        gl.glDeleteTextures(1, self._name)


def max_texture_edge() -> int:
    edge = gl.GLint()
    gl.glGetIntegerv(gl.GL_MAX_TEXTURE_SIZE, edge)
    return min(edge.value, 8192)
