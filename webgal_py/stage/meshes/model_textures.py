"""A model's textures on the GPU, uploaded a little in each frame."""

from collections.abc import Mapping

from pyglet import gl

from webgal_py.models.textures import Strip, TextureFile, TexturePixels

_BYTES_A_FRAME = 4 * 1024 * 1024


class ModelTextures:
    def __init__(self, decoded: Mapping[TextureFile, TexturePixels]) -> None:
        self.names: dict[TextureFile, gl.GLuint] = {}
        self._levels = {file: pixels.levels for file, pixels in decoded.items()}
        self._unsent: list[tuple[TextureFile, Strip]] = [
            (file, strip) for file, pixels in decoded.items() for strip in pixels.strips
        ]

    @property
    def is_uploading(self) -> bool:
        return bool(self._unsent)

    def send_some(self) -> None:
        sent = 0
        gl.glActiveTexture(gl.GL_TEXTURE0)
        while self._unsent and sent < _BYTES_A_FRAME:
            file, (level, top, size, pixels) = self._unsent.pop()
            if file not in self.names:
                self._make(file)
            gl.glBindTexture(gl.GL_TEXTURE_2D, self.names[file])
            layout = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, level, 0, top, *size, *layout)  # type: ignore[arg-type]
            sent += len(pixels)

    def close(self) -> None:
        for name in self.names.values():
            gl.glDeleteTextures(1, name)
        self.names, self._unsent = {}, []

    def _make(self, file: TextureFile) -> None:
        name = self.names[file] = gl.GLuint()
        gl.glGenTextures(1, name)
        gl.glBindTexture(gl.GL_TEXTURE_2D, name)
        for setting, value in {
            gl.GL_TEXTURE_MAX_LEVEL: len(self._levels[file]) - 1,
            gl.GL_TEXTURE_MIN_FILTER: gl.GL_LINEAR_MIPMAP_NEAREST,
            gl.GL_TEXTURE_MAG_FILTER: gl.GL_LINEAR,
            gl.GL_TEXTURE_WRAP_S: gl.GL_CLAMP_TO_EDGE,
            gl.GL_TEXTURE_WRAP_T: gl.GL_CLAMP_TO_EDGE,
        }.items():
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, value)
        # Towards the sharper of two sizes, as line art blurs easily. In the shader, this bias makes
        # Mesa's software renderer a third slower.
        gl.glTexParameterf(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_LOD_BIAS, -0.5)
        layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        for level, (width, height) in enumerate(self._levels[file]):
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, gl.GL_RGBA, width, height, 0, *layout)
