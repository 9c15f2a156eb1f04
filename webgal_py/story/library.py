"""A read-only, cached view of a game's scenes, templates, animations and skills."""

import posixpath
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from webgal_py.character.items import Items
from webgal_py.character.layers import layers_of
from webgal_py.character.looks import Chosen, LookReference, choose_items
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted, suggest, warning
from webgal_py.motion.animation import Animation
from webgal_py.project import limits
from webgal_py.project.files import fold
from webgal_py.project.game import Game
from webgal_py.project.json_text import JsonFile, parse_json
from webgal_py.project.text import decode
from webgal_py.script.declarations import Meaning
from webgal_py.script.parser import Scene, parse
from webgal_py.story.characters import CharacterFolders
from webgal_py.story.line_ids import marks_of
from webgal_py.story.state import Character
from webgal_py.story.translation.catalog import Catalog

if TYPE_CHECKING:
    from webgal_py.story.skill_library import SkillLibrary

T = TypeVar("T")

BUILT_IN_ANIMATIONS = Path(__file__).parent.parent / "motion" / "animations"
# What parsed JSON weighs in memory, for each character of its text.
_BYTES_A_CHARACTER = 12
_LOOKS_KEPT = 1024


class _Key(NamedTuple):
    kind: str
    name: str


class Read(NamedTuple, Generic[T]):
    value: T
    warnings: tuple[Diagnostic, ...]


