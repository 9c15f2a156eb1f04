"""Shows the program's own English in the system's language. Each language is a TOML file here."""

import re

from webgal_py.messages.system_language import system_locales

LANGUAGES = {"en": "en", "zh": "zh_CN", "ja": "ja"}


def message_language(locale: str = "") -> str:
    """The one of `LANGUAGES` that is nearest to `locale`, or else to the system's."""
    wanted = [locale] if locale else system_locales()
    names = (re.split(r"[-_.@]", name.lower())[0] for name in wanted)
    return next((LANGUAGES[name] for name in names if name in LANGUAGES), "en")


def localized(text: str, code: str = "", locale: str = "") -> str:
    """A finished English text, translated line by line. What has no translation stays English."""
    language = message_language(locale)
    if language == "en":
        return text
    from webgal_py.messages.catalog import catalog_of

    return "\n".join(catalog_of(language).translate(line, code) for line in text.split("\n"))


def counted(number: int, noun: str) -> str:
    """English, such as "1 line" or "2,000 lines"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
