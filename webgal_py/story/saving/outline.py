"""The statements around each place that a save names, by which the place is found again."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from webgal_py.diagnostics import GameError
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement
from webgal_py.story.library import Library
from webgal_py.story.line_ids import digest_in
from webgal_py.story.saving.document import Json

# To each side of a place: at least NEAR statements, and on to FAR for one that is not repeated.
NEAR, FAR = 8, 40


class StatementId(NamedTuple):
    """One statement. Of `copies` equal ones in its scene, it is number `copy`, from 1."""

    line: int
    command: str
    digest: str
    copy: int = 1
    copies: int = 1

    def to_text(self) -> str:
        text = f"{self.line} {self.command} {self.digest}"
        return text if self.copies == 1 else f"{text} {self.copy}/{self.copies}"

    @classmethod
    def from_text(cls, text: str) -> "StatementId":
        line, command, digest, *count = text.replace("/", " ").split()
        return cls(int(line), command, digest, *map(int, count))


class SceneIndex:
    """A whole scene's statement ids."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.digests = [digest_in(scene, statement) for statement in scene.statements]
        self.indexes: dict[str, list[int]] = {}  # by digest
        for index, digest in enumerate(self.digests):
            self.indexes.setdefault(digest, []).append(index)
        self._lines = [statement.line for statement in scene.statements]

    def __len__(self) -> int:
        return len(self.digests)

    def id_at(self, index: int) -> StatementId:
        statement, digest = self.scene.statements[index], self.digests[index]
        copies = self.indexes[digest]
        copy = bisect_left(copies, index) + 1
        return StatementId(statement.line, statement.command, digest, copy, len(copies))

    def index_of(self, line: int) -> int:
        return bisect_left(self._lines, line)

    def outline(self, places: Iterable[int]) -> Json:
        passages: list[Json] = []
        end = 0
        for place in sorted(index for index in places if 0 <= index < len(self)):
            first = place if place <= end and passages else self._reach(place, -1)
            if not passages or first > end:
                passages.append({"first": first, "statements": []})
                end = first
            more = range(end, self._reach(place, 1) + 1)
            passages[-1]["statements"] += [self.id_at(index).to_text() for index in more]
            end += len(more)
        return {"length": len(self), "passages": passages}

    def _reach(self, place: int, step: int) -> int:
        last = len(self) - 1
        index = min(max(place + step * NEAR, 0), last)
        while 0 < index < last and abs(index - place) < FAR:
            if len(self.indexes[self.digests[index]]) == 1:
                break
            index += step
        return index


class SceneIndexes:
    """Indexes a game's scenes, each once."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._by_path: dict[str, SceneIndex] = {}

    def of(self, path: str) -> SceneIndex:
        scene, scene_index = self.library.scene(path), self._by_path.get(path)
        if scene_index is None or scene_index.scene is not scene:
            scene_index = self._by_path[path] = SceneIndex(scene)
        return scene_index

    def outlines(self, lines: Iterable[tuple[str, int]], places: Iterable[tuple[str, int]]) -> Json:
        """By scene, the statement ids around those lines and those indexes of statements."""
        named: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for path, line in lines:
            if line:
                named[path][0].append(line)
        for path, index in places:
            named[path][1].append(index)
        outlines = {}
        for path, (numbers, indexes) in sorted(named.items()):
            try:
                scene_index = self.of(path)
            except GameError:  # The rest of the save is still worth having.
                continue
            outlines[path] = scene_index.outline({*indexes, *map(scene_index.index_of, numbers)})
        return outlines


def fingerprint(statement: Statement) -> str:
    """Unlike its digest, it changes with any argument."""
    text = json.dumps([statement.command, statement.content, sorted(statement.args.items())])
    return blake2b(text.encode(), digest_size=5).hexdigest()
