"""A game's files and library as they are at one moment, so that every answer can be kept."""

import os
import posixpath
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.files import GameFiles, fold
from webgal_py.project.folder_listings import Listing
from webgal_py.project.game import Game
from webgal_py.script.parser import Scene
from webgal_py.story.library import Library

if TYPE_CHECKING:
    from webgal_py.tools.check.model_facts import ModelFacts


class FileRequest(NamedTuple):
    """A file as a line names it."""

    folder: str
    name: str
    is_part: bool = False


class CachedFiles(GameFiles):
    """Paths come back as the disk spells them, also on systems that ignore letter case."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._answers: dict[FileRequest, str | Diagnostic] = {}
        self._listed: dict[str, Listing] = {}

    def find(self, folder: str, name: str, *, confined: bool = False) -> str:
        request = FileRequest(folder, name, confined)
        if request not in self._answers:
            try:
                self._answers[request] = super().find(folder, name, confined=confined)
            except GameError as error:
                self._answers[request] = error.diagnostic
        answer = self._answers[request]
        if isinstance(answer, Diagnostic):
            raise GameError(answer)
        return answer

    def found(self) -> frozenset[str]:
        """Every file that has been asked for by name."""
        return frozenset(path for path in self._answers.values() if isinstance(path, str))

    def _match(self, path: str) -> str | None:
        found = ""
        for step in path.split("/"):
            if found not in self._listed:
                self._listed[found] = self.listings.of(self.root / found)
            like = self._listed[found].spellings.get(fold(step))
            if not like:
                return path if os.path.exists(self.root / path) else None
            found = posixpath.join(found, step if step in like else like[0])
        return found


class RecordingLibrary(Library):
    """Notes which files the reducers ask for, so that no second list of them is needed."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.requests: list[FileRequest] = []
        self._models: dict[tuple[str, str], ModelFacts] = {}

    def model(self, path: str, kind: str) -> "ModelFacts":
        from webgal_py.tools.check.model_facts import ModelFacts  # Most games have no models.

        if (path, kind) not in self._models:
            self._models[path, kind] = ModelFacts(self.game, path, kind)
        return self._models[path, kind]

    def missing(self, folder: str, name: str, *, confined: bool = False) -> tuple[Diagnostic, ...]:
        self.requests.append(FileRequest(folder, name, confined))
        return super().missing(folder, name, confined=confined)

    def scene_named(self, name: str) -> Scene:
        self.requests.append(FileRequest(self.game.scene_folder, name))
        return super().scene_named(name)
