"""Which languages the person at this computer has asked for."""

import os
import re
import sys
from contextlib import suppress
from functools import cache


def system_locales() -> list[str]:
    """Most wanted first. `LANGUAGE` overrules every system's own setting."""
    if wanted := os.environ.get("LANGUAGE"):
        return wanted.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin" and (listed := _apple_languages()):
        return listed
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return [next(filter(None, names), "")]


@cache
def _apple_languages() -> list[str]:
    """Programs started from the Finder have no LANG."""
    import subprocess

    with suppress(OSError, subprocess.SubprocessError):
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        listed = subprocess.check_output(command, text=True, timeout=2)
        return re.findall(r"[A-Za-z][\w-]*", listed)
    return []
