"""Which of a translation's entries belongs to each of a game's texts."""

from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.story.translation.matching import pair_equal
from webgal_py.story.translation.source_texts import SourceText
from webgal_py.tools.translate.rewording import pair_reworded


class Comparison(NamedTuple):
    """By index among the game's texts, an index among the written ones."""

    equal: dict[int, int]
    reworded: dict[int, int]


def compare(written: Sequence[SourceText], texts: Sequence[SourceText]) -> Comparison:
    """`written` may be in any order, as a translator's tool may have sorted it."""
    scenes = {name: n for n, name in enumerate(dict.fromkeys(each.scene for each in texts))}

    def place(index: int) -> tuple[int, str, int]:
        each = written[index]
        return scenes.get(each.scene, len(scenes)), each.scene, each.origin.line

    order = sorted(range(len(written)), key=place)
    old = [written[index] for index in order]
    equal = pair_with_their_kind(old, texts)
    pairs = (equal, pair_reworded(old, texts, equal))
    return Comparison(*({new: order[index] for new, index in each.items()} for each in pairs))


def pair_with_their_kind(old: Sequence[SourceText], new: Sequence[SourceText]) -> dict[int, int]:
    """`pair_equal`, but a name pairs only with the same name, and a line only with a line."""
    names = {each[:3]: index for index, each in enumerate(old) if not each.scene}
    pairs = {index: names[each[:3]] for index, each in enumerate(new) if each[:3] in names}
    olds, news = ([n for n, each in enumerate(texts) if each.scene] for texts in (old, new))
    lines = pair_equal([old[index] for index in olds], [new[index] for index in news])
    return pairs | {news[after]: olds[before] for after, before in lines.items()}
