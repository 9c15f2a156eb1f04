"""Plays small games on a virtual clock with real OpenGL, or through the command line."""

# ruff: noqa: F401 (tests take the names of measure.games.folder from here)

import subprocess
import sys
from concurrent.futures import Executor, Future

from measure import ROOT
from measure.games.folder import (
    BLUE,
    DOLL,
    DOLL_IMAGES,
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
    GameFolder,
    Transcript,
    environment,
)

from webgal_py.audio.outputs import OfflineOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Reporter
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Start, Story

DEMO = ROOT / "game"

# Stage points on the face and the body of DOLL, when it stands at the centre.
FACE, BODY = (1280, 330), (1280, 700)
BLACK = (0, 0, 0)


class HeldJobs(Executor):
    """Real jobs, which run only when the test releases them."""

    def __init__(self):
        self.jobs = []

    def submit(self, work, is_urgent):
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


class PlayerDriver:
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
        self.speakers = OfflineOutput()
        self._sound = Soundtrack(library.game, report, self.speakers)
        self.screen = Screen(library, self._loader, self._frame.surface, self._sound, report)
        self.screen.stage.blinks = False
        self._begin(library, report)
        self.wait(0)

    def _reporter(self):
        return Reporter(self.problems.append)

    def _begin(self, library, report):
        from webgal_py.app.player import Player

        playthrough = Playthrough(Story(library, Start()))
        self.player = Player(playthrough, self.screen, self.now)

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


def cli(*arguments, cwd=None, **variables):
    command = [sys.executable, "-m", "webgal_py", *map(str, arguments)]
    env = environment(**variables)
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=cwd, env=env, timeout=120
    )
