"""Shows a picture in a plain X11 window, through pyglet's bindings and with no OpenGL."""

from ctypes import byref, c_ubyte, create_string_buffer
from select import select
from typing import Any

from PIL import Image
from pyglet.libs.x11 import xlib

_CLOSING_KEYS = (0xFF0D, 0xFF8D, 0xFF1B)  # Both Enters and Esc. Space was meant for the story.
_x: Any = xlib


def show_picture(title: str, picture: Image.Image, button: tuple[int, int, int, int]) -> bool:
    """Until it is closed, or its button pressed. False if there is no display to show it on."""
    if not (display := _x.XOpenDisplay(None)):
        return False
    try:
        screen = _x.XDefaultScreen(display)
        depth, visual = _x.XDefaultDepth(display, screen), _x.XDefaultVisual(display, screen)
        if depth not in (24, 32):
            return False
        window = _open(display, screen, title, picture.size)
        pixels = create_string_buffer(picture.convert("RGBA").tobytes("raw", "BGRA"))
        size, pen = picture.size, _x.XDefaultGC(display, screen)
        image = _x.XCreateImage(display, visual, depth, _x.ZPixmap, 0, pixels, *size, 32, 0)
        event = _x.XEvent()
        while not _closes(event, button):
            if event.type == _x.Expose:
                _x.XPutImage(display, window, pen, image, 0, 0, 0, 0, *size)
            while not _x.XPending(display):  # Waiting in Xlib, Python would see no signal.
                select([_x.XConnectionNumber(display)], [], [])
            _x.XNextEvent(display, byref(event))
        return True
    finally:
        _x.XCloseDisplay(display)


def _open(display: Any, screen: int, title: str, size: tuple[int, int]) -> int:
    def atom(name: str) -> Any:
        return _x.Atom(_x.XInternAtom(display, name.encode(), False))

    root = _x.XRootWindow(display, screen)
    window: int = _x.XCreateSimpleWindow(display, root, 0, 0, *size, 0, 0, 0)
    name = title.encode()
    texts = {"_NET_WM_NAME": ("UTF8_STRING", name), "WM_CLASS": ("STRING", b"error\0webgal-py\0")}
    for key, (kind, text) in texts.items():
        data = (c_ubyte * len(text)).from_buffer_copy(text)
        _x.XChangeProperty(display, window, atom(key), atom(kind), 8, 0, data, len(text))
    dialog = (c_ubyte * 8).from_buffer_copy(bytes(atom("_NET_WM_WINDOW_TYPE_DIALOG")).ljust(8))
    _x.XChangeProperty(display, window, atom("_NET_WM_WINDOW_TYPE"), atom("ATOM"), 32, 0, dialog, 1)
    hints = _x.XSizeHints(flags=_x.PMinSize | _x.PMaxSize)
    hints.min_width, hints.min_height = hints.max_width, hints.max_height = size
    _x.XSetWMNormalHints(display, window, byref(hints))
    _x.XSetWMProtocols(display, window, byref(atom("WM_DELETE_WINDOW")), 1)
    _x.XSelectInput(display, window, _x.ExposureMask | _x.KeyPressMask | _x.ButtonPressMask)
    _x.XMapRaised(display, window)
    return window


def _closes(event: Any, button: tuple[int, int, int, int]) -> bool:
    if event.type == _x.KeyPress:
        return _x.XLookupKeysym(byref(event.xkey), 0) in _CLOSING_KEYS
    if event.type == _x.ButtonPress:
        left, top, right, bottom = button
        return bool(left <= event.xbutton.x < right and top <= event.xbutton.y < bottom)
    return bool(event.type == _x.ClientMessage)
