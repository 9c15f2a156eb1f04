"""Finds a saved statement again, in a scene that its author may have edited since."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from webgal_py.story.saving import schema
from webgal_py.story.saving.outline import FAR, SceneIndex, StatementId

# How many statements in a row may have been rewritten: between two that still stand; beside one.
_REWRITTEN_BETWEEN, _REWRITTEN_BESIDE = 6, 2
_LONGEST_INSERTION = 400
_COPIES_TRIED = 32
_LIKE_NEIGHBOURS = 2  # what it takes to believe a repeated statement
_SEARCHES = 3000  # A real save needs far fewer; a made-up one must not take minutes.

Match = Callable[[int], int | None]


class FoundPlace(NamedTuple):
    at: int
    is_there: bool = True  # False: it was deleted, and the statement at that index came after it


class _Anchor(NamedTuple):
    old: int
    new: int


class StatementFinder:
    """`old` indexes count in the scene that was saved, `new` ones in the scene as it is."""

    def __init__(self, outline: schema.Outline | None, scene_index: SceneIndex) -> None:
        self.scene_index = scene_index
        self._ids = {
            passage.first + offset: StatementId.from_text(text)
            for passage in (outline.passages if outline else ())
            for offset, text in enumerate(passage.statements)
        }
        self._at_line = {saved.line: old for old, saved in self._ids.items()}
        self._searches = 0
        self.find = cache(self._search)
        self._most_similar = cache(self._most_similar_copy)

    def position(self, passed: int) -> int | None:
        """It follows the statement that ran last, so that lines added below it are played."""
        found = self.find(passed - 1) if passed else FoundPlace(0, is_there=False)
        return None if found is None else found.at + found.is_there

    def line(self, line: int) -> int | None:
        found = self.find(self._at_line[line]) if line in self._at_line else None
        return (
            self.scene_index.scene.statements[found.at].line if found and found.is_there else None
        )

    def _search(self, old: int) -> FoundPlace | None:
        if old not in self._ids:
            return None
        if old < len(self.scene_index) and self.scene_index.id_at(old) == self._ids[old]:
            return FoundPlace(old)
        only = self._only_copy(old)
        if only is not None and self._like_neighbours(old, only):
            return FoundPlace(only)
        self._searches += 1
        if self._searches > _SEARCHES:
            return None
        # Where one line alone has moved, play stays with its old neighbours.
        if found := self._among_neighbours(old, self._only_copy):
            return found
        new = self._most_similar(old) if only is None else only
        return self._among_neighbours(old, self._most_similar) if new is None else FoundPlace(new)

    def _among_neighbours(self, old: int, match: Match) -> FoundPlace | None:
        above, below = self._anchor(old, -1, match), self._anchor(old, 1, match)
        if above and below and 0 < below.new - above.new <= _LONGEST_INSERTION:
            return self._lined_up(old, above, below.old, below.new)
        # They have been moved apart, or one is gone.
        for anchor, other, step in ((above, below, 1), (below, above, -1)):
            end = other.old - step if other else self._edge(old, step)
            if anchor and (found := self._lined_up(old, anchor, end)):
                return found
        return None

    def _only_copy(self, old: int) -> int | None:
        saved = self._ids[old]
        copies = self.scene_index.indexes.get(saved.digest, [])
        return copies[0] if saved.copies == len(copies) == 1 else None

    def _most_similar_copy(self, old: int) -> int | None:
        """Of equal statements, the one with most of the same neighbours, then the same number."""
        saved = self._ids[old]
        copies = self.scene_index.indexes.get(saved.digest, [])
        first = max(0, min(saved.copy - _COPIES_TRIED // 2, len(copies) - _COPIES_TRIED))
        ranks = [
            (self._like_neighbours(old, new), -abs(number - saved.copy), new)
            for number, new in enumerate(copies[first : first + _COPIES_TRIED], first + 1)
        ]
        likeness, _, new = max(ranks, default=(0, 0, 0))
        return new if likeness >= _LIKE_NEIGHBOURS else None

    def _like_neighbours(self, old: int, new: int) -> int:
        count, digests = 0, self.scene_index.digests
        for step in (-1, 1):
            for offset in range(step, step * FAR, step):
                saved = self._ids.get(old + offset)
                is_inside = 0 <= new + offset < len(digests)
                if not (saved and is_inside and saved.digest == digests[new + offset]):
                    break
                count += 1
        return count

    def _anchor(self, old: int, step: int, match: Match) -> _Anchor | None:
        """The nearest statement that way that can be told for sure."""
        for index in range(old + step, self._edge(old, step) + step, step):
            if (new := match(index)) is not None:
                return _Anchor(index, new)
        return None

    def _edge(self, old: int, step: int) -> int:
        index = old
        while index + step in self._ids and abs(index - old) < FAR:
            index += step
        return index

    def _lined_up(
        self, old: int, anchor: _Anchor, end: int, new_end: int | None = None
    ) -> FoundPlace | None:
        """Compare the old statements from `anchor` to `end` with the new ones there."""
        start, new_start = anchor
        step, is_closed = 1 if start < old else -1, new_end is not None
        if new_end is None:
            new_end = min(max(new_start + end - start + step * FAR, 0), len(self.scene_index) - 1)
        olds, news = range(start, end + step, step), range(new_start, new_end + step, step)
        before = [self._ids[index].digest for index in olds]
        after = [self.scene_index.digests[index] for index in news]
        at = olds.index(old)
        changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        kind, first, stop, new_first, new_stop = next(c for c in changes if c[1] <= at < c[2])
        if kind == "equal":
            is_believed = is_closed or first == 0 or stop - first > _LIKE_NEIGHBOURS
            return FoundPlace(news[new_first + at - first]) if is_believed else None
        if stop - first > (_REWRITTEN_BETWEEN if stop < len(olds) else _REWRITTEN_BESIDE):
            return None
        command = self._ids[old].command
        earlier = sum(self._ids[index].command == command for index in olds[first:at])
        statements = self.scene_index.scene.statements
        rewordings = [n for n in news[new_first:new_stop] if statements[n].command == command]
        if earlier < len(rewordings):
            return FoundPlace(rewordings[earlier])
        gap = min(new_first + at - first, new_stop)
        return FoundPlace(new_start + gap if step > 0 else new_start - gap + 1, is_there=False)
