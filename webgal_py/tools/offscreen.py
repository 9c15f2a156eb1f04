"""OpenGL with no window, for `shot` and `record`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from webgal_py.app.platform.opengl import open_hidden
from webgal_py.diagnostics import fault


@contextmanager
def offscreen(kind: str, size: tuple[int, int]) -> Iterator[None]:
    with closing(open_hidden()):
        from webgal_py.stage.surfaces import max_texture_edge

        if max(size) > (edge := max_texture_edge()):
            message = f"a {kind} may be {edge} pixels across"
            raise fault("too-large", message, "give a smaller --size")
        yield
