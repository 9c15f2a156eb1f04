"""Where the statements of scenes that have been edited are now."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from webgal_py.diagnostics import GameError
from webgal_py.script.parser import Scene
from webgal_py.story.library import Library
from webgal_py.story.line_ids import digest_in
from webgal_py.story.runner import Start
from webgal_py.story.saving import schema
from webgal_py.story.saving.outline import SceneIndex
from webgal_py.story.saving.statement_finder import StatementFinder
from webgal_py.story.state import Cursor, State


class LineMap:
    """From `scenes`, as they were, to the library's. A cursor stands just past its statement."""

    def __init__(self, scenes: Mapping[str, Scene], library: Library) -> None:
        self._scenes, self._library = scenes, library
        self._finders: dict[tuple[str, str], StatementFinder] = {}
        self.gone = {file for file in scenes if library.missing("", file)}

    def is_edited(self, file: str) -> bool:
        """True of a new scene too."""
        return self._scenes.get(file) is not self._library.scenes.get(file)

    def cursor(self, old: Cursor) -> Cursor | None:
        """None if its statement has left its scene."""
        if old.scene in self.gone:
            return None
        if not (old.position and old.scene in self._scenes and self.is_edited(old.scene)):
            return old
        found = self._finder(old.scene, old.scene).find(old.position - 1)
        return old._replace(position=found.at + 1) if found and found.is_there else None

    def cursor_in(self, file: str, old: Cursor) -> Cursor | None:
        """Its statement, word for word, in another scene."""
        if old.scene == file or not old.position or old.scene not in self._scenes:
            return None
        finder = self._finder(old.scene, file)
        found = finder.find(old.position - 1)
        scene = self._scenes[old.scene]
        digest = digest_in(scene, scene.statements[old.position - 1])
        is_same = found and found.is_there and finder.scene_index.digests[found.at] == digest
        return Cursor(file, found.at + 1) if found and is_same else None

    def state(self, old: State) -> State | None:
        """None if its line, or a call that led to it, is gone."""
        callers = []
        for caller in old.callers:
            if (place := self.cursor(caller.cursor)) is None:
                return None
            callers.append(caller._replace(cursor=place))
        cursor = self.cursor(old.cursor)
        return old._replace(cursor=cursor, callers=tuple(callers)) if cursor else None

    def start(self, old: Start) -> Start:
        try:
            file = self._library.scene_named(old.scene or self._library.game.first_scene).file
        except GameError:
            return old
        if old.line <= 1 or file not in self._scenes or not self.is_edited(file):
            return old
        finder = self._finder(file, file)
        found = finder.find(sum(s.line < old.line for s in self._scenes[file].statements))
        statements = finder.scene_index.scene.statements
        is_found = found and found.at < len(statements)
        return replace(old, line=statements[found.at].line) if found and is_found else old

    def new_name(self, file: str, changed: Iterable[str]) -> str | None:
        """Of the changed files, the one that holds just what a scene that is gone held."""
        digests = SceneIndex(self._scenes[file]).digests
        for path in sorted(changed):
            with suppress(GameError):
                scene = self._library.scene(self._library.game.files.find("", path))
                if scene.file not in self._scenes and SceneIndex(scene).digests == digests:
                    return scene.file
        return None

    def _finder(self, old: str, new: str) -> StatementFinder:
        if (old, new) not in self._finders:
            scene_index = SceneIndex(self._scenes[old])
            outline = schema.Outline.model_validate(scene_index.outline(range(len(scene_index))))
            self._finders[old, new] = StatementFinder(outline, SceneIndex(self._library.scene(new)))
        return self._finders[old, new]