class Library:
    """Faults are raised as GameError. A faulty file is read again, so mending it works."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._files = game.files
        self._scenes: dict[str, Scene] = {}
        self._catalogs: dict[str, Catalog] = {}
        self._forget()

    def _forget(self) -> None:
        self._peeked: dict[str, Scene] = {}
        self._marks: dict[str, dict[int, str]] = {}
        self._characters = CharacterFolders(self._files)
        self._mention = lru_cache(_LOOKS_KEPT)(self._read_mention)
        self._refused: dict[tuple[str, str], tuple[int, Diagnostic]] = {}
        self._found: dict[tuple[str, str, bool], str] = {}
        self._skills: SkillLibrary | None = None
        self._speakers: dict[str, tuple[str, ...]] = {}
        self._by_speaker: dict[str, list[str]] | None = None
        self._whole_looks: set[Character] = set()
        self._items = lru_cache(_LOOKS_KEPT)(
            lambda said, present: choose_items(self.template(said.name).value, present, said)
        )

    @property
    def skills(self) -> "SkillLibrary":
        if self._skills is None:
            from webgal_py.story.skill_library import SkillLibrary  # lark is slow to import.

            self._skills = SkillLibrary(
                self._files,
                lambda name: self.animation(name).value,
                lambda name: self.template(name).value,
            )
        return self._skills

    @property
    def scenes(self) -> Mapping[str, Scene]:
        """Those that have been read."""
        return self._scenes

    def refresh(self, changed: Collection[str]) -> list[Diagnostic]:
        """Take in files that have changed, named as `fold` gives them.

        A scene that cannot be read any more stays as it was, since play may be in it.
        """
        self._forget()
        self._files.listings.forget()
        self.game.cache.forget(lambda key: isinstance(key, _Key))
        if any(path.startswith(("translation", "config.txt")) for path in changed):
            self._catalogs.clear()
        problems = []
        for path in [path for path in self._scenes if fold(path) in changed]:
            try:
                self._scenes[path] = self._parsed(self._files.find("", path))
            except GameError as error:
                problems.append(error.diagnostic)
        return problems

    def scene_named(self, name: str) -> Scene:
        """The scene that a script calls `name`."""
        try:
            return self.scene(self._find(self.game.scene_folder, name))
        except GameError as error:
            problem = error.diagnostic
            if problem.code != "missing-asset":
                raise
            if not name:
                raise fault("missing-scene", "no scene is named", "name a file in scene/") from None
            raise fault("missing-scene", problem.message, problem.hint) from None

    def scene(self, path: str) -> Scene:
        if path not in self._scenes:
            peeked = self._peeked.pop(path, None)
            self._scenes[path] = peeked or self._parsed(path)
            self._read_ahead(self._scenes[path])
        return self._scenes[path]

    def peek(self, name: str) -> Scene | None:
        """A scene, before the files that it names are read."""
        with suppress(GameError):
            path = self._find(self.game.scene_folder, name)
            self._peeked[path] = self._parsed(path)
            return self._peeked[path]
        return None

    def catalog(self, language: str) -> Catalog:
        if language not in self._catalogs:
            self._catalogs[language] = Catalog(self.game, language)
        return self._catalogs[language]

    def marks(self, path: str) -> Mapping[int, str]:
        if path not in self._marks:
            self._marks[path] = marks_of(self.scene(path))
        return self._marks[path]

    def template(self, name: str) -> Read[CharacterTemplate]:
        name = self.character_named(name)

        def read(source: JsonFile) -> tuple[CharacterTemplate, list[Diagnostic]]:
            from webgal_py.character.loading import read_template  # pydantic is slow to import.

            return read_template(source, name)

        return self._cached(_Key("template", name), lambda: self._template_file(name), read)

    def animation(self, name: str) -> Read[Animation]:
        """The game's own file of that name, else the built-in one."""

        def read(source: JsonFile) -> tuple[Animation, list[Diagnostic]]:
            from webgal_py.motion.formats import ArrayMode, MotionReader

            reader = MotionReader(source)
            mode = self.game.config.get("Animation_mode", "").lower() if source.file else ""
            arrays: ArrayMode = (
                "absolute" if mode == "absolute" else "relative" if mode == "relative" else ""
            )
            return reader.animation(arrays), reader.warnings

        return self._cached(_Key("animation", name), lambda: self._animation_file(name), read)

    def speakers(self, name: str) -> tuple[str, ...]:
        """The names under which a character talks."""
        if name not in self._speakers:
            try:
                self._speakers[name] = self.template(name).value.speakers
            except GameError:  # The line that put it on stage has reported that.
                return (name,)
        return self._speakers[name]

    def speaking_as(self, speaker: str) -> str | None:
        """The character who talks under that name, on stage or not."""
        if self._by_speaker is None:
            self._by_speaker = {}
            for name in self.character_names():
                for each in (name, posixpath.basename(name), *self._unchecked_speakers(name)):
                    self._by_speaker.setdefault(each, []).append(name)
        return next(
            (n for n in self._by_speaker.get(speaker.strip(), ()) if speaker in self.speakers(n)),
            None,
        )

    def _unchecked_speakers(self, name: str) -> list[str]:
        """To check every template of a large cast would hold up the first line."""
        with suppress(GameError):
            written = self._template_file(name).value
            if isinstance(written, dict) and isinstance(listed := written.get("speakers"), list):
                return [each.strip() for each in listed if isinstance(each, str)]
        return []

    def is_webgal(self, name: str) -> bool:
        """Whether that character plays by WebGAL's rules."""
        with suppress(GameError):
            return self.template(name).value.is_webgal
        return False

    def mention(self, content: str) -> LookReference:
        """The character that a line's content names, and what it says of the look."""
        return self._mention(content)

    def items_for(self, mention: LookReference, present: Items | None) -> Chosen:
        """The list to store. It is remembered, as a story goes back and forth between looks."""
        return self._items(mention, present)

    def character_named(self, name: str) -> str:
        if found := self._characters.find(name):
            return found
        raise self._characters.unknown(name)

    def character_names(self) -> list[str]:
        return self._characters.names()

    def missing(self, folder: str, name: str, *, confined: bool = False) -> tuple[Diagnostic, ...]:
        """Why that file cannot be opened, if it cannot."""
        try:
            self._find(folder, name, confined)
        except GameError as error:
            return (error.diagnostic,)
        return ()

    def missing_parts(self, look: Character) -> list[Diagnostic]:
        if look in self._whole_looks:
            return []
        template = self.template(look.name).value
        layers = layers_of(template, look.items, flipped=look.flipped)
        sources = dict.fromkeys(layer.src for layer in layers)
        faults = [p for src in sources for p in self.missing(template.folder, src, confined=True)]
        if not faults and len(self._whole_looks) < _LOOKS_KEPT:
            self._whole_looks.add(look)
        return faults

    def _read_mention(self, content: str) -> LookReference:
        return self._characters.mention(content, lambda name: self.template(name).value)

    def _parsed(self, path: str) -> Scene:
        text, warnings = decode(self._files.read(path, limits.SCENE_BYTES), path)
        return parse(text, path, warnings)

    def _find(self, folder: str, name: str, confined: bool = False) -> str:
        key = (folder, name, confined)
        if key not in self._found:
            self._found[key] = self._files.find(folder, name, confined=confined)
        return self._found[key]

    def _cached(
        self,
        key: _Key,
        open_: Callable[[], JsonFile],
        read: Callable[[JsonFile], tuple[T, list[Diagnostic]]],
    ) -> Read[T]:
        entry = self.game.cache.get(key, Read)
        if entry is None:
            source = open_()
            text, problem = self._refused.get(key, (None, None))
            if problem and text == hash(source.text):
                raise GameError(problem)
            try:
                value, warnings = read(source)
            except GameError as error:
                self._refused[key] = (hash(source.text), error.diagnostic)
                raise
            entry = Read(value, (*source.warnings, *warnings))
            self.game.cache.put(key, entry, [(entry, len(source.text) * _BYTES_A_CHARACTER)])
        return entry

    def _template_file(self, name: str) -> JsonFile:
        return self._files.read_json(self._files.find("figure", f"{name}/figure.json"))

    def _animation_file(self, name: str) -> JsonFile:
        if self._files.has("animation", f"{name}.json"):
            return self._files.read_json(self._files.find("animation", f"{name}.json"))
        built_in = {path.stem: path for path in sorted(BUILT_IN_ANIMATIONS.iterdir())}
        if name in built_in:
            return parse_json(built_in[name].read_text("utf-8"), "")
        own = [posixpath.splitext(file)[0] for file in self._files.names_in("animation")]
        hint = suggest(name, [*own, *built_in], f"write it in animation/{name}.json")
        raise GameError(warning("unknown-animation", f"there is no animation {quoted(name)}", hint))

    def _read_character(self, content: str) -> Read[CharacterTemplate]:
        return self.template(self.mention(content).name)

    def _read_ahead(self, scene: Scene) -> None:
        """Load the small files that a scene names now, so that no line waits for the disk."""
        commands = [each for each in scene.statements if each.command != "say"]
        if any(s.declaration.content in (Meaning.NEW_COMBATANT, Meaning.SKILL) for s in commands):
            _ = self.skills
        loaders = {Meaning.CHARACTER: self._read_character, Meaning.ANIMATION: self.animation}
        for meaning, load in loaders.items():
            names = {name for statement in commands for name in statement.parts(meaning).values()}
            for name in sorted(names - {""})[: limits.FILES_READ_AHEAD]:
                with suppress(GameError):  # The line that needs it will report it.
                    load(name)
