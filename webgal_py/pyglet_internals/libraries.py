"""How pyglet finds the system's libraries."""

import sys

import pyglet

# pyglet would run ldconfig for each of these, which is a twentieth of a launch.
_ON_LINUX = {
    "GL": "libGL.so.1",
    "X11": "libX11.so.6",
    "Xext": "libXext.so.6",
    "Xinerama": "libXinerama.so.1",
    "Xrandr": "libXrandr.so.2",
    "Xrender": "libXrender.so.1",
    "Xxf86vm": "libXxf86vm.so.1",
}


def use_system_libraries() -> None:
    """Call it before anything of pyglet's loads one."""
    # It would look in lib/ of the current folder first, which may be a stranger's game.
    pyglet.options.search_local_libs = False
    if sys.platform.startswith("linux"):
        from pyglet.lib import LinuxLibraryLoader, loader

        def find(name: str) -> str:
            return _ON_LINUX.get(name) or LinuxLibraryLoader.find_library(loader, name)  # type: ignore[arg-type]

        loader.find_library = find  # type: ignore[method-assign, assignment]
        # It would load GTK to read images, which is Pillow's job.
        sys.modules["pyglet.image.codecs.gdkpixbuf2"] = None  # type: ignore[assignment]
