"""A message box, which needs neither a console nor OpenGL."""

import ctypes
import html
import subprocess
import sys
from contextlib import suppress

from webgal_py.diagnostics import printable
from webgal_py.ui.words import words_of

_ERROR_ICON, _IN_FRONT = 0x10, 0x10000
# The texts are arguments, never part of the script.
_APPLESCRIPT = (
    "on run {heading, body, answer}",
    "activate",
    "display alert heading message body as critical buttons {answer} default button 1",
    "end run",
)


def show_error(title: str, text: str, language: str) -> None:
    """Returns once the player has closed it, or at once if nothing can be shown."""
    title, text = (printable(each).encode(errors="replace").decode() for each in (title, text))
    button = words_of(language)["ok"]
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, title, _ERROR_ICON | _IN_FRONT)
    elif sys.platform == "darwin":
        script = [part for line in _APPLESCRIPT for part in ("-e", line)]
        _shows("/usr/bin/osascript", *script, "--", title, text, button)
    elif not _shows_our_own(title, text, button, language):
        rich_text = "<qt>{}</qt>".format(html.escape(text).replace("\n", "<br>"))
        zenity = ("--error", "--no-markup", "--width=520", f"--title={title}", f"--text={text}")
        if not _shows("zenity", *zenity):
            _shows("kdialog", f"--title={title}", "--error", rich_text)


def _shows_our_own(title: str, text: str, button: str, language: str) -> bool:
    with suppress(Exception):  # X11 or the fonts may be the very thing that is missing.
        from webgal_py.app.platform.error_picture import draw_message
        from webgal_py.pyglet_internals.x11_picture import show_picture

        return show_picture(title, *draw_message(text, button, language))
    return False


def _shows(*command: str) -> bool:
    with suppress(OSError, ValueError):
        # 1 is for a box that was closed with no answer.
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return done.returncode in (0, 1)
    return False
