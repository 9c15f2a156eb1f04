"""A game's skills, and what the names in them stand for. `Library.skills` gives it."""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path

from webgal_py.character.items import apply_items, parts_of
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.motion.animation import Animation
from webgal_py.motion.formats import MotionReader
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import parse_json
from webgal_py.skills.engine.orders import Order
from webgal_py.skills.language.catalog import Items
from webgal_py.skills.loading import FOLDER, load_catalog
from webgal_py.skills.segment import FightSegment, Until, simulate
from webgal_py.skills.state import ClipKind, ClipState, Fight

_CLIPS = Path(__file__).parent.parent / "motion" / "clips"
_BUILT_IN = ("Stand", "Walk", "Attack", "Hit", "Death")
_LOOPING = ("Stand", "Walk")
_WITHOUT_KEYFRAMES_MS = 500.0
_SEGMENTS_KEPT, _EVENTS_KEPT = 64, 2000
_PICTURES = ("", ".png", ".webp", ".gif", ".jpg")
_SOUNDS = ("", ".ogg", ".mp3", ".wav", ".opus", ".flac", ".m4a")


class SkillLibrary:
    """It remembers its answers, so that a replay gets those that the story got."""

    def __init__(
        self,
        files: GameFiles,
        animation: Callable[[str], Animation],
        template: Callable[[str], CharacterTemplate],
    ) -> None:
        self._files, self._read_animation, self._read_template = files, animation, template
        self.catalog = load_catalog(files)
        self._animations: dict[str, Animation | Diagnostic] = {}
        self._segments: dict[tuple[int, tuple[Order, ...], Until], FightSegment] = {}
        self._every_segment: dict[tuple[Fight, tuple[Order, ...], Until], FightSegment] | None = (
            None
        )
        self._clip = lru_cache(4096)(self._find_clip)
        self._dressed = lru_cache(4096)(self._apply_look)
        self._file = lru_cache(4096)(self._find_file)

    def segment(self, fight: Fight, orders: tuple[Order, ...], span: Until) -> FightSegment:
        """Look-ahead plays each cast several times before the story gets to it."""
        if self._every_segment is not None:
            if (known := self._every_segment.get((fight, orders, span))) is None:
                known = self._every_segment[fight, orders, span] = simulate(
                    fight, orders, span, self
                )
            return known
        key = (id(fight), orders, span)  # A segment keeps its fight alive, so no other has that id.
        segment = self._segments.pop(key, None) or simulate(fight, orders, span, self)
        if len(segment.events) <= _EVENTS_KEPT:
            self._segments[key] = segment
        if len(self._segments) > _SEGMENTS_KEPT:
            del self._segments[next(iter(self._segments))]
        return segment

    @contextmanager
    def keeping_every_segment(self) -> Iterator[None]:
        """For a search, whose routes come to equal fights, if at different times."""
        self._every_segment = {}
        try:
            yield
        finally:
            self._every_segment = None

    def clip(self, name: str, character: str) -> ClipState:
        return self._clip(name, character)

    def with_look(self, character: str, items: Items, name: str) -> Items | None:
        return self._dressed(character, items, name)

    def keyframes(self, name: str, kind: ClipKind) -> Animation | None:
        """A clip's motion; a look has none. Built-in clips are for a figure that faces right."""
        if kind == "keyframes":
            found = self.animation(name)
            return found if isinstance(found, Animation) else None
        return (
            None
            if kind == "look"
            else _built_in(name.title() if name.title() in _BUILT_IN else "pulse")
        )

    def animation(self, name: str) -> Animation | Diagnostic:
        """The keyframe animation of that name, or why there is none."""
        if name not in self._animations:
            try:
                self._animations[name] = self._read_animation(name)
            except GameError as error:
                self._animations[name] = error.diagnostic
        return self._animations[name]

    def picture(self, asset: str) -> str | None:
        """The path of an effect's, a bullet's or an icon's image in skill/, if it has one."""
        found = self._file(FOLDER, asset, _PICTURES)
        return found if isinstance(found, str) else None

    def sound(self, asset: str) -> str | None:
        """The path of a sound in vocal/, if it is there."""
        found = self._file("vocal", asset, _SOUNDS)
        return found if isinstance(found, str) else None

    def missing_picture(self, asset: str) -> tuple[Diagnostic, ...]:
        """A bare name with no image is drawn by the engine, and so is not missed."""
        names_a_file = "/" in asset or posixpath.splitext(asset)[1]
        found = self._file(FOLDER, asset, _PICTURES) if names_a_file else ""
        return () if isinstance(found, str) else (found,)

    def missing_sound(self, asset: str) -> tuple[Diagnostic, ...]:
        found = self._file("vocal", asset, _SOUNDS)
        return () if isinstance(found, str) else (found,)

    def broken_animation(self, name: str) -> tuple[Diagnostic, ...]:
        """A name that no file has is a look, a built-in clip or a pulse, and so no fault."""
        found = self.animation(name)
        return (
            (found,) if isinstance(found, Diagnostic) and found.code != "unknown-animation" else ()
        )

    def _find_file(self, folder: str, name: str, endings: tuple[str, ...]) -> str | Diagnostic:
        problems = []
        for ending in endings:
            try:
                return self._files.find(folder, name + ending)
            except GameError as error:
                problems.append(error.diagnostic)
        return problems[0]

    def _template(self, character: str) -> CharacterTemplate | None:
        with suppress(GameError):  # The line that put it on stage has reported that.
            return self._read_template(character) if character else None
        return None

    def _find_clip(self, name: str, character: str) -> ClipState:
        if isinstance(animation := self.animation(name), Animation):
            return ClipState(name, "keyframes", animation.duration)
        if (template := self._template(character)) and template.knows(name):
            return ClipState(name, "look", _WITHOUT_KEYFRAMES_MS)
        if name.title() in _BUILT_IN:
            return ClipState(
                name, "built-in", _built_in(name.title()).duration, name.title() in _LOOPING
            )
        return ClipState(name, "pulse", _WITHOUT_KEYFRAMES_MS)

    def _apply_look(
        self, character: str, items: tuple[str, ...], name: str
    ) -> tuple[str, ...] | None:
        """A preset is a whole look, unless it only swaps variants, as a mood does."""
        template = self._template(character)
        if template is None or not template.knows(name):
            return None
        groups = {template.group_of.get(part) for part in template.expand(name)}
        with suppress(GameError):
            bottom = {template.group_of.get(part) for part in parts_of(template, items)[:1]}
            is_whole = name in template.presets and bool(groups & {None, *bottom})
            return apply_items(template, items, (name if is_whole else f"+{name}",))
        return None


@cache
def _built_in(name: str) -> Animation:
    source = parse_json((_CLIPS / f"{name}.json").read_text("utf-8"), "")
    return MotionReader(source).animation("relative")
