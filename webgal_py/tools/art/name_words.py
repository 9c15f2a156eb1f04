"""Reads the words in the names of image files, in English, Chinese and Japanese."""

import re
import unicodedata
from collections.abc import Sequence

Words = tuple[str, ...]


def any_of(english: str, others: str = "") -> str:
    """A pattern for a `plain` name. English words count only whole."""
    return f"(?<![a-z])(?:{english})(?![a-z])" + (f"|{others}" if others else "")


USUAL = any_of(
    "default|normal|neutral|standard|regular|idle|calm|plain",
    "通常|普通|基本|標準|标准|默认|默認|正常|平常|平静|常态|真顔|デフォ|ノーマル",
)


def plain(name: str) -> str:
    """`EyesOpen` is `eyes_open`."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", "_", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s.-]+", "_", spaced.lower())


def words_of(name: str) -> Words:
    return tuple(filter(None, re.split(r"[\s_-]+", name))) or (name,)


def shared_start(names: Sequence[Words]) -> int:
    """How many words they all begin with. Each keeps one at least."""
    shortest = min(map(len, names))
    differs = (i for i in range(shortest - 1) if len({n[i].casefold() for n in names}) > 1)
    return next(differs, shortest - 1)
