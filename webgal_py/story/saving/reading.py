"""A save's JSON as batches, with their cursors still as they were stored."""

import binascii
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from webgal_py.motion.animation import Pose
from webgal_py.motion.easing import STORED_EASES
from webgal_py.motion.timeline import Key, Timeline
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.story import state as live
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.runner import Batch
from webgal_py.story.saving import schema
from webgal_py.story.saving.constants import FIELDS, HALTS, entries_in
from webgal_py.story.saving.document import SAVE, Json, damaged
from webgal_py.story.saving.figure_sources import source_from_json, source_to_json
from webgal_py.story.saving.validation import broken_rule
from webgal_py.story.state import Cursor, Origin, Stage, State

if TYPE_CHECKING:
    from webgal_py.skills.state import Fight

S = TypeVar("S")
T = TypeVar("T")

_PLAIN_IN_A_FIGURE = frozenset(
    {"serial", "position", "z_index", "arrival", "blend_mode", "exit", "exit_duration"}
)


def decode(data: bytes, file: str) -> schema.SaveFile:
    """Raises GameError unless it is a sound save. It needs no game."""
    stored = schema.checked(schema.SaveFile, SAVE.decode(data, file), file)
    batches_of(stored, file, lambda origin: origin)
    return stored


def thumbnail_of(stored: schema.SaveFile) -> bytes | None:
    """A save is as good without it, so a faulty one is only left out."""
    try:
        picture = b64decode(stored.thumbnail or "", validate=True)
    except (binascii.Error, ValueError):
        return None
    return picture if 0 < len(picture) <= limits.THUMBNAIL_BYTES else None


def values_of(stored: Mapping[str, schema.StoredValue]) -> dict[str, Value]:
    return {name: schema.value_of(value) for name, value in stored.items()}


def batches_of(
    stored: schema.SaveFile, file: str, follow: Callable[[Origin], Origin]
) -> list[Batch]:
    """`follow` says where a line has gone."""
    reader = _Reader(follow, file)
    batches: list[Batch] = []
    state, entries = State(Cursor(""), Stage({})), 0
    for index, record in enumerate(stored.batches):
        batch = reader.batch(record, state)
        problem = broken_rule(batch, state) if batch.state.stage.targets else "it has no stage"
        entries += entries_in(batch.state)
        if problem or entries > limits.SAVE_ENTRIES:
            raise damaged(file, f"batches[{index}]: {problem or 'it holds too much'}")
        batches.append(batch)
        state = batch.state
    return batches


