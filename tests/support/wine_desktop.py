"""Drives a Windows program, as it was built, in the prefix and on the display of .ci/with-wine."""

import ctypes
import os
import subprocess

from PIL import Image

from support.desktop import Desktop

SIZE = (1280, 720)
_ALL_PLANES, _Z_PIXMAP = -1, 2


class _XImage(ctypes.Structure):
    _fields_ = (("header", ctypes.c_int * 4), ("data", ctypes.c_void_p))


# Without a handler, reading a window that has just gone would end the tests' process.
_IGNORE_ERROR = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(lambda *_: 0)


class WineDesktop(Desktop):
    def __init__(self):
        super().__init__(os.environ["DISPLAY"])

    def double_click(self, program, env):
        """As Explorer starts it: with no console and no streams."""
        self.process = subprocess.Popen(
            ["wine", "start", "/wait", "/unix", program],
            env=env,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL),
        )

    def answer_dialog(self, title):
        """The game's window has that title too until it has gone, so each look is a new one."""

        def dialog():
            for window in self.xdotool("search", "--onlyvisible", "--name", title).split():
                place = self.xdotool("getwindowgeometry", "--shell", window).split()
                if place and f"WIDTH={SIZE[0]}" not in place:
                    return window
            return None

        def answer():
            if window := dialog():
                self.xdotool("windowfocus", window, "key", "Return")

        self.until(dialog)
        self.until(self.has_exited, answer)

    def errors(self):
        return f"it ended with status {self.process.returncode}"

    def grab(self):
        """Wine 8 draws pyglet's child window off the screen, and never copies it into view."""
        for window in self.xdotool("search", "--onlyvisible", "--name", "^$").split():
            place = self.xdotool("getwindowgeometry", "--shell", window).split()
            if {"X=-1", f"WIDTH={SIZE[0]}"} <= set(place) and (picture := self._read(window)):
                return picture
        return Image.new("RGB", SIZE)

    def _read(self, window):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = x11.XSetErrorHandler.restype = ctypes.c_void_p
        x11.XGetImage.restype = ctypes.POINTER(_XImage)
        display = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        handler = ctypes.c_void_p(x11.XSetErrorHandler(_IGNORE_ERROR))
        source, planes = ctypes.c_ulong(int(window)), ctypes.c_ulong(_ALL_PLANES)
        image = x11.XGetImage(display, source, 0, 0, *SIZE, planes, _Z_PIXMAP)
        x11.XCloseDisplay(display)
        x11.XSetErrorHandler(handler)
        if not image:
            return None
        pixels = ctypes.string_at(image.contents.data, 4 * SIZE[0] * SIZE[1])
        x11.XDestroyImage(image)
        return Image.frombytes("RGB", SIZE, pixels, "raw", "BGRX")

    def close(self):
        if self.process and not self.has_exited():
            # The game is no child of `start`. This ends the programs of our own prefix.
            subprocess.run(["wine", "wineboot", "--kill"], check=False, timeout=120)
        super().close()
