"""Drives the real window on a virtual X display, with real key presses and clicks."""

import subprocess
import sys
import time

from PIL import ImageGrab
from support import environment


class Desktop:
    def __init__(self, display):
        self.display = display
        self.process = None

    def start(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "webgal_py", *map(str, arguments)],
            env=environment(DISPLAY=self.display),
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        found = self.until(lambda: self.xdotool("search", "--onlyvisible", "--class", "."))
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
            assert self.process.poll() is None or condition(), self.process.stderr.read()
            if doing:
                doing()
            time.sleep(0.05)
        return result

    def has_exited(self):
        return self.process.poll() is not None

    def close(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
