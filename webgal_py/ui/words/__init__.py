"""The interface's own words. Each language is a JSON file beside this one."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from webgal_py.messages.system_language import system_locales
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
    return next(filter(None, map(_nearest, system_locales())), "en")


def _nearest(name: str) -> str | None:
    language, *others = re.split(r"[-_.@]", name.lower())
    if language == "zh":
        is_traditional = "hans" not in others and {"hant", "tw", "hk", "mo"} & set(others)
        return "zh_TW" if is_traditional else "zh_CN"
    return next((known for known in LANGUAGES if known.partition("_")[0] == language), None)
