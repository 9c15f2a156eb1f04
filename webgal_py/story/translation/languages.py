"""The languages that a game has, and where each keeps its files."""

from dataclasses import replace

from webgal_py.diagnostics import fault, quoted, suggest
from webgal_py.project.game import Game
from webgal_py.story.translation.language_codes import nearest_language, same_language

FOLDER = "translation"
ORIGINAL = "original"  # for a source whose language config.txt does not name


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
