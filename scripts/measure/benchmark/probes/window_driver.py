"""Presses keys in the running window and watches its frames. All private names used are here."""

import json
import math
import time
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import Future
from types import ModuleType
from typing import Any

from measure.benchmark import Samples, check_window

# A trial yields seconds to wait, or a test that a finished frame must pass.
Steps = Generator[float | Callable[[], bool], None, Samples]


class WindowDriver:
    def __init__(self, loop: Any, loop_module: ModuleType) -> None:
        import pyglet

        self.frames: list[float] = []  # when each was finished
        self.passed_at = 0.0  # the frame that passed the last test
        self.shell = loop._shell
        self.screen = self.shell.screen
        check_window(loop.window.get_framebuffer_size())
        self._pyglet, self._loop, self._loop_module = pyglet, loop, loop_module
        self._test: Callable[[], bool] | None = None
        self._watcher: Callable[[], object] = lambda: None
        self._flip, loop.window.flip = loop.window.flip, self._flip_and_look

    def start(self, trial: Callable[["WindowDriver"], Steps]) -> None:
        # Whole lines at once, as in Ren'Py.
        textbox, show = self.screen.textbox, self.screen.textbox.show
        textbox.show = lambda *arguments: (show(*arguments), textbox.finish())
        textbox.finish()
        self._steps = trial(self)
        self._step()

    def press(self, name: str) -> float:
        """It gives the time just before."""
        symbol, now = getattr(self._pyglet.window.key, name), time.monotonic()
        self._loop.on_key_press(symbol, 0)
        return now

    def type(self, text: str) -> None:
        self._loop.on_text(text)

    def watch(self, watcher: Callable[[], object]) -> None:
        """Have it called after every frame."""
        self._watcher = watcher

    def redraw(self) -> None:
        self._loop.redraw()

    @property
    def pictures(self) -> int:
        """How many are on stage, in their newest look or not."""
        return sum(bool(each.texture.picture) for each in self.screen.stage._sprites.values())

    def lift_frame_cap(self) -> None:
        self._loop_module.FRAME_MS = 0.0

    def stop_looking_ahead(self) -> None:
        prefetcher = self.shell.prefetcher
        prefetcher.update(None, 0.0)
        prefetcher.update, prefetcher._due = lambda *_: None, math.inf

    def look_ahead(self) -> Steps:
        """Start again, and wait until all is ready."""
        del self.shell.prefetcher.update
        yield 0.1
        yield lambda: self.shell.prefetcher.next_change() == math.inf
        return {}

    def quit(self) -> None:
        self._loop.on_close()

    def shows(self, pictures: int) -> bool:
        """Whether the frame has a whole line, and so many pictures as the story now wants them."""
        sprites, textbox = self.screen.stage._sprites.values(), self.screen.textbox
        looks = [sprite.renderer for sprite in sprites]
        arrived = [look.texture.picture for look in looks if not look.is_fetching]
        if problems := [fault for picture in arrived if picture for fault in picture.problems]:
            raise RuntimeError(problems)
        has_line = textbox.is_open and textbox.typed_at <= self._loop.updated_at
        return has_line and sum(picture is not None for picture in arrived) == pictures

    def count_poses(self) -> Counter[object]:
        """From here on, how many new poses of each model are drawn."""
        from webgal_py.stage.figures.model_player import ModelPlayer

        counts, draw = Counter[object](), ModelPlayer._draw
        ModelPlayer._draw = lambda player, *rest: (counts.update([player]), draw(player, *rest))
        return counts

    def save_without_thumbnail(self) -> Future[None]:
        return self.shell.saver.store.save("1", self.shell.player.playthrough.save())

    def quick_save(self) -> Future[None]:
        self.press("F5")
        return self.shell.saver.jobs[-1]

    def _flip_and_look(self) -> None:
        self._flip()
        self._pyglet.gl.glFinish()
        self.frames.append(time.monotonic())
        self._watcher()
        if self._test and self._test():
            self._test, self.passed_at = None, self.frames[-1]
            self._pyglet.clock.schedule_once(self._step, 0.001)

    def _step(self, _: float = 0.0) -> None:
        try:
            wanted = next(self._steps)
        except StopIteration as end:
            print("FINDINGS", json.dumps(end.value), flush=True)
            return
        if callable(wanted):
            self._test = wanted
        else:
            self._pyglet.clock.schedule_once(self._step, wanted)
