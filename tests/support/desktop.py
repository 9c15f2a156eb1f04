"""Drives the real window on a virtual X display, with real key presses and clicks."""

import ctypes
import subprocess
import sys
import time

from PIL import ImageGrab

from support.games import environment


def command_line(arguments, prelude=""):
    """`prelude` is Python that runs first, to set a fault up."""
    after = "import runpy; runpy.run_module('webgal_py', run_name='__main__')"
    program = ["-c", f"{prelude}\n{after}"] if prelude else ["-m", "webgal_py"]
    return [sys.executable, *program, *map(str, arguments)]


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        *(("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("is_sent", ctypes.c_int)),
        *(("display", ctypes.c_void_p), ("window", ctypes.c_ulong), ("kind", ctypes.c_ulong)),
        *(("format", ctypes.c_int), ("data", ctypes.c_long * 24)),
    )


class Desktop:
    def __init__(self, display):
        self.display = display
        self.process = None

    def start(self, *arguments, prelude=""):
        return self.launch(command_line(arguments, prelude), environment())

    def launch(self, command, env):
        env = env | {"DISPLAY": self.display}
        self.process = subprocess.Popen(command, env=env, stderr=subprocess.PIPE, encoding="utf-8")
        return self.focus("--class", ".")

    def focus(self, *search):
        """Wait for such a window, and put it in the top left corner."""
        found = self.until(lambda: self.xdotool("search", "--onlyvisible", *search))
        self.window = found.split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.xdotool("mousemove", 2, 2)
        return self

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        env = environment(DISPLAY=self.display, LC_ALL="C.UTF-8")
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60).stdout

    def key(self, *names):
        self.xdotool("key", *names)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", x, y, "click", button)

    def press_close_button(self):
        """Send what a window manager would; this desktop has none."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        kind, deed = (
            x11.XInternAtom(display, n, 0) for n in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        event = _ClientMessage(33, window=int(self.window), kind=kind, format=32)
        event.data[0] = deed
        x11.XSendEvent(
            display, ctypes.c_ulong(event.window), 0, ctypes.c_long(), ctypes.byref(event)
        )
        x11.XCloseDisplay(display)

    def grab(self):
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def sees(self, point, color, tolerance=12):
        found = self.grab().getpixel(point)
        return all(abs(a - b) <= tolerance for a, b in zip(found, color, strict=True))

    def until(self, condition, doing=None):
        """Poll, perhaps acting in between. The limit only keeps a failure from hanging."""
        deadline = time.monotonic() + 90
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            assert self.process.poll() is None or condition(), self.errors()
            if doing:
                doing()
            time.sleep(0.05)
        return result

    def errors(self):
        return self.process.stderr.read()

    def has_exited(self):
        return self.process.poll() is not None

    def close(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
