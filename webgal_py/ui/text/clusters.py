"""Divides text into what a reader takes for one character: a letter with its marks, or an emoji."""

import re
import unicodedata
from functools import lru_cache

# Where marks, joining letters and emoji are. Most lines have none, and need not import `regex`.
_COMPLEX = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u0530-\u1dff\u2000-\u200f\u2028-\u202f\u205f-\u20ff\u2300-\u245f"
    "\u25fd-\u2604\u2607-\u265f\u2670-\u2dff\u302a-\u302f\u3099\u309a\ua4d0-\uabff\ud7b0-\ud7ff"
    "\ufb00-\ufeff\uff9e\uff9f\U00010000-\U0001ffff\U000e0000-\U000effff]"
)
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SELECTOR = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
AS_TEXT, AS_EMOJI = "\ufe0e", "\ufe0f"


def is_simple(text: str) -> bool:
    return not _COMPLEX.search(text)


def controls_as_spaces(text: str) -> str:
    """But for the line break."""
    return _CONTROL.sub(" ", text)


def clusters_of(text: str) -> list[str]:
    if is_simple(text):
        return list(text)
    import regex

    return regex.findall(r"\X", text)


@lru_cache(maxsize=8192)
def visible_part(cluster: str) -> str:
    """Without joiners, selectors and direction marks, which need no glyph."""
    return "".join(c for c in _SELECTOR.sub("", cluster) if unicodedata.category(c) != "Cf")


@lru_cache(maxsize=4096)
def is_emoji(cluster: str) -> bool:
    """Whether it asks for colour. `♥` and `☺` are text, unless U+FE0F follows."""
    if is_simple(cluster) or AS_TEXT in cluster:
        return False
    import regex

    return bool(regex.search(r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]", cluster))
