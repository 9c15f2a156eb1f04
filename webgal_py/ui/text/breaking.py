"""Where text may be divided: into atoms for typing, and between them into rows."""

import re
import unicodedata
from functools import lru_cache

_MARKS = "\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef"
_LETTERS = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff"
_ATOM = re.compile(rf"[{_LETTERS}]+(?:['’][{_LETTERS}]+)*|.[{_MARKS}]*", re.DOTALL)
_ONE_WORD = re.compile(f"[{_LETTERS}\uac00-\ud7a3]{{2}}")
_CONTEXT = 8  # The rules look no further, but for runs of spaces.


def atoms_of(text: str) -> list[str]:
    """Whole words of alphabetic scripts, and single characters of the rest."""
    return _ATOM.findall(text)


def is_punctuation(atom: str) -> bool:
    return unicodedata.category(atom[0]).startswith("P")


def may_break(text: str, index: int) -> bool:
    """Whether a row may start at `index`, by UAX #14, with Korean words kept whole."""
    if _ONE_WORD.match(text, index - 1):
        return False
    start = max(0, index - _CONTEXT)
    return _breaks_in(text[start : index + _CONTEXT])[index - start]


@lru_cache(maxsize=256)
def _breaks_in(text: str) -> tuple[bool, ...]:
    from uniseg.linebreak import line_break_breakables  # Slow to import, and short lines need none.

    return tuple(map(bool, line_break_breakables(text)))
