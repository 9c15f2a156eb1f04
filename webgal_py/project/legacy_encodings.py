"""Guesses the encoding of a file that is not UTF-8.

General detectors need more text than a scene of five lines has. Each national encoding keeps its
everyday characters in one block, though, and a wrong reading scatters outside that block.
"""

import re

_SAMPLE_BYTES = 200_000
_LONE_ACCENT = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f]|[^\x00-\x7f](?=[A-Za-z])")

# Encoding, and the ranges of its punctuation, kana and common characters. Ties go to the earlier.
_EVERYDAY = {
    "gb18030": ((0xA1A1, 0xA1FE), (0xA3A1, 0xA5F6), (0xB0A1, 0xD7F9)),
    "cp932": ((0x8140, 0x8396), (0x889F, 0x9872)),
    "cp950": ((0xA140, 0xA2FE), (0xA440, 0xC67E)),
    "cp949": ((0xA1A1, 0xA1FE), (0xB0A1, 0xC8FE)),
}
# The commonest characters of each language settle readings that are all within the block.
_FREQUENT = {
    "gb18030": "的一是不了我你他她这在有人来说个们好么吗吧呢啊没就也，。！？",
    "cp932": "のいはにをたなしてでとかんすまっ、。！？",
    "cp950": "的一是不了我你他她這在有人來說個們好麼嗎吧呢啊沒就也，。！？",
    "cp949": "이다는가에하고요지을를은어나안세니",
}


def guess(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES]
    as_utf8 = sample.decode("utf-8", "replace")
    if as_utf8.count("\ufffd") * 10 < sum(not c.isascii() for c in as_utf8):
        return "utf-8"  # Damaged in a few places.
    scores = {encoding: _score(sample, encoding) for encoding in _EVERYDAY}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0.5 else "cp1252"


def _score(sample: bytes, encoding: str) -> float:
    text = sample.decode(encoding, "replace")
    wide = [c for c in text if not c.isascii()]
    codes = (int.from_bytes(c.encode(encoding, "replace")) for c in wide)
    everyday = sum(any(low <= code <= high for low, high in _EVERYDAY[encoding]) for code in codes)
    frequent = sum(c in _FREQUENT[encoding] for c in wide)
    # Western accents read as single ideographs in the middle of Latin words.
    stray = len(_LONE_ACCENT.findall(text))
    return (everyday + frequent - 0.6 * stray - 2 * text.count("\ufffd")) / max(1, len(wide))