class _Reader:
    def __init__(self, follow: Callable[[Origin], Origin], file: str) -> None:
        self._follow, self._file = follow, file

    def batch(self, record: schema.Batch, old: State) -> Batch:
        given = record.model_fields_set

        def field(name: str, before: T | None, read: Callable[[Any], T]) -> T | None:
            value = getattr(record, name)
            return before if name not in given else None if value is None else read(value)

        state = State(
            cursor=_cursor(record.place),
            stage=self._stage(record, old.stage),
            sound=live.Sound(
                field("music", old.sound.music, self._track),
                _patched(old.sound.loops, record.loops, lambda track, _: self._track(track)),
            ),
            dialogue=self._dialogue(record.dialogue, old.dialogue),
            cover=field("cover", old.cover, self._cover),
            choice=field("choice", old.choice, self._choice),
            question=field("question", old.question, self._question),
            styles=_patched(old.styles, record.styles, lambda name, _: name),
            callers=old.callers if record.callers is None else tuple(map(_caller, record.callers)),
            variables=_patched(old.variables, record.variables, _value),
            locals=_patched(old.locals, record.locals, _value),
            random=old.random if record.random is None else int(record.random, 16),
            ended=old.ended if record.ended is None else record.ended,
            fight=field("fight", old.fight, self._fight),
        )
        cues = tuple(self._spoken(cue, state) for cue in record.spoken or ())
        return Batch(state, cues, HALTS[record.halt])

    def _fight(self, stored: Json) -> "Fight":
        from webgal_py.story.saving.fights import fight_from_json  # Most games never need it.

        return fight_from_json(stored, self._file)

    def _stage(self, record: schema.Batch, old: Stage) -> Stage:
        if record.figures is None and record.particles is None and record.last_serial is None:
            return old
        return Stage(
            _patched(old.targets, record.figures, self._figure),
            old.particles if record.particles is None else record.particles,
            old.last_serial if record.last_serial is None else record.last_serial,
        )

    def _figure(self, record: schema.Figure, old: live.Figure | None) -> live.Figure:
        old, given = old or live.Figure(0), record.model_fields_set
        changes: dict[str, Any] = {n: getattr(record, n) for n in given & _PLAIN_IN_A_FIGURE}
        if keys := given & {"file", "character", "model", "sprites"}:
            merged = source_to_json(old.source) | record.model_dump(include=keys)
            changes["source"] = source_from_json(merged)
        if given & {"base_transform", "transform"}:
            changes["pose"] = Pose(
                _transform(record.base_transform) if "base_transform" in given else old.pose.base,
                _transform(record.transform) if "transform" in given else old.pose.rest,
            )
        if "held" in given:
            changes["held"] = tuple(map(_timeline, record.held))
        if "origin" in given:
            changes["origin"] = self._origin(record.origin)
        return replace(old, **changes)

    def _dialogue(self, record: schema.Dialogue | None, old: live.Dialogue) -> live.Dialogue:
        if record is None:
            return old
        changes = {name: getattr(record, name) for name in record.model_fields_set}
        if record.avatar:
            changes["avatar"] = self._asset(record.avatar)
        return old._replace(**changes)

    def _cover(self, record: schema.Intro | schema.Video) -> live.Intro | live.Video:
        if isinstance(record, schema.Intro):
            return self._intro(record)
        return live.Video(record.file, record.skippable, self._origin(record.origin))

    def _intro(self, record: schema.Intro) -> live.Intro:
        return live.Intro(
            tuple(record.lines),
            font_size=record.font_size,
            font_color=record.font_color,
            background_color=record.background_color,
            background=self._asset(record.background) if record.background else None,
            animation=record.animation,
            delay=record.delay,
            holds=record.holds,
            shown=record.shown,
            origin=self._origin(record.origin),
        )

    def _choice(self, record: schema.Choice) -> live.Choice:
        options = tuple(live.Option(o.text, o.target, o.enabled) for o in record.options)
        return live.Choice(options, self._origin(record.origin))

    def _question(self, record: schema.Question) -> live.Question:
        return live.Question(
            record.variable,
            title=record.title,
            button=record.button,
            default=record.default,
            rule=record.rule,
            rule_flags=record.rule_flags,
            refusal=record.refusal,
            refusal_button=record.refusal_button,
            origin=self._origin(record.origin),
        )

    def _spoken(self, record: schema.Say | schema.Intro, state: State) -> Speak | Introduce:
        if isinstance(record, schema.Intro):
            return Introduce(self._intro(record))
        dialogue = self._dialogue(record.dialogue, state.dialogue)
        return Speak(
            dialogue,
            self._origin(record.origin),
            already_shown=record.already_shown,
            continues=record.continues,
            lingers=record.lingers,
            voice=self._track(record.voice) if record.voice else None,
            talker=record.talker,
        )

    def _track(self, record: schema.Track) -> live.Track:
        return live.Track(record.file, record.volume, self._origin(record.origin))

    def _asset(self, record: schema.Asset) -> live.Asset:
        return live.Asset(record.file, self._origin(record.origin))

    def _origin(self, record: schema.Origin) -> Origin:
        return self._follow(Origin(record.scene, record.line))


def _patched(
    old: Mapping[str, T], patch: schema.Patch[S] | None, read: Callable[[S, T | None], T]
) -> Mapping[str, T]:
    if patch is None:
        return old
    new = dict(old)
    for key in patch.remove:
        new.pop(key, None)
    for key, record in patch.set.items():
        new[key] = read(record, new.get(key))
    return new


def _value(stored: schema.StoredValue, before: Value | None) -> Value:
    return schema.value_of(stored)


def _cursor(place: schema.Place) -> Cursor:
    return Cursor(place.scene, place.passed)


def _caller(record: schema.Caller) -> live.Caller:
    return live.Caller(_cursor(record.place), values_of(record.locals), record.result)


def _transform(fields: Mapping[str, float]) -> Transform:
    return DEFAULT.updated({FIELDS[name]: value for name, value in fields.items()})


def _timeline(record: schema.Timeline) -> Timeline:
    tracks = {
        FIELDS[name]: tuple(Key(key.time, key.value, STORED_EASES[key.ease]) for key in keys)
        for name, keys in record.tracks.items()
    }
    return Timeline(tracks, record.duration)
