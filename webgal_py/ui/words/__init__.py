"""The interface's own words. Each language is a JSON file beside this one."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from webgal_py.messages.system_language import system_locales
from webgal_py.project.config import Config
from webgal_py.story.options import LANGUAGES
from webgal_py.story.translation.language_codes import nearest_language


@cache
def words_of(language: str) -> Mapping[str, str]:
    words: dict[str, str] = json.loads(Path(__file__).with_name(f"{language}.json").read_bytes())
    return words


def default_language(config: Config) -> str:
    """The game's, else the system's. As in WebGAL, one that is unknown means Chinese."""
    if named := config.get("Default_Language"):
        return named if named in LANGUAGES else "zh_CN"
    nearest = (nearest_language(locale, LANGUAGES) for locale in system_locales())
    return next(filter(None, nearest), "en")
