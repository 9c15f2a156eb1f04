"""Finds a saved scene whose file is gone: renamed, or replaced by a translation of another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from webgal_py.diagnostics import GameError
from webgal_py.script.declarations import COMMANDS, Meaning
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement
from webgal_py.story.saving import schema
from webgal_py.story.saving.outline import SceneIndex, SceneIndexes, StatementId
from webgal_py.story.translation import labels
from webgal_py.story.translation.catalog import Catalog
from webgal_py.story.translation.languages import languages_of
from webgal_py.story.translation.source_texts import content_parts


class MovedScene(NamedTuple):
    scene_index: SceneIndex  # of the scene as it is, with the digests of that language
    language: str  # empty for the source


class MovedScenes:
    def __init__(self, indexes: SceneIndexes) -> None:
        self._indexes, self._library = indexes, indexes.library

    def find(self, outline: schema.Outline | None) -> MovedScene | None:
        """The scene that has most of the saved lines, if that is at least half of them."""
        passages = outline.passages if outline else ()
        saved = [StatementId.from_text(text) for each in passages for text in each.statements]
        # Staging is much the same in many scenes, so words count alone where there are any.
        worded = [s for s in saved if s.command in COMMANDS and COMMANDS[s.command].shows_text]
        wanted, whole = ({each.digest for each in ids} for ids in (worded or saved, saved))

        def shared(moved: MovedScene) -> tuple[int, int]:
            digests = moved.scene_index.indexes.keys()
            return len(digests & wanted), len(digests & whole)

        best = max(self._candidates if wanted else (), key=shared, default=None)
        return best if best and 2 * shared(best)[0] >= len(wanted) else None

    @cached_property
    def _candidates(self) -> list[MovedScene]:
        sources = list(self._scene_indexes())
        found = [MovedScene(each, "") for each in sources]
        for language in languages_of(self._library.game)[1:]:
            catalog = self._library.catalog(language)
            for each in (each for each in sources if catalog.lines(each.scene)):
                scene_index = SceneIndex(_translated(each.scene, catalog))
                scene_index.scene = each.scene
                found.append(MovedScene(scene_index, language))
        return found

    def _scene_indexes(self) -> Iterator[SceneIndex]:
        game = self._library.game
        for path in game.scene_files():
            with suppress(GameError):
                yield self._indexes.of(game.files.find("", path))


def _translated(scene: Scene, catalog: Catalog) -> Scene:
    """As a copy of the scene in that language would have been written."""
    lines = catalog.lines(scene)

    def translated(statement: Statement) -> Statement:
        if (speaker := statement.args.get("speaker")) and statement.content_is(Meaning.DIALOGUE):
            name = catalog.names.get((labels.SPEAKER, str(speaker)), speaker)
            statement = statement._replace(args={**statement.args, "speaker": name})
        content = lines.get((statement.line, ""), statement.content)
        if statement.content_is(Meaning.OPTIONS):
            for part, text in content_parts(statement).items():
                content = content.replace(text, lines.get((statement.line, part), text), 1)
        return statement._replace(content=content)

    return replace(scene, statements=tuple(map(translated, scene.statements)), as_written={})
