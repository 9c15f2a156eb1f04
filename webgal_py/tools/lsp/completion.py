"""What may be typed at the cursor."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from webgal_py.character.items import split_items
from webgal_py.diagnostics import GameError
from webgal_py.motion.transform import PAIRS, SINGLES
from webgal_py.script.declarations import COMMANDS, POSITIONS, Flow, Meaning
from webgal_py.script.values import to_text
from webgal_py.story.framing import BUILT_IN_FRAMINGS
from webgal_py.story.names import COMBATANT_KEYS
from webgal_py.story.state import BACKGROUND, CAMERA
from webgal_py.tools.lsp import manual
from webgal_py.tools.lsp.asset_names import (
    MODEL_NAMES,
    animation_names,
    files_for,
    names_of_model,
    skill_names,
)
from webgal_py.tools.lsp.edited_game import EditedGame
from webgal_py.tools.lsp.line_syntax import split_line
from webgal_py.tools.lsp.looks import LineLooks, fitting_items, removable_items
from webgal_py.tools.lsp.mentions import CURSOR, Kind, Mention, mentions_in
from webgal_py.tools.lsp.scene_text import Point, SceneText, joined_rows

_LAST_ITEM = re.compile(r"(.*[,，]|)\s*([+!]?)\s*(.*)", re.DOTALL)
_FIRST_WORD = re.compile(rf"\s*(\w*){CURSOR}")


class Suggestion(NamedTuple):
    label: str
    kind: Kind
    suffix: str = ""  # inserted after the label
    detail: str = ""
    about: str = ""  # Markdown


class Completions(NamedTuple):
    typed: str  # what stands before the cursor, and is replaced
    suggestions: list[Suggestion]


def complete(game: EditedGame, scene: SceneText, point: Point) -> Completions:
    rows = scene.line_at(point.row).rows
    marked = [row.replace(CURSOR, "_") for row in scene.rows[rows.start : rows.stop]]
    row = marked[point.row - rows.start]
    marked[point.row - rows.start] = row[: point.column] + CURSOR + row[point.column :]
    text = next(line.text for line in joined_rows(marked) if CURSOR in line.text)
    completer = _Completer(game, scene, point, text)
    with suppress(GameError):  # The line's diagnostic tells of that.
        found = completer.at_cursor()
        # An editor can replace only what is on the cursor's row.
        if row[: point.column].endswith(found.typed):
            unique = {each.label: each for each in found.suggestions if each.label}
            return Completions(found.typed, list(unique.values()))
    return Completions("", [])


def _plain(names: Iterable[str], kind: Kind) -> list[Suggestion]:
    return [Suggestion(name, kind) for name in names]


class _Completer:
    def __init__(self, game: EditedGame, scene: SceneText, point: Point, text: str) -> None:
        self._game, self._scene, self._point, self._text = game, scene, point, text
        self._library = game.library
        self._syntax = split_line(text)
        self._after = text.partition(CURSOR)[2]

    def at_cursor(self) -> Completions:
        if start := _FIRST_WORD.match(self._text):
            return Completions(start[1], list(self._heads()))
        around = [each for each in mentions_in(self._text) if CURSOR in each.name]
        if not around:
            return Completions("", [])
        mention = min(around, key=lambda each: each.end - each.start)
        typed = self._text[mention.start :].partition(CURSOR)[0]
        if mention.kind is Kind.LOOK:
            return self._look(typed)
        if mention.kind is Kind.ITEMS:
            return self._items_of_argument(mention.key, typed)
        if mention.kind is Kind.FILE and mention.command == "miniAvatar":
            look = self._look(typed)
            files = self._files(mention) if look.typed == typed else []
            return Completions(look.typed, [*look.suggestions, *files])
        return Completions(typed, list(self._names(mention, typed)))

    def _heads(self) -> Iterator[Suggestion]:
        colon = "" if re.match(r"\w*\s*[:：]", self._after) else ":"
        for name in self._written(Kind.SPEAKER):
            yield Suggestion(name, Kind.SPEAKER, colon)
        for name, command in COMMANDS.items():
            suffix = "" if command.flow is Flow.END else colon
            yield Suggestion(name, Kind.COMMAND, suffix, about=manual.about_command(name))

    def _names(self, mention: Mention, typed: str) -> Iterable[Suggestion]:
        kind = mention.kind
        match kind:
            case Kind.ARGUMENT:
                return self._arguments(typed)
            case Kind.VARIABLE if mention.defines and mention.key not in self._declared():
                is_argument = mention.key != ""
                return [*self._variables(), *(self._arguments(typed) if is_argument else ())]
            case Kind.VARIABLE if mention.defines:
                return self._variables()
            case Kind.VARIABLE:
                return [*self._variables(), *_plain(self._fight_variables(), kind)]
            case Kind.FILE:
                return [*self._files(mention), *self._values(mention)]
            case Kind.LABEL:
                return self._labels(are_missing=mention.defines)
            case Kind.DESTINATION:
                return [*self._labels(), *_plain(files_for(self._game, "scene"), Kind.FILE)]
            case Kind.ANIMATION:
                names = [*animation_names(self._game), *["none"] * (not mention.key)]
                return [*_plain(names, kind), *self._values(mention)]
            case Kind.TARGET:
                return _plain(self._targets(mention), kind)
            case Kind.SKILL:
                skills = skill_names(self._game).items()
                return [Suggestion(id_, kind, detail=name) for id_, name in skills]
            case Kind.FIELD:
                return _plain((*PAIRS, "x", "y", *SINGLES, "duration", "ease"), kind)
            case Kind.SPEAKER:
                return _plain(self._written(kind), kind)
        return self._values(mention)

    def _declared(self) -> Iterable[str]:
        return COMMANDS[self._syntax.command].arguments

    def _arguments(self, typed: str) -> Iterator[Suggestion]:
        command = COMMANDS[self._syntax.command]
        written = {argument.name for argument in self._syntax.arguments}
        has_value = re.match(r"\w*=", self._after)
        for key, argument in command.arguments.items():
            if key not in written:
                is_flag = argument.kind is bool
                default = "" if is_flag or argument.default is None else to_text(argument.default)
                about = manual.about_argument(command.name, key)
                suffix = "" if is_flag or has_value else "="
                yield Suggestion(key, Kind.ARGUMENT, suffix, default, about)
        if typed and command.content is Meaning.DIALOGUE and "vocal" not in written:
            voices = (name for name in files_for(self._game, "vocal") if name.startswith(typed))
            yield from _plain(voices, Kind.FILE)

    def _variables(self) -> list[Suggestion]:
        names = self._written(Kind.VARIABLE, are_defined=True)
        settings = [
            Suggestion(k, Kind.VARIABLE, detail="config.txt") for k in self._game.game.config
        ]
        return [*_plain(names, Kind.VARIABLE), *settings]

    def _fight_variables(self) -> Iterator[str]:
        for name in sorted({m.name for m in self._elsewhere(Kind.TARGET) if m.is_enrolled}):
            yield from (f"{name}.{key}" for key in COMBATANT_KEYS)
        if any(m.command == "onSkillMessage" for m in self._elsewhere(Kind.LABEL)):
            yield from ("skillMessage", "skillSender", "skillArg1")

    def _files(self, mention: Mention) -> list[Suggestion]:
        flow = COMMANDS[mention.command].flow
        can_be_none = not mention.key and flow in (Flow.NEXT, Flow.CLICK)
        return _plain([*files_for(self._game, mention.folder), *["none"] * can_be_none], Kind.FILE)

    def _labels(self, are_missing: bool = False) -> list[Suggestion]:
        """After `label:`, those that lines jump to and that no line marks yet."""
        mentions = self._scene.mentions
        marked = dict.fromkeys(m.name for _, m in mentions[Kind.LABEL] if m.defines)
        if not are_missing:
            return _plain(marked, Kind.LABEL)
        wanted = (m.name for _, m in (*mentions[Kind.LABEL], *mentions[Kind.DESTINATION]))
        return _plain((n for n in wanted if n not in marked and "." not in n), Kind.LABEL)

    def _targets(self, mention: Mention) -> list[str]:
        ids = self._written(Kind.TARGET, are_defined=True)
        if mention.defines:
            return ids
        places = [f"fig-{position}" for position in POSITIONS]
        return [*self._library.character_names(), *ids, *places, BACKGROUND, CAMERA]

    def _values(self, mention: Mention) -> list[Suggestion]:
        """The words that the declaration lists; else what the game's other lines have there."""
        command = COMMANDS[mention.command]
        argument = command.arguments.get(mention.key)
        words: Iterable[str] = argument.words if argument else command.words
        if argument and argument.kind is bool:
            words = ("true", "false")
        elif mention.key == "framing" and (name := self._looks().subject()):
            words = (*self._library.template(name).value.framings, *BUILT_IN_FRAMINGS)
        elif mention.key in MODEL_NAMES and (own := self._model_names(mention.key)):
            words = own
        elif not words and mention.kind is Kind.VALUE:
            slot = (mention.command, mention.key)
            words = [m.name for m in self._elsewhere(Kind.VALUE) if (m.command, m.key) == slot]
        return _plain(dict.fromkeys(words), Kind.VALUE)

    def _model_names(self, key: str) -> tuple[str, ...]:
        """Empty where the file's name is filled in, or a skeleton's runtime is absent."""
        folder, file = COMMANDS[self._syntax.command].folder, self._syntax.content.of(self._text)
        with suppress(GameError):
            return names_of_model(self._game, folder or "", file, key)
        return ()

    def _look(self, typed: str) -> Completions:
        for name in sorted(self._library.character_names(), key=len, reverse=True):
            sign, rest = typed[len(name) : len(name) + 1], typed[len(name) + 1 :]
            if not typed.casefold().startswith(name.casefold()) or sign not in ("/", "."):
                continue
            if sign == ".":
                return Completions(rest, self._presets(name))
            return self._items(name, rest)
        return Completions(typed, _plain([*self._library.character_names(), "none"], Kind.LOOK))

    def _items_of_argument(self, key: str, typed: str) -> Completions:
        if (name := self._looks().subject()) is None:
            return Completions("", [])
        if key == "preset":
            return Completions(typed, self._presets(name))
        content = self._syntax.content.of(self._text)
        return self._items(name, typed, content if self._syntax.command != "say" else "")

    def _presets(self, name: str) -> list[Suggestion]:
        presets = self._library.template(name).value.presets.items()
        return [Suggestion(k.removeprefix("."), Kind.ITEMS, "", ", ".join(v)) for k, v in presets]

    def _items(self, name: str, typed: str, content: str = "") -> Completions:
        template, worn = self._library.template(name).value, self._looks().worn_by(name)
        last = _LAST_ITEM.fullmatch(typed)
        assert last is not None
        later = re.match(r"[^,，;]*+([^;]*?)(?: -|;|$)", self._after)
        preset = split_items(self._library.mention(content).preset) if content else ()
        written = (*preset, *split_items(last[1]), *split_items(later[1] if later else ""))
        items = (removable_items if last[2] == "!" else fitting_items)(template, worn, written)
        details = {each.label: each.detail for each in self._presets(name)}
        return Completions(
            last[3], [Suggestion(item, Kind.ITEMS, detail=details.get(item, "")) for item in items]
        )

    def _looks(self) -> LineLooks:
        return LineLooks(self._library, self._scene, self._scene.line_at(self._point.row))

    def _elsewhere(self, kind: Kind) -> Iterator[Mention]:
        """What is half typed at the cursor is not offered back."""
        here = self._scene.line_at(self._point.row)
        return (mention for _, line, mention in self._game.mentions(kind) if line is not here)

    def _written(self, kind: Kind, are_defined: bool = False) -> list[str]:
        names = {m.name for m in self._elsewhere(kind) if m.defines or not are_defined}
        return sorted(name for name in names if kind is Kind.SPEAKER or "{" not in name)
