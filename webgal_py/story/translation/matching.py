"""Pairs the texts of an edited script with the entries that were written for them."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from operator import itemgetter

from webgal_py.story.translation.source_texts import SourceText

_SCENE, _LABEL, _TEXT, _BEFORE, _AFTER, _ANCHOR = range(6)
_SURROUNDINGS = ((_ANCHOR, _BEFORE, _AFTER), (_BEFORE, _AFTER), (_BEFORE,), (_AFTER,), (_ANCHOR,))
# What two texts must have in common, from the surest sign to the weakest.
_LIKENESSES = [
    itemgetter(_TEXT, *place, *around)
    for place in ((_SCENE, _LABEL), (_SCENE,), (_LABEL,), ())
    for around in (*_SURROUNDINGS, ())
]


def pair_equal(old: Sequence[SourceText], new: Sequence[SourceText]) -> dict[int, int]:
    """By index in `new`, the index in `old` of the same words. Neighbours tell copies apart."""
    if len(old) == len(new) and all(a[:3] == b[:3] for a, b in zip(old, new, strict=True)):
        return {index: index for index in range(len(new))}
    old_counts, new_counts = (Counter(each.text for each in texts) for texts in (old, new))
    unique = {text for text, count in new_counts.items() if count == 1 == old_counts[text]}
    places = {each.text: index for index, each in enumerate(old) if each.text in unique}
    pairs = {index: places[each.text] for index, each in enumerate(new) if each.text in unique}
    olds, news = _copies(old, unique, new_counts), _copies(new, unique, old_counts)
    for likeness in _LIKENESSES:
        waiting: defaultdict[object, deque[int]] = defaultdict(deque)
        for index, traits in olds.items():
            waiting[likeness(traits)].append(index)
        for index, traits in list(news.items()):
            if alike := waiting.get(likeness(traits)):
                pairs[index] = alike.popleft()
                del olds[pairs[index]], news[index]
    return pairs


def _copies(
    texts: Sequence[SourceText], unique: set[str], others: Counter[str]
) -> dict[int, tuple[str, ...]]:
    """By index, the traits of the repeated texts. An anchor is the last text that is not one."""
    copies: dict[int, tuple[str, ...]] = {}
    anchor = ""
    words = ["", *(each.text for each in texts), ""]
    for index, each in enumerate(texts):
        if each.text in unique:
            anchor = each.text
        elif each.text in others:
            copies[index] = (*each[:3], words[index], words[index + 2], anchor)
    return copies
