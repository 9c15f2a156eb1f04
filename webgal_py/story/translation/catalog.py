"""One language's translations, from its `.po` file."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game, scene_name
from webgal_py.script.parser import Scene
from webgal_py.story.translation.languages import FOLDER, source_language
from webgal_py.story.translation.matching import pair_equal
from webgal_py.story.translation.po_file import is_done, read_po, source_of
from webgal_py.story.translation.source_texts import SourceText, texts_of


class _Entry(NamedTuple):
    source: SourceText
    text: str  # empty where it is missing or fuzzy


class Catalog:
    """A damaged file gives an empty one, with the fault among its `problems`."""

    def __init__(self, game: Game, language: str) -> None:
        self._game = game
        self.names: dict[tuple[str, str], str] = {}  # by label and source
        self._entries: dict[str, list[_Entry]] = defaultdict(list)  # by scene
        self._lines: dict[str, tuple[Scene, dict[tuple[int, str], str]]] = {}
        self.problems: tuple[Diagnostic, ...] = ()
        if language == source_language(game) or not game.files.has(FOLDER, f"{language}.po"):
            return
        try:
            po, self.problems = read_po(game.files, game.files.find(FOLDER, f"{language}.po"))
        except GameError as error:
            self.problems = (error.diagnostic,)
            return
        for entry in po:
            source, text = source_of(entry), entry.msgstr if is_done(entry) else ""
            if source.scene and not entry.obsolete:
                self._entries[source.scene].append(_Entry(source, text))
            elif text:
                self.names[source.label, source.text] = text

    def lines(self, scene: Scene) -> Mapping[tuple[int, str], str]:
        """By line and part. The scene may have been edited since its entries were written."""
        if scene.file not in self._lines or self._lines[scene.file][0] is not scene:
            folder = self._game.scene_folder
            entries = self._entries_for(scene_name(scene.file, folder))
            texts = [each for each in texts_of(scene, folder) if each.scene] if entries else []
            pairs = pair_equal([entry.source for entry in entries], texts)
            found = {
                (texts[new].origin.line, texts[new].part): entries[old].text
                for new, old in pairs.items()
                if entries[old].text
            }
            self._lines[scene.file] = (scene, found)
        return self._lines[scene.file][1]

    def _entries_for(self, scene: str) -> list[_Entry]:
        """A scene that has none may have been renamed: it is offered those of the missing ones."""
        game, entries = self._game, self._entries
        gone = (name for name in entries if not game.files.has(game.scene_folder, name))
        return [
            entry
            for name in ([scene] if scene in entries else gone)
            for entry in sorted(entries[name], key=lambda each: each.source.origin)
        ]
