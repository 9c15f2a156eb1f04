"""One language's translations, and the languages that a game has."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted, suggest
from webgal_py.project.game import Game, scene_name
from webgal_py.script.parser import Scene
from webgal_py.story.translation.language_codes import nearest_language, same_language
from webgal_py.story.translation.matching import pair_equal
from webgal_py.story.translation.po_file import is_done, read_po, source_of
from webgal_py.story.translation.source_texts import SourceText, texts_of

FOLDER = "translation"
ORIGINAL = "original"  # for a source whose language config.txt does not name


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


def source_language(game: Game) -> str:
    """`Default_Language` stands in for `Story_language`, unless the story is translated into it."""
    if named := game.config.get("Story_language"):
        return named
    usual = game.config.get("Default_Language", "")
    return usual if usual and not same_language(usual, _translated_into(game)) else ORIGINAL


def languages_of(game: Game) -> list[str]:
    """The source first."""
    source = source_language(game)
    return [source, *(n for n in _translated_into(game) if not same_language(n, [source]))]


def in_language(game: Game, asked: str | None) -> Game:
    """As `--language` asks: `ja`, or `ja,en` for a second under it. Raises GameError."""
    if not asked:
        return game
    first, _, second = asked.replace("，", ",").partition(",")
    languages = (_language_named(game, first), second and _language_named(game, second))
    game.files.replacements = files_folder(game, languages[0])
    return replace(game, languages=languages)


def files_folder(game: Game, language: str) -> str:
    """Where that language has voices, pictures and fonts of its own; empty if it has none."""
    name = language != source_language(game) and same_language(
        language, game.files.folders_in(FOLDER)
    )
    return f"{FOLDER}/{name}" if name else ""


def _language_named(game: Game, name: str) -> str:
    known = languages_of(game)
    if found := nearest_language(name, known):
        return found
    message = f"this game has no language {quoted(name)}"
    raise fault("unknown-language", message, suggest(name, known, f"it has {', '.join(known)}"))


def _translated_into(game: Game) -> list[str]:
    names = [n[:-3] for n in game.files.names_in(FOLDER) if n.lower().endswith(".po")]
    names += [n for n in game.files.folders_in(FOLDER) if not same_language(n, names)]
    return sorted(name for name in names if name and not name.startswith((".", "~")))
