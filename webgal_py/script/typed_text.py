"""Keeps what a player types from being read as markup, separators or expression syntax.

Typed text is stored between two marks, with its ASCII moved to a private plane. No parser sees
anything it knows there, and joining it to other text keeps the protection. Whatever shows,
compares or exports text reveals it first.
"""

import re

from webgal_py.project import limits

OPEN, CLOSE = "\ufdd0", "\ufdd1"
PIECE_END = "\ufdd4"  # between pieces of dialogue, where markup must not reach across
_PLANE = 0x10FF00
_REVEAL = dict.fromkeys(map(ord, OPEN + CLOSE + PIECE_END)) | {_PLANE + c: c for c in range(128)}
_PROTECT = dict.fromkeys(_REVEAL) | {code: _PLANE + code for code in range(128)}
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def protect(text: str) -> str:
    """A plain number needs no protection, and games do sums with it: `setVar:next={age}+1`."""
    if not text or _PLAIN_NUMBER.fullmatch(text):
        return text
    return OPEN + text[: limits.TEXT_LENGTH].translate(_PROTECT) + CLOSE


def reveal(text: str) -> str:
    return text if text.isascii() else text.translate(_REVEAL)
