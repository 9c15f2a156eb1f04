"""Compares the codes of languages, however they are spelt."""

import re
from collections.abc import Iterable

_SCRIPTS_AS_REGIONS = {"hans": "cn", "hant": "tw"}
_TRADITIONAL = (["zh", "tw"], ["zh", "hk"], ["zh", "mo"])


def same_language(name: str, known: Iterable[str]) -> str | None:
    """zh-cn and zh_Hans are zh_CN."""
    return next((each for each in known if _parts(each) == _parts(name)), None)


def nearest_language(name: str, known: Iterable[str]) -> str | None:
    """pt_BR will do for pt, and the other way round. For zh_HK, zh_TW goes before zh_CN."""
    related = [each for each in known if _parts(each)[0] == _parts(name)[0]]
    related.sort(key=lambda each: _is_traditional(each) != _is_traditional(name))
    return same_language(name, related) or next(iter(related), None)


def _is_traditional(name: str) -> bool:
    return _parts(name)[:2] in _TRADITIONAL


def _parts(name: str) -> list[str]:
    parts = re.split(r"[-_.@]", name.strip().lower())
    return [_SCRIPTS_AS_REGIONS.get(part, part) for part in parts]
