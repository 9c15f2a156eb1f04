"""Just enough of AppKit for pyglet's own Cocoa code to run on. Call `install` in a new process.

It has two Retina monitors. The second is lower and stands to the right, with its top level.
"""

import ctypes
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pyglet

KEY_DOWN, SCROLL_WHEEL = 10, 22


def point(x, y):
    return SimpleNamespace(x=x, y=y)


def rect(x, y, width, height):
    return SimpleNamespace(origin=point(x, y), size=SimpleNamespace(width=width, height=height))


class NSObject:
    """It takes any message that it does not know."""

    @classmethod
    def alloc(cls):
        return cls()

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return MagicMock()

    def associate(self, name, value):
        setattr(self, name, value)

    def frame(self):
        origin, size = self._frame.origin, self._frame.size
        return rect(origin.x, origin.y, size.width, size.height)

    bounds = frame

    def convertRectToBacking_(self, area):
        return rect(0, 0, 2 * area.size.width, 2 * area.size.height)


class NSScreen(NSObject):
    def __init__(self, number, frame):
        self.number, self._frame = number, frame

    def deviceDescription(self):
        return MagicMock(**{"objectForKey_.return_value.intValue.return_value": self.number})


SCREENS = [NSScreen(1, rect(0, 0, 1440, 900)), NSScreen(2, rect(1440, 100, 1280, 800))]
DOWNWARD_BOUNDS = {1: rect(0, 0, 1440, 900), 2: rect(1440, 0, 1280, 800)}


class NSWindow(NSObject):
    def initWithContentRect_styleMask_backing_defer_(self, frame, *_):
        self._frame = rect(0, 0, frame.size.width, frame.size.height)
        return self

    def setFrameOrigin_(self, origin):
        self._frame.origin = origin

    def contentRectForFrameRect_(self, frame):
        return frame

    def screen(self):
        return SCREENS[self._frame.origin.x >= 1440]

    def backingScaleFactor(self):
        return 2.0


class NSTimer:
    """Its dates are seconds from the present."""

    def __init__(self, interval, target, *_):
        self.interval, self.target, self.is_valid = max(interval, 0.0001), target, True
        self.rest = self.interval

    def setFireDate_(self, seconds):
        self.rest = max(seconds, 0.0001)

    def invalidate(self):
        self.is_valid = False


class NSApplication(NSObject):
    event = delegate = None
    is_terminated = False

    def __init__(self):
        self.timers, self.on_wait = [], lambda seconds: None

    def isRunning(self):
        return False

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def currentEvent(self):
        return self.event

    def terminate_(self, sender):
        ask = getattr(type(self.delegate), "applicationShouldTerminate_", None)
        self.is_terminated = ask is None or ask(self.delegate, self) == 1

    def nextEventMatchingMask_untilDate_inMode_dequeue_(self, *_):
        return None

    def add_timer(self, *arguments):
        self.timers.append(NSTimer(*arguments))
        return self.timers[-1]

    def run(self):
        timer = self.timers[-1]
        while timer.is_valid:
            self.on_wait(timer.rest)
            timer.rest = timer.interval
            timer.target.updatePyglet_()


APP = NSApplication()
_CLASSES = {
    "NSWindow": NSWindow,
    "NSApplication": SimpleNamespace(sharedApplication=lambda: APP),
    "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=lambda seconds: seconds),
    "NSTimer": SimpleNamespace(
        scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=APP.add_timer
    ),
    "NSScreen": SimpleNamespace(
        screens=lambda: SimpleNamespace(count=lambda: 2, objectAtIndex_=SCREENS.__getitem__)
    ),
}


class Subclass:
    def __init__(self, parent, name):
        self._class = _CLASSES[name] = type(name, (_CLASSES.get(parent, NSObject),), {})

    def method(self, encoding):
        return lambda function: setattr(self._class, function.__name__, function)


def _send_super(receiver, selector, *arguments, **_):
    if selector == "initWithFrame:":
        receiver._frame = arguments[0]
    return receiver


def _list_displays(most, numbers, count):
    numbers[0], numbers[1], count._obj.value = 1, 2, 2


def _context():
    context = MagicMock()
    del context.config.screen
    context.attach = lambda canvas: setattr(context._nscontext, "view", lambda: canvas.nsview)
    return context


def install():
    """From here on, `open_window` gives pyglet's Cocoa window, run by the loop of an M1."""
    pyglet.options.headless, pyglet.options.shadow_window = True, False
    from pyglet import app, display, window

    from webgal_py.app import window_loop  # noqa: F401 (the libraries must still see Linux)
    from webgal_py.app.platform import opengl

    cocoa = MagicMock(
        __path__=[str(Path(pyglet.__file__).parent / "libs/darwin")],
        __spec__=None,
        ObjCSubclass=Subclass,
        ObjCClass=lambda name: _CLASSES.get(name) or MagicMock(),
        ObjCInstance=lambda instance: instance,
        send_super=_send_super,
        AutoReleasePool=nullcontext,
        NSMakeRect=rect,
        NSPoint=point,
        CGDirectDisplayID=ctypes.c_uint32,
        cfstring_to_string=str,
    )
    cocoa.cocoapy = pyglet.libs.darwin = cocoa
    cocoa.quartz.CGGetActiveDisplayList = _list_displays
    cocoa.quartz.CGDisplayBounds = DOWNWARD_BOUNDS.get
    cocoa.quartz.CGMainDisplayID = lambda: 1
    sys.modules.update({"pyglet.libs.darwin": cocoa, "pyglet.libs.darwin.cocoapy": cocoa})
    with patch("ctypes.c_void_p"):
        import pyglet.window.cocoa as _  # noqa: F401
    from pyglet.app.cocoa import CocoaAlternateEventLoop, CocoaPlatformEventLoop
    from pyglet.display import cocoa as displays

    displays.c_void_p = MagicMock()
    displays.CocoaScreen.get_best_config = lambda *_: MagicMock(create_context=lambda _: _context())
    display.get_display = MagicMock(return_value=displays.CocoaDisplay())
    window.BaseWindow._create_projection = window.BaseWindow._on_internal_resize = MagicMock()
    window_class = opengl._window_class

    def start_as_on_a_mac():
        """pyglet makes its loops at its first use, which is within `open_window`."""
        app.platform_event_loop = CocoaPlatformEventLoop()
        app.event_loop = CocoaAlternateEventLoop()
        with patch("sys.platform", "darwin"):
            return window_class()

    opengl._window_class, opengl._LINUX = start_as_on_a_mac, False
