"""Finds the entry that a reworded line had."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, product, takewhile

from webgal_py.story.translation.matching import pair_equal
from webgal_py.story.translation.source_texts import SourceText

_NOT_LETTERS = re.compile(r"[\W_]+")
# The share of their letter pairs that two texts must have in common: in one place; anywhere.
_ALIKE_IN_PLACE, _ALIKE_ANYWHERE = 0.35, 0.6
_REACH = 4  # in a long run of rewordings, how far from its own place a line is looked for
_MOST_COMPARED = 250_000


def pair_reworded(
    old: Sequence[SourceText], new: Sequence[SourceText], equal: Mapping[int, int]
) -> dict[int, int]:
    """Like `pair_equal`, for the texts that `equal` has left over."""
    pairing = _Pairing(old, new, equal)
    pairing.by_letters()
    for olds, news in list(pairing.gaps()):
        pairing.by_likeness(_near_each_other(olds, news), _ALIKE_IN_PLACE)
    olds, news = pairing.left_over()
    if len(olds) * len(news) <= _MOST_COMPARED:
        pairing.by_likeness(product(olds, news), _ALIKE_ANYWHERE)
    for olds, news in list(pairing.gaps()):
        if len(olds) == len(news):
            for before, after in zip(olds, news, strict=True):
                if old[before].scene and old[before][:2] == new[after][:2]:
                    pairing.add(before, after)
    return {after: before for after, before in pairing.pairs.items() if after not in equal}


class _Pairing:
    def __init__(
        self, old: Sequence[SourceText], new: Sequence[SourceText], equal: Mapping[int, int]
    ) -> None:
        self._old, self._new = old, new
        self.pairs = dict(equal)
        self._taken = set(equal.values())
        self._letter_pairs = cache(_letter_pairs)

    def add(self, before: int, after: int) -> None:
        old, new = self._old[before], self._new[after]
        is_same_kind = bool(old.scene and new.scene) or old[:2] == new[:2]
        if is_same_kind and before not in self._taken and after not in self.pairs:
            self.pairs[after] = before
            self._taken.add(before)

    def left_over(self) -> tuple[list[int], list[int]]:
        olds = [index for index in range(len(self._old)) if index not in self._taken]
        return olds, [index for index in range(len(self._new)) if index not in self.pairs]

    def by_letters(self) -> None:
        """One search-and-replace may change the punctuation of every line."""
        olds, news = self.left_over()
        bare_olds, bare_news = (
            [texts[index]._replace(text=_letters(texts[index].text)) for index in indexes]
            for texts, indexes in ((self._old, olds), (self._new, news))
        )
        for after, before in pair_equal(bare_olds, bare_news).items():
            self.add(olds[before], news[after])

    def by_likeness(self, candidates: Iterable[tuple[int, int]], least: float) -> None:
        ranked = []
        for before, after in candidates:
            a, b = (self._letter_pairs(t.text) for t in (self._old[before], self._new[after]))
            if (likeness := 2 * len(a & b) / (len(a) + len(b))) >= least:
                ranked.append((-likeness, after, before))
        for _, after, before in sorted(ranked):
            self.add(before, after)

    def gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each run of new texts with no pair, after the old ones that lay beside its neighbours."""

        def free(indexes: range) -> Iterator[int]:
            return takewhile(lambda index: index not in self._taken, indexes)

        count = len(self._old)
        for is_paired, run in groupby(range(len(self._new)), self.pairs.__contains__):
            if not is_paired:
                news = list(run)
                above, below = self.pairs.get(news[0] - 1, -1), self.pairs.get(news[-1] + 1, count)
                olds = {*free(range(above + 1, count)), *free(range(below - 1, -1, -1))}
                yield sorted(olds), news


def _near_each_other(olds: list[int], news: list[int]) -> Iterator[tuple[int, int]]:
    for place, after in enumerate(news):
        middle = place * len(olds) // len(news)
        reach = _REACH if len(olds) * len(news) > 2500 else len(olds)
        yield from ((before, after) for before in olds[max(0, middle - reach) : middle + reach + 1])


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold() or text


def _letter_pairs(text: str) -> frozenset[str]:
    letters = f" {_letters(text)} "
    return frozenset(map(str.__add__, letters, letters[1:]))
