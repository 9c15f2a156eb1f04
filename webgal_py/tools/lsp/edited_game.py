"""A game as the editor has it: the files on disk, with the open scenes in their place."""

import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.files import too_large
from webgal_py.project.game import open_game
from webgal_py.project.text import encoding_of
from webgal_py.story.translation.languages import FOLDER
from webgal_py.tools.check.cached_files import CachedFiles, RecordingLibrary
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.checker import check_without_routes
from webgal_py.tools.lsp.mentions import Kind, Mention
from webgal_py.tools.lsp.scene_text import SceneText, SourceLine


class _EditedFiles(CachedFiles):
    def __init__(self, root: Path, open_scenes: dict[str, SceneText]) -> None:
        super().__init__(root)
        self._open = open_scenes

    def read(self, path: str, limit: int) -> bytes:
        if path not in self._open:
            return super().read(path, limit)
        if len(data := "\n".join(self._open[path].rows).encode(errors="replace")) > limit:
            raise too_large(path, limit)
        return data

    def _look_for(self, folder: str, name: str, confined: bool) -> str | None:
        path = posixpath.normpath(posixpath.join(folder, name))
        return path if path in self._open else super()._look_for(folder, name, confined)


class _EditedLibrary(RecordingLibrary):
    def forget_scene(self, path: str) -> None:
        self._scenes.pop(path, None)


class EditedGame:
    """`place` is a game's folder, or a scene that lies in no scene/ folder."""

    def __init__(self, place: Path) -> None:
        self.place = place
        self.open: dict[str, SceneText] = {}
        self._on_disk: dict[str, SceneText | None] = {}
        self._faults: dict[str, list[Diagnostic]] = {}
        self._load()

    def _load(self) -> None:
        game = open_game(self.place)
        self.files = _EditedFiles(game.files.root, self.open)
        self.game = replace(game, files=self.files)
        self.library = _EditedLibrary(self.game)
        self._listed = self.game.scene_files()

    def edit(self, file: str, text: str | None) -> None:
        """None closes it."""
        was_open = file in self.open
        if text is None:
            self.open.pop(file, None)
        else:
            self.open[file] = SceneText(file, text)
        self.library.forget_scene(file)
        self._faults.clear()
        if file not in self._listed and was_open != (file in self.open):
            self.reread([file])  # Lines that name it may have been told that it is missing.

    def reread(self, changed: Collection[str]) -> None:
        """Take in what has changed on disk."""
        self._faults.clear()
        for file in changed:
            self._on_disk.pop(file, None)
            self.library.forget_scene(file)
        if not all(file in self._listed and self.on_disk(file) for file in changed):
            with suppress(GameError):  # While its folder is away, the game stays as it was.
                self._load()

    def on_disk(self, file: str) -> SceneText | None:
        if file not in self._on_disk:
            self._on_disk[file] = None
            with suppress(GameError):
                limit = limits.TRANSLATION_BYTES if _is_translation(file) else limits.SCENE_BYTES
                data = CachedFiles.read(self.files, self.files.find("", file), limit)
                text = data.decode(encoding_of(data)[0], "replace").removeprefix("\ufeff")
                self._on_disk[file] = SceneText(file, text)
        return self._on_disk[file]

    def text_of(self, file: str) -> SceneText | None:
        return self.open.get(file) or self.on_disk(file)

    def is_saved(self, file: str) -> bool:
        """Some editors send a last line end that the file lacks."""
        shown, saved = self.text_of(file), self.on_disk(file)
        texts = {"\n".join(each.rows).rstrip("\n") if each else None for each in (shown, saved)}
        return len(texts) == 1

    def scene_files(self) -> list[str]:
        return list(dict.fromkeys([*self._listed, *self.open]))

    def scenes(self) -> Iterator[SceneText]:
        return filter(None, map(self.text_of, self.scene_files()))

    def translations(self) -> Iterator[SceneText]:
        """Read anew: the editor may have saved one a moment ago."""
        for name in filter(_is_translation, self.files.names_in(FOLDER)):
            with suppress(GameError):  # `check` tells of one that cannot be read.
                file = self.files.find(FOLDER, name)
                self._on_disk.pop(file, None)
                yield from filter(None, [self.on_disk(file)])

    def mentions(self, kind: Kind) -> Iterator[tuple[SceneText, SourceLine, Mention]]:
        return ((scene, *each) for scene in self.scenes() for each in scene.mentions[kind])

    def faults_in(self, file: str) -> list[Diagnostic]:
        """All that the checker finds in an open scene without following routes."""
        if file not in self._faults:
            context = CheckContext(self.game, self.library)
            context.only = file
            self._faults[file] = check_without_routes(context)
        return self._faults[file]


def _is_translation(file: str) -> bool:
    return file.lower().endswith(".po")


def locate(scene: Path) -> tuple[Path, Path]:
    """What `EditedGame` takes for that scene, and the folder that its files are relative to."""
    for folder in scene.parents:
        if folder.name.lower() == "scene" and (folder.parent / "scene").is_dir():
            return folder.parent, folder.parent
    return scene, open_game(scene).files.root
