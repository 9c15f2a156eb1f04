"""The window on macOS. Importing this mends the application's event loop too."""

from typing import Any

import pyglet
from pyglet.app import cocoa as application
from pyglet.display.base import Screen
from pyglet.libs.darwin import cocoapy
from pyglet.window import key
from pyglet.window.cocoa import CocoaWindow

from webgal_py.pyglet_internals.window import DesktopWindow

_TERMINATE_CANCEL, _SCROLL_WHEEL = 0, 22
_LONGEST_REST_SECONDS = 0.1  # What other threads post is seen only when the timer fires.
_cocoa: Any = cocoapy
_application: Any = application
_loop: Any = pyglet.app.platform_event_loop


class MacWindow(DesktopWindow, CocoaWindow):
    icon_channels = "ARGB"
    icon_sizes = (512,)
    _typed_at: float | None = None  # the time of the last event that gave text

    @staticmethod
    def points_of(screen: Screen) -> tuple[float, float]:
        return screen.width, screen.height

    @property
    def is_coasting(self) -> bool:
        event = _loop.NSApp.currentEvent()
        return event is not None and event.type() == _SCROLL_WHEEL and bool(event.momentumPhase())

    def clock_changed(self) -> None:
        _rest_until_due()

    def dispatch_event(self, *arguments: Any) -> None:
        match arguments:
            case ("on_text", text):
                self._typed_at = None if text == "\r" else _event_time()
            case ("on_key_press", key.ENTER | key.NUM_ENTER, _) if self._typed_at:
                # pyglet passes on even the Enter that an input method took to commit its text.
                if self._typed_at == _event_time():
                    return
            case ("on_mouse_scroll", x, y, across, down):  # Elsewhere pyglet counts upwards.
                arguments = ("on_mouse_scroll", x, y, across, -down)
        super().dispatch_event(*arguments)

    def _current_screen(self) -> Screen:
        """pyglet's `get_location` is right only on the primary monitor."""
        window: Any = self._nswindow
        if (shown_on := window.screen()) is None:
            return self.screen
        number = shown_on.deviceDescription().objectForKey_(_cocoa.get_NSString("NSScreenNumber"))
        screens = self.display.get_screens()
        return next((s for s in screens if s.get_display_id() == number.intValue()), self.screen)

    def _center_window(self) -> None:
        """pyglet counts a screen's place downwards, but a window's counts upwards."""
        screen: Any = self.screen
        window: Any = self._nswindow
        if (monitor := screen.get_nsscreen()) is None:  # It has been unplugged.
            super()._center_window()
            return
        frame = monitor.frame()
        x = frame.origin.x + (frame.size.width - self._width) // 2
        y = frame.origin.y + (frame.size.height - self._height) // 2
        window.setFrameOrigin_(_cocoa.NSPoint(x, y))


def _event_time() -> float | None:
    event = _loop.NSApp.currentEvent()
    return None if event is None else float(event.timestamp())


def _rest_until_due() -> None:
    """On an M1, pyglet runs on a timer that would fire every 0.1 ms."""
    if _loop._timer is not None:
        due = pyglet.clock.get_sleep_time(True)
        rest = _LONGEST_REST_SECONDS if due is None else min(due, _LONGEST_REST_SECONDS)
        with _cocoa.AutoReleasePool():
            _loop._timer.setFireDate_(_application.NSDate.dateWithTimeIntervalSinceNow_(rest))


def _rest_between_steps() -> None:
    step = _loop.nsapp_step

    def step_and_rest() -> None:
        step()
        _rest_until_due()

    _loop.nsapp_step = step_and_rest


def _quit_by_closing() -> None:
    """⌘Q and the Dock's Quit would end the process on the spot, with nothing saved."""
    if not hasattr(_loop, "appdelegate"):  # Another library runs the application.
        return

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        for window in list(pyglet.app.windows):
            window.dispatch_event("on_close")
        return _TERMINATE_CANCEL

    delegate_class = _application._AppDelegate_Implementation._AppDelegate
    delegate_class.method(_cocoa.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
    # AppKit may note what a delegate answers to when it is set.
    _loop.NSApp.setDelegate_(None)
    _loop.NSApp.setDelegate_(_loop.appdelegate)


_rest_between_steps()
_quit_by_closing()
