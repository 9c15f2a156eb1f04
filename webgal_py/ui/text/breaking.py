"""Where text may be divided: into words for typing, and between them into rows."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate

_LETTERS = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff"
_WORD = re.compile(rf"[{_LETTERS}]+(?:['’][{_LETTERS}]+)*")
_THAI = re.compile("[\u0e01-\u0e3a\u0e40-\u0e4e]{2}")
_THAI_LEADS, _THAI_FOLLOWS = "เแโใไ", "ะาำๅๆฯ"
_CONTEXT = 8  # The rules look no further, but for runs of spaces.


def inside_words(text: str) -> set[int]:
    """The places within words of the alphabets that are typed word by word."""
    return {n for word in _WORD.finditer(text) for n in range(word.start() + 1, word.end())}


def is_punctuation(atom: str) -> bool:
    return unicodedata.category(atom[0]).startswith("P")


def may_break(text: str, index: int) -> bool:
    """Whether a row may start at `index`, by UAX #14, with Korean and Thai words kept whole."""
    before, after = text[index - 1], text[index]
    start = max(0, index - _CONTEXT)
    around = text[start : index + _CONTEXT]
    if _THAI.match(text, index - 1):
        is_bound = before in _THAI_LEADS or after in _THAI_FOLLOWS
        return not is_bound and index - start in accumulate(map(len, _thai_words()(around)))
    if _is_in_a_word(before) and _is_in_a_word(after):
        return False
    if _is_plain_break(text[max(0, index - 2)], before, after):
        return True
    return _breaks_in(around)[index - start]


def _is_in_a_word(character: str) -> bool:
    """Chinese and Japanese, which are wide, may break between any two letters."""
    is_letter = unicodedata.category(character)[0] in "LMN"
    is_narrow = unicodedata.east_asian_width(character) not in ("W", "F", "H")
    return (is_letter and is_narrow) or "\uac00" <= character <= "\ud7a3"


def _is_plain_break(earlier: str, before: str, after: str) -> bool:
    """Most rows end so, and loading all of the rules would add 50 ms to a launch."""
    if before == " ":
        return _is_in_a_word(after) and (_is_in_a_word(earlier) or earlier in ",.!?")
    return "\u4e00" <= after <= "\u9fff" and ("\u4e00" <= before <= "\u9fff" or before in "，。")


@lru_cache(maxsize=256)
def _breaks_in(text: str) -> tuple[bool, ...]:
    from uniseg.linebreak import line_break_breakables  # Slow to import, and short lines need none.

    return tuple(map(bool, line_break_breakables(text)))


@cache
def _thai_words() -> Callable[[str], list[str]]:
    """Thai has no spaces between its words."""
    import budoux

    return budoux.load_default_thai_parser().parse
