"""The game under check: its scenes, and what the checks learn of it and share."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from webgal_py.character.items import split_look
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Meaning
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement
from webgal_py.story.profile import Profile
from webgal_py.story.state import Origin
from webgal_py.tools.check.cached_files import CachedFiles, FileRequest, RecordingLibrary
from webgal_py.tools.check.variable_names import Variables

if TYPE_CHECKING:
    from webgal_py.models.scripts.runtimes import RuntimeKind


class CheckContext:
    def __init__(self, game: Game, library: RecordingLibrary | None = None) -> None:
        """An editor passes the `library` of its last check, with all that it has read."""
        files = game.files
        self.files = files if isinstance(files, CachedFiles) else CachedFiles(files.root)
        self.game = replace(game, files=self.files)
        self.library = library or RecordingLibrary(self.game)
        self.settings = Profile.fresh(game.config).globals
        # The file that the user named, if it is not the whole game.
        named = posixpath.join(game.scene_folder, game.first_scene.replace("\\", "/"))
        self.only = posixpath.normpath(named) if game.is_one_scene else None
        self.unreadable: list[Diagnostic] = []
        self.uses: dict[FileRequest, dict[Origin, None]] = {}
        # Paths with * for what is filled in. Each file that fits one may be in use.
        self.patterns: set[str] = set()
        self.runtimes: set[RuntimeKind] = set()  # that its models need

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """All that lie in scene/, and any others that those name."""
        folder = self.game.scene_folder
        pending = self.game.scene_files()
        pending += [self.only] if self.only else []
        if folder and self.files.has(folder, "start.txt"):
            pending.append(self.files.find(folder, "start.txt"))
        scenes: dict[str, Scene] = {}
        tried = set(pending)
        for path in pending:
            try:
                scene = self.library.scene(self.files.find("", path))
            except GameError as error:
                self.unreadable.append(replace(error.diagnostic, file=path))
                continue
            scenes[scene.file] = scene
            for name in _scenes_named_in(scene):
                with suppress(GameError):  # The line that names it will report that.
                    if (named := self.files.find(folder, name)) not in tried:
                        tried.add(named)
                        pending.append(named)
        return scenes

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.all_statements(), self.game.config)

    def all_statements(self) -> Iterator[Statement]:
        return (statement for scene in self.scenes.values() for statement in scene.statements)

    def checked_scenes(self) -> list[Scene]:
        return [scene for scene in self.scenes.values() if self.only in (None, scene.file)]

    def checked_statements(self) -> Iterator[Statement]:
        return (statement for scene in self.checked_scenes() for statement in scene.statements)

    def character_in(self, content: str) -> str:
        """The character that a line names; if there is none such, as the line spells it."""
        with suppress(GameError):
            return self.library.mention(content).name
        return split_look(content)[0]

    def use(self, request: FileRequest, origin: Origin) -> list[Diagnostic]:
        """Note a file that no reducer asks for. Gives the fault, if it is not there."""
        self.note_use(request, origin)
        missing = self.library.missing(request.folder, request.name, confined=request.is_part)
        return [fault.at(*origin) for fault in missing]

    def note_use(self, request: FileRequest, origin: Origin) -> None:
        self.uses.setdefault(request, {})[origin] = None


def _scenes_named_in(scene: Scene) -> Iterator[str]:
    for statement in scene.statements:
        if statement.declaration.folder == "scene":
            yield statement.content
        elif statement.content_is(Meaning.OPTIONS):
            yield from (o.target for o in parse_options(statement.content) if "." in o.target)
