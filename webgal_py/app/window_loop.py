"""Runs a window: draws while something moves, and sleeps while nothing does."""

import math
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pyglet
from PIL import Image
from pyglet.event import EventDispatcher
from pyglet.window import BaseWindow, key

from webgal_py.media.icon import game_icon
from webgal_py.project.game import Game
from webgal_py.pyglet_internals.window import DesktopWindow
from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.stage.surfaces import Surface

FRAME_MS = 1000 / 60
_LOADING_POLL_MS = 4.0
_MINIMISED_MS = 200.0  # The story goes on, with nothing drawn.
_LONGEST_SLEEP_MS = 500.0  # Python sees Ctrl-C only when it is awake.


def frame_of(window: BaseWindow) -> Surface:
    width, height = window.get_framebuffer_size()
    return Surface(0, 0, 0, max(1, width), max(1, height))


@contextmanager
def _signals_between_frames() -> Iterator[None]:
    """Ctrl-C lets the frame finish, so that what is then saved is whole. A second one does not."""
    numbers = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    usual = {n: handler for n in numbers if callable(handler := signal.getsignal(n))}
    caught: list[int] = []

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def defer(number: int, frame: object) -> None:
        caught.append(number)
        restore()
        pyglet.app.exit()

    for number in usual:
        signal.signal(number, defer)
    try:
        yield
    finally:
        restore()
    if caught:
        signal.raise_signal(caught[0])


class _Waker(EventDispatcher):
    """Carries a call from another thread to the window's."""


_Waker.register_event_type("on_wake")


class WindowLoop(ABC):
    """Subclasses add pyglet's `on_...` handlers, and call `redraw` when input changed something."""

    def __init__(self, window: DesktopWindow) -> None:
        self.window = window
        self._epoch = time.perf_counter()
        self.updated_at = 0.0
        self._stale = True
        self._is_minimised = False
        self._drawn_at = -math.inf
        self._waker = _Waker()
        self._icons: list[Image.Image] = []  # waiting to be shown
        self._failure: Exception | None = None

    @abstractmethod
    def update(self, now: float) -> bool:
        """Let time pass. True if that alone calls for a new frame."""

    @abstractmethod
    def draw(self, now: float) -> None: ...

    @abstractmethod
    def schedule(self) -> tuple[float, float, bool]:
        """Until when things move, when the next thing is due, and whether pictures are loading."""

    @property
    def now(self) -> float:
        return (time.perf_counter() - self._epoch) * 1000

    @property
    def frame(self) -> Surface:
        return frame_of(self.window)

    @property
    def stage(self) -> Rect:
        """What is shown in the window, in layout units."""
        return USUAL_STAGE

    def on_stage(self, x: float, y: float) -> tuple[float, float]:
        """A mouse position in layout units. On HiDPI screens a point is several pixels."""
        density = self.frame.width / max(1, self.window.get_size()[0])
        return self.frame.letterboxed(self.stage).to_stage(x * density, y * density)

    def run(self) -> None:
        self.window.push_handlers(self)
        self._waker.push_handlers(on_wake=lambda: self._wake_in(0.0))
        self.redraw()
        try:
            with _signals_between_frames():
                pyglet.app.run(interval=None)
        finally:
            self._waker.pop_handlers()
            pyglet.clock.unschedule(self._tick)
        if self._failure:
            raise self._failure

    def show_icon(self, game: Game) -> None:
        """A picture must be decoded for it, so that is left to another thread."""

        def prepare() -> None:
            with suppress(MemoryError):
                self._icons = self.window.icons_from(game_icon(game))

        threading.Thread(target=prepare, name="icon", daemon=True).start()

    def redraw(self) -> None:
        self._stale = True
        self._wake_in(0.0)

    def wake(self) -> None:
        """Have `update` called soon. Unlike the rest, this may be called from any thread."""
        pyglet.app.platform_event_loop.post_event(self._waker, "on_wake")

    def switch_fullscreen(self, symbol: int) -> None:
        if symbol == key.F11 or (symbol == key.ESCAPE and self.window.fullscreen):
            self.window.switch_fullscreen(not self.window.fullscreen)

    def on_resize(self, width: int, height: int) -> bool:
        self.redraw()
        return True

    def on_expose(self) -> None:
        self.on_show()

    def on_hide(self) -> None:
        self._is_minimised = True

    def on_show(self) -> None:
        self._is_minimised = False
        self.redraw()

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True  # The window's owner closes it, after freeing what it drew with.

    def _tick(self, _: float) -> None:
        try:
            self._run_frame()
        except Exception as error:
            # Where the system's timer calls this, the error would be dropped and the window freeze.
            self._failure = error
            pyglet.app.exit()

    def _run_frame(self) -> None:
        self.window.switch_to()
        if icons := self._icons:
            self._icons = []
            self.window.show_icons(icons)
        now = self.updated_at = self.now
        was_moving = self._drawn_at < self.schedule()[0]
        changed = self.update(now)
        moves_until, due, loading = self.schedule()
        if self._is_minimised:
            self._wake_in(_MINIMISED_MS)
            return
        if self._stale or changed or was_moving:
            self._stale = False
            self._drawn_at = now
            self.draw(now)
            self.window.flip()
        wake = min(due, now + _LONGEST_SLEEP_MS)
        if now < moves_until:
            wake = min(wake, now + FRAME_MS)
        elif loading:
            wake = min(wake, now + _LOADING_POLL_MS)
        self._wake_in(wake - self.now)

    def _wake_in(self, delay: float) -> None:
        pyglet.clock.unschedule(self._tick)
        # Never at once: pyglet would run it again before it looks at the keyboard.
        pyglet.clock.schedule_once(self._tick, max(0.001, delay / 1000))
        self.window.clock_changed()
