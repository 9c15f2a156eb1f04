"""Right-to-left text, by Unicode's bidirectional algorithm. An odd level runs leftwards."""

import re
from collections.abc import Sequence
from itertools import groupby

_LEFTWARD = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def has_leftward(text: str) -> bool:
    return _LEFTWARD.search(text) is not None


def base_level(text: str) -> int:
    """The first letter decides for all of the text, across its line breaks."""
    if not has_leftward(text):
        return 0
    from bidi import get_base_level  # Most games have no such text.

    return int(get_base_level(text.replace("\n", " ")))


def levels_of(text: str) -> list[int]:
    """One for each character."""
    if not has_leftward(text):
        return [0] * len(text)
    from bidi import get_display

    # The library tells the levels only in this report, which has one for each byte of UTF-8.
    report = str(get_display(text, base_dir="LR"[base_level(text)], debug=True))
    levels = re.findall(r"[0-9]+", report.rpartition(" levels: [")[2].partition("]")[0])
    pairs = zip(text.encode(), levels, strict=True)
    return [int(level) for byte, level in pairs if byte & 0xC0 != 0x80]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a row's pieces, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for turns, run in runs for index in list(run)[:: -1 if turns else 1]]
    return order
