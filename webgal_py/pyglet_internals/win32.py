"""The window on Windows."""

import ctypes
import sys
from ctypes import c_uint, c_void_p
from typing import Any

import pyglet
from pyglet.window.win32 import Win32Window

from webgal_py.pyglet_internals.window import DesktopWindow

assert sys.platform == "win32"

_USUAL_INPUT_METHOD, _NO_INPUT_METHOD = 0x10, 0
_WM_SETICON, _SMALL, _BIG = 0x80, 0, 1
_CLASS_ICONS = {_SMALL: -34, _BIG: -14}

# Handles of our own, so that the types set here are not pyglet's.
_imm32, _shell32, _user32 = map(ctypes.WinDLL, ("imm32", "shell32", "user32"))
_imm32.ImmAssociateContextEx.argtypes = [c_void_p, c_void_p, c_uint]
_user32.GetClassLongPtrW.argtypes = [c_void_p, ctypes.c_int]
_user32.GetClassLongPtrW.restype = c_void_p
_user32.SendMessageW.argtypes = [c_void_p, c_uint, c_void_p, c_void_p]


class WindowsWindow(DesktopWindow, Win32Window):
    _moving = False  # pyglet sets it while Windows runs its own loop, to move or resize.

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Or the taskbar would put every game under Python's button.
        name = "".join(filter(str.isalnum, options["caption"]))[:50]
        _shell32.SetCurrentProcessExplicitAppUserModelID(f"WebgalPy.Game{name}")
        super().__init__(*arguments, **options)
        _imm32.ImmAssociateContextEx(self._hwnd, None, _NO_INPUT_METHOD)

    def take_text(self, is_typing: bool) -> None:
        if is_typing != self._takes_text:
            method = _USUAL_INPUT_METHOD if is_typing else _NO_INPUT_METHOD
            _imm32.ImmAssociateContextEx(self._hwnd, None, method)
        super().take_text(is_typing)

    def clock_changed(self) -> None:
        if self._moving:
            delay = pyglet.clock.get_sleep_time(True) or 0.0
            pyglet.app.platform_event_loop.set_timer(pyglet.app.event_loop._blocking_timer, delay)

    def set_icon(self, *images: Any) -> None:
        """pyglet sets the icons of the window's class, which the taskbar is not told of."""
        super().set_icon(*images)
        for kind, index in _CLASS_ICONS.items():
            icon = _user32.GetClassLongPtrW(self._hwnd, index)
            _user32.SendMessageW(self._hwnd, _WM_SETICON, kind, icon)
