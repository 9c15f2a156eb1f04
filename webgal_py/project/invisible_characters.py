"""Characters that no editor shows. Joined files and text from web pages bring them in."""

import re

# Controls but for tab and line end, and Unicode's default-ignorable code points.
_CLASS = (
    r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff"
)
INVISIBLE = re.compile(f"[{_CLASS}]")
# Those of them that are never part of a word or an emoji.
ZERO_WIDTH = "\u200b\u200e\u200f\u2060\ufeff"
WITHOUT_ZERO_WIDTH = dict.fromkeys(map(ord, ZERO_WIDTH))
_AT_THE_START = re.compile(rf"[\s{_CLASS}]*+")


def visible(text: str) -> str:
    return INVISIBLE.sub("", text)


def with_visible_start(line: str) -> str:
    """Those further on may be meant, as in a joined emoji."""
    return _AT_THE_START.sub(lambda start: visible(start[0]), line, count=1)
