"""A second OpenGL context, on a thread of its own, which shares a window's textures."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pyglet.gl.glx
from pyglet.gl.xlib import XlibContext

glx: Any = pyglet.gl.glx  # mypy cannot tell the types of its functions.


class SharedContext:
    """Xlib may not be safe for threads, so the window's thread waits while the other uses it."""

    def __init__(self, context: XlibContext) -> None:
        self._display = context.x_display
        self._context = context._create_glx_context(context)
        # No daemon: Mesa must not be unloaded at exit under a call.
        self.thread = ThreadPoolExecutor(1, "textures")
        self.is_usable = bool(self._context) and self._make_current(self._context)

    def close(self) -> None:
        if self.is_usable:
            self._make_current(None)
        self.thread.shutdown()
        if self._context:
            glx.glXDestroyContext(self._display, self._context)

    def _make_current(self, context: Any) -> bool:
        job = self.thread.submit(glx.glXMakeContextCurrent, self._display, 0, 0, context)
        return bool(job.result())
