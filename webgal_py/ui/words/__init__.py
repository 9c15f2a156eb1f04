"""The interface's own words. Each language is a JSON file beside this one."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from webgal_py.project.config import Config
from webgal_py.story.options import LANGUAGES


@cache
def words_of(language: str) -> Mapping[str, str]:
    words: dict[str, str] = json.loads(Path(__file__).with_name(f"{language}.json").read_bytes())
    return words


def default_language(config: Config) -> str:
    """The game's, else the system's. As in WebGAL, one that is unknown means Chinese."""
    if named := config.get("Default_Language"):
        return named if named in LANGUAGES else "zh_CN"
    return next(filter(None, map(_nearest, _system_locales())), "en")


def _nearest(name: str) -> str | None:
    language, *others = re.split(r"[-_.@]", name.lower())
    if language == "zh":
        is_traditional = "hans" not in others and {"hant", "tw", "hk", "mo"} & set(others)
        return "zh_TW" if is_traditional else "zh_CN"
    return next((known for known in LANGUAGES if known.partition("_")[0] == language), None)


def _system_locales() -> list[str]:
    """Most wanted first. `LANGUAGE` overrules every system's own setting."""
    if wanted := os.environ.get("LANGUAGE"):
        return wanted.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # Programs started from the Finder have no LANG.
        with suppress(OSError, subprocess.SubprocessError):
            command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
            listed = subprocess.check_output(command, text=True, timeout=2)
            return re.findall(r"[A-Za-z][\w-]*", listed)
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return [next(filter(None, names), "")]
