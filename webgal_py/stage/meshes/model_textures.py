"""A model's textures on the GPU, uploaded a little in each frame."""

from collections.abc import Mapping

from pyglet import gl

from webgal_py.models.textures import Strip, TextureFile, TexturePixels
from webgal_py.pyglet_internals.window import current_window

_BYTES_A_FRAME = 4 * 1024 * 1024


class ModelTextures:
    def __init__(self, decoded: Mapping[TextureFile, TexturePixels]) -> None:
        self.names: dict[TextureFile, gl.GLuint] = {}
        self._levels = {file: pixels.levels for file, pixels in decoded.items()}
        self._unsent: list[tuple[TextureFile, Strip]] = [
            (file, strip) for file, pixels in decoded.items() for strip in pixels.strips
        ]
        window = current_window()
        self._thread = window.texture_thread() if window else None
        self._allocation = self._thread.submit(self._allocate_all) if self._thread else None

    @property
    def is_uploading(self) -> bool:
        return bool(self._unsent)

    def send_some(self) -> None:
        if self._is_allocating:
            return
        if self._allocation:
            self._allocation.result()
        sent = 0
        gl.glActiveTexture(gl.GL_TEXTURE0)
        while self._unsent and sent < _BYTES_A_FRAME:
            file, (level, top, size, pixels) = self._unsent.pop()
            if file not in self.names:
                self._allocate(file)
            gl.glBindTexture(gl.GL_TEXTURE_2D, self.names[file])
            layout = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, level, 0, top, *size, *layout)  # type: ignore[arg-type]
            sent += len(pixels)

    def close(self) -> None:
        self._unsent = []
        if self._thread and self._is_allocating:
            self._thread.submit(self._delete)
        else:
            self._delete()

    @property
    def _is_allocating(self) -> bool:
        return bool(self._allocation and not self._allocation.done())

    def _delete(self) -> None:
        while self.names:
            gl.glDeleteTextures(1, self.names.popitem()[1])

    def _allocate_all(self) -> None:
        """On the texture thread. In glTexImage2D, Mesa holds a lock that drawing waits for."""
        for file, levels in self._levels.items():
            if self._unsent:  # or it has been closed
                self._bind_new(file)
                gl.glTexStorage2D(gl.GL_TEXTURE_2D, len(levels), gl.GL_RGBA8, *levels[0])
        gl.glBindTexture(gl.GL_TEXTURE_2D, 0)  # A bound texture outlives its deletion.
        gl.glFinish()

    def _allocate(self, file: TextureFile) -> None:
        self._bind_new(file)
        layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        for level, (width, height) in enumerate(self._levels[file]):
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, gl.GL_RGBA, width, height, 0, *layout)

    def _bind_new(self, file: TextureFile) -> None:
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
