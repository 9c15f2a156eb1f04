"""Where a name is defined and used, and renaming it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from webgal_py.diagnostics import GameError, quoted
from webgal_py.project.config import read_settings
from webgal_py.project.json_text import JsonPath
from webgal_py.script.declarations import ARGUMENT_NAMES
from webgal_py.story.names import COMBATANT_KEYS
from webgal_py.story.speakers import avatar_character
from webgal_py.tools.lsp.edited_game import EditedGame
from webgal_py.tools.lsp.looks import LineLooks
from webgal_py.tools.lsp.mentions import PATH_TO_VARIABLE, Kind, Mention
from webgal_py.tools.lsp.scene_text import Edit, Point, Region, SceneText, SourceLine

_VARIABLE = re.compile(r"(?!(?:true|false|null|none|random|Infinity)$)[^\W\d]\w*")
_LABEL = re.compile(r"(?!(?:none|true|false)$)[^\s:;|{}\\.：；-][^\s:;|{}\\.：；]*")
_ITEM = re.compile(r"[^,，/+!\s][^,，/]*")
# The kinds of mention that may name a thing of each kind.
_NAMED_BY = {
    Kind.LABEL: (Kind.LABEL, Kind.DESTINATION),
    Kind.FILE: (Kind.FILE, Kind.DESTINATION),
    Kind.LOOK: (Kind.LOOK, Kind.TARGET, Kind.FILE),
}


class Place(NamedTuple):
    file: str
    region: Region


class Symbol(NamedTuple):
    """What a mention names, however it is spelt."""

    kind: Kind
    name: str  # A file's is its path.
    scene: str = ""  # of a label


class RenameRefused(Exception):
    """Its text says why."""


def symbol_of(game: EditedGame, scene: SceneText, mention: Mention) -> Symbol | None:
    kind, name, library = mention.kind, mention.name, game.library
    if kind is Kind.DESTINATION:
        labels = (m.name for _, m in scene.mentions[Kind.LABEL] if m.defines)
        kind = Kind.LABEL if "." not in name or name in labels else Kind.FILE
    with suppress(GameError):
        if mention.command == "miniAvatar" and kind is Kind.FILE:
            kind = Kind.LOOK if avatar_character(name, library) else kind
        if kind is Kind.FILE:
            is_scene = mention.folder in ("", "scene")
            folder = game.game.scene_folder if is_scene else mention.folder
            return Symbol(kind, game.files.find(folder, name))
        if kind is Kind.LOOK or (kind is Kind.TARGET and name in library.character_names()):
            return Symbol(Kind.LOOK, library.mention(name).name)
        if kind is Kind.LABEL:
            return Symbol(kind, name, scene.file)
        if kind in (Kind.VARIABLE, Kind.ANIMATION, Kind.TARGET, Kind.SPEAKER, Kind.SKILL):
            return Symbol(kind, name)
    return None


def uses_of(game: EditedGame, symbol: Symbol) -> Iterator[tuple[SceneText, SourceLine, Mention]]:
    for scene in game.scenes():
        if symbol.scene in ("", scene.file):
            kinds = _NAMED_BY.get(symbol.kind, (symbol.kind,))
            found = [each for kind in kinds for each in scene.mentions[kind]]
            for line, mention in sorted(found, key=lambda each: each[0].rows.start):
                if symbol_of(game, scene, mention) == symbol:
                    yield scene, line, mention


def defining(game: EditedGame, symbol: Symbol) -> list[tuple[SceneText, SourceLine, Mention]]:
    """`knight.hp` comes from the line that enrols the knight."""
    found = [each for each in uses_of(game, symbol) if each[2].defines]
    owner, _, key = symbol.name.rpartition(".")
    if symbol.kind is Kind.VARIABLE and key in COMBATANT_KEYS:
        targets = game.mentions(Kind.TARGET)
        found += [each for each in targets if each[2].is_enrolled and each[2].name == owner]
    return found


def references(
    game: EditedGame, scene: SceneText, point: Point, with_definitions: bool
) -> list[Place]:
    _, mention = scene.mention_at(point)
    symbol = mention and symbol_of(game, scene, mention)
    return [
        Place(other.file, line.region_of(each))
        for other, line, each in (uses_of(game, symbol) if symbol else ())
        if with_definitions or not each.defines
    ]


def definitions(game: EditedGame, scene: SceneText, point: Point) -> list[Place]:
    line, mention = scene.mention_at(point)
    if mention is None:
        return []
    symbol = symbol_of(game, scene, mention)
    with suppress(GameError):
        if mention.kind is Kind.ITEMS and (name := LineLooks(game.library, scene, line).subject()):
            symbol = Symbol(Kind.LOOK, name)
        if symbol is None:
            return []
        if symbol.kind is Kind.SPEAKER and (name := game.library.speaking_as(symbol.name)):
            symbol = Symbol(Kind.LOOK, name)
        if symbol.kind is Kind.LOOK:
            return [_in_template(game, symbol.name, mention, line.offset_of(point))]
        if symbol.kind is Kind.FILE:
            return [_row_of(symbol.name, 1)]
        if symbol.kind is Kind.ANIMATION:
            return [_row_of(game.files.find("animation", f"{symbol.name}.json"), 1)]
        places = [Place(s.file, each.region_of(m)) for s, each, m in defining(game, symbol)]
        if symbol.kind is Kind.VARIABLE and symbol.name in game.game.config:
            number = read_settings(game.files)[0][symbol.name][1]
            places.insert(0, _row_of(game.files.find("", "config.txt"), number))
        return places[-1:] if symbol.kind is Kind.LABEL else places  # Jumps go to the last.
    return []


def renamable(game: EditedGame, scene: SceneText, point: Point) -> tuple[Symbol, Region]:
    line, mention = scene.mention_at(point)
    symbol = mention and symbol_of(game, scene, mention)
    if not (mention and symbol and symbol.kind in (Kind.LABEL, Kind.VARIABLE)):
        raise RenameRefused("only a label or a variable can be renamed")
    name = quoted(symbol.name)
    if "{" in symbol.name:
        raise RenameRefused(f"{name} is filled in as the game plays, so its uses cannot be found")
    if symbol.kind is Kind.VARIABLE and symbol.name in game.game.config:
        raise RenameRefused(f"{name} is a key of config.txt, so it cannot be renamed here")
    if symbol.kind is Kind.VARIABLE and not _is_defined(game, symbol):
        raise RenameRefused(f"no line sets {name}")
    return symbol, line.region_of(mention)


def rename(game: EditedGame, scene: SceneText, point: Point, name: str) -> dict[str, list[Edit]]:
    """The edits, by file. Raises RenameRefused where they would change what the game does."""
    symbol, _ = renamable(game, scene, point)
    uses, is_label = list(uses_of(game, symbol)), symbol.kind is Kind.LABEL
    if is_label and not _LABEL.fullmatch(name):
        raise RenameRefused(f"{quoted(name)} cannot be a label: use one word, with no . : ; or |")
    is_argument = any(m.key == symbol.name and m.defines for _, _, m in uses)
    if not is_label and (not _VARIABLE.fullmatch(name) or (is_argument and name in ARGUMENT_NAMES)):
        raise RenameRefused(f"{quoted(name)} cannot be a variable: use letters, digits and _")
    other = symbol._replace(name=name)
    # A bare word in `setVar:who=Ann` is text only for as long as no variable has that name.
    is_taken = _is_defined(game, other) if is_label else any(uses_of(game, other))
    if name != symbol.name and (is_taken or (not is_label and name in game.game.config)):
        raise RenameRefused(f"{quoted(name)} is in use already")
    edits: dict[str, list[Edit]] = {}
    for its_scene, line, mention in uses:
        edits.setdefault(its_scene.file, []).append(Edit(line.region_of(mention), name))
    if not is_label:
        for file, region in _fields_in_translations(game, symbol.name):
            edits.setdefault(file, []).append(Edit(region, name))
    return edits


def _fields_in_translations(game: EditedGame, variable: str) -> Iterator[Place]:
    """An entry is found by its source's words, so it would be lost if they alone changed."""
    field = re.compile(rf"(?<!\\)\{{(?:{PATH_TO_VARIABLE})?({re.escape(variable)})\}}")
    for text in game.translations():
        for number, row in enumerate(text.rows):
            for match in field.finditer(row):
                yield Place(text.file, Region(*(Point(number, at) for at in match.span(1))))


def _is_defined(game: EditedGame, symbol: Symbol) -> bool:
    return any(mention.defines for _, _, mention in uses_of(game, symbol))


def _in_template(game: EditedGame, name: str, mention: Mention, offset: int) -> Place:
    """Its figure.json, at the item that the cursor is on."""
    file = game.files.find("figure", f"{name}/figure.json")
    items = (m for m in _ITEM.finditer(mention.name) if m.end() >= offset - mention.start)
    item = next((match[0].strip() for match in items), "")
    item = item.removeprefix(f"{name.rpartition('/')[2]}.")
    with suppress(GameError):  # A broken file is the more worth opening.
        template = game.library.template(name).value
        path: JsonPath = []
        if template.preset_named(item):
            path = ["presets", item]
        elif layers := template.parts.get(item):
            path = layers[0].path
        return _row_of(file, game.files.read_json(file).place_of(path)[0] if path else 1)
    return _row_of(file, 1)


def _row_of(file: str, number: int) -> Place:
    start = Point(max(0, number - 1), 0)
    return Place(file, Region(start, start))
