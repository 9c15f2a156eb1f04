"""Right-to-left text, by Unicode's bidirectional algorithm. An odd level runs leftwards."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

_LEFTWARD = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def has_leftward(text: str) -> bool:
    return _LEFTWARD.search(text) is not None


def paragraph_levels(text: str) -> list[int]:
    """For each piece between line breaks. Its first letter decides, or else the piece before."""
    paragraphs = text.split("\n")
    if not has_leftward(text):
        return [0] * len(paragraphs)
    from bidi import get_base_level  # Most games have no such text.

    levels = [int(get_base_level(text.replace("\n", " ")))]
    for paragraph in paragraphs:
        has_letter = any(unicodedata.bidirectional(c) in ("L", "R", "AL") for c in paragraph)
        levels.append(get_base_level(paragraph) if has_letter else levels[-1])
    return levels[1:]


def levels_of(text: str) -> list[int]:
    """One for each character."""
    levels: list[int] = []
    for paragraph, base in zip(text.split("\n"), paragraph_levels(text), strict=True):
        is_mixed = paragraph and (base or has_leftward(paragraph))
        levels += [*(_resolved(paragraph, base) if is_mixed else [base] * len(paragraph)), base]
    return levels[:-1]


def _resolved(paragraph: str, base: int) -> list[int]:
    from bidi import get_display

    # The library tells the levels only in this report, which has one for each byte of UTF-8.
    report = str(get_display(paragraph, base_dir="LR"[base], debug=True))
    levels = re.findall(r"[0-9]+", report.rpartition(" levels: [")[2].partition("]")[0])
    pairs = zip(paragraph.encode(), levels, strict=True)
    return [int(level) for byte, level in pairs if byte & 0xC0 != 0x80]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a row's pieces, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for turns, run in runs for index in list(run)[:: -1 if turns else 1]]
    return order
