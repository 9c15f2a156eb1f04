"""Builds small games on disk, and plays them on a virtual clock with real OpenGL."""

import json
import os
import subprocess
import sys
from concurrent.futures import Executor, Future
from pathlib import Path

from PIL import Image

import webgal_py
from webgal_py import run_story
from webgal_py.audio.outputs import OfflineOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Reporter
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Start, Story

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "game"

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
YELLOW, WHITE, GREY, BLACK = (255, 255, 0), (255, 255, 255), (128, 128, 128), (0, 0, 0)

# A 100 x 200 canvas, which is 720 x 1440 on stage. FACE and BODY are stage points, at the centre.
DOLL = {
    "Version": 1,
    "canvas": {"width": 100, "height": 200},
    "components": {
        "body": {"src": "body.png"},
        "coat": {"src": "coat.png", "y": 120},
        "hat": {"src": "hat.png", "x": 20},
        "face": {
            name: {"src": f"{name}.png", "x": 30, "y": 20} for name in ("calm", "sad", "glad")
        },
    },
    "presets": {"plain": ["body", "face.calm"], "winter": ["plain", "coat"], "default": ["plain"]},
}
DOLL_IMAGES = {
    "body": ((100, 200), GREY),
    "coat": ((100, 80), WHITE),
    "hat": ((60, 30), YELLOW),
    "calm": ((40, 40), GREEN),
    "sad": ((40, 40), BLUE),
    "glad": ((40, 40), RED),
}
FACE, BODY = (1280, 330), (1280, 700)


class GameFolder:
    def __init__(self, root):
        self.root = root
        (root / "scene").mkdir(parents=True)

    def write(self, path, content):
        """Text, bytes, a Pillow image, or anything else as JSON."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(file)
        elif isinstance(content, bytes):
            file.write_bytes(content)
        else:
            text = content if isinstance(content, str) else json.dumps(content, indent=1)
            file.write_bytes(text.encode())
        return file

    def image(self, path, size, color):
        return self.write(path, Image.new("RGBA", size, color))

    def doll(self, name="yuki", **changes):
        for part, (size, color) in DOLL_IMAGES.items():
            self.image(f"figure/{name}/{part}.png", size, color)
        self.write(f"figure/{name}/figure.json", DOLL | changes)

    def scene(self, *lines):
        self.write("scene/start.txt", "\n".join(lines) + "\n")

    def run(self, *lines, **route):
        if lines:
            self.scene(*lines)
        return Transcript(run_story(self.root, **route))


class Transcript(list):
    def of(self, kind):
        return [event for event in self if event["event"] == kind]

    @property
    def said(self):
        return [event["text"] for event in self.of("say")]

    @property
    def codes(self):
        return [event["code"] for event in self.of("diagnostic")]

    @property
    def end(self):
        return self[-1]

    @property
    def figures(self):
        return self.end["figures"]


class HeldJobs(Executor):
    """Real jobs, which run only when the test releases them."""

    def __init__(self):
        self.jobs = []

    def submit(self, work):
        self.jobs.append((Future(), work))
        return self.jobs[-1][0]

    def start(self, index):
        """Mark a job as under way, so that it can no longer be dropped."""
        return self.jobs[index][0].set_running_or_notify_cancel()

    def release(self, index):
        future, work = self.jobs[index]
        if not future.done() and (future.running() or self.start(index)):
            future.set_result(work())

    def release_all(self):
        for index in range(len(self.jobs)):
            self.release(index)


class Rig:
    """The real player, offscreen. With `held`, pictures arrive as their jobs are released."""

    def __init__(self, root, size=(640, 360), held=None):
        from webgal_py.app.screen import Screen
        from webgal_py.stage.surfaces import Texture

        self.now = 0.0
        self.problems = []
        self._held = held
        self._frame = Texture(*size)
        self._loader = Loader(held)
        library = Library(open_game(root))
        report = self._reporter()
        self.screen = Screen(library, self._loader, self._frame.surface, report)
        self.screen.stage.blinks = False
        self.speakers = OfflineOutput()
        self._sound = Soundtrack(library.game, report, self.speakers)
        self._begin(library, report)
        self.wait(0)

    def _reporter(self):
        return Reporter(self.problems.append)

    def _begin(self, library, report):
        from webgal_py.app.player import Player

        playthrough = Playthrough(Story(library, Start()))
        self.player = Player(playthrough, self.screen, self._sound, self.now)

    @property
    def text(self):
        return self.player.batch.state.dialogue.text

    def wait(self, ms):
        end = self.now + ms
        while True:
            self.player.update(self.now)
            if self._held is None:
                self.screen.load(self.now)
            if self.now >= end:
                return self
            self.now = min(end, max(self.now + 1, self.player.next_event))

    def click(self):
        self.player.advance(self.now)
        return self.wait(0)

    def next(self):
        """Let everything finish, then go on."""
        return self.wait(10_000).click()

    def frame(self):
        self.screen.draw(self.now)
        return self._frame.surface.read()

    def pixel(self, x, y):
        """The colour at a stage point."""
        frame, surface = self.frame(), self.screen.surface
        return frame.getpixel((surface.x + x * surface.scale, surface.y + y * surface.scale))

    def box(self):
        """The stage rectangle around all that is not black."""
        box = self.frame().convert("L").point(lambda level: level > 20).getbbox()
        return box and tuple(edge / self.screen.surface.scale for edge in box)

    def close(self):
        self.screen.close()
        self._sound.close()
        self._loader.close()
        self._frame.delete()


def environment(**extra):
    """For a child process that runs the same copy of the package, as a user would."""
    inherited = {k: v for k, v in os.environ.items() if k not in ("WEBGAL_PY_DEBUG", "DISPLAY")}
    return inherited | {"PYTHONPATH": str(Path(webgal_py.__file__).parent.parent)} | extra


def cli(*arguments, cwd=None, **variables):
    command = [sys.executable, "-m", "webgal_py", *map(str, arguments)]
    env = environment(**variables)
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=cwd, env=env, timeout=120
    )
