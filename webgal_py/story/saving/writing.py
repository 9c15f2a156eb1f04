"""A `Save` as JSON. schema.py describes each field."""

import math
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from webgal_py.diagnostics import fault
from webgal_py.project import limits
from webgal_py.script.rich_text import plain_text
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.runner import Batch
from webgal_py.story.save import Save
from webgal_py.story.saving.constants import HALTS, entries_in
from webgal_py.story.saving.document import SAVE, Json, to_bytes, value_to_json
from webgal_py.story.saving.outline import SceneIndexes, fingerprint
from webgal_py.story.saving.parts import Parts
from webgal_py.story.state import Cursor, Intro, Stage, State

T = TypeVar("T")

_HALT_NAMES = {halt: name for name, halt in HALTS.items()}
_BEFORE_THE_FIRST = State(Cursor(""), Stage({}))
_SUMMARY_LENGTH = 200


class _Written(NamedTuple):
    batch: Batch
    before: State
    data: bytes
    parts: Parts


class Encoder:
    """It remembers the last save's batches, as the next one holds nearly the same."""

    def __init__(self, indexes: SceneIndexes) -> None:
        self._indexes = indexes
        self._last: dict[int, _Written] = {}  # by the id of the state, which each keeps alive

    def encode(self, save: Save, time: float, thumbnail: bytes | None = None) -> bytes:
        """The oldest of the backlog is left out where a reader's limits call for it."""
        game = self._indexes.library.game
        fits = thumbnail and len(thumbnail) <= limits.THUMBNAIL_BYTES
        batches = _newest(save.batches)
        while batches:
            befores = [_BEFORE_THE_FIRST, *(batch.state for batch in batches[:-1])]
            written = list(map(self._written, batches, befores))
            self._last = {id(each.batch.state): each for each in written}
            lines = {line for each in written for line in each.parts.lines}
            places = {place for each in written for place in each.parts.places}
            speaker, text = _summary(batches[-1].state)
            head = {
                "game": game.config.get("Game_key", ""),
                "title": game.title,
                "time": time,
                "speaker": speaker[:_SUMMARY_LENGTH],
                "text": text[:_SUMMARY_LENGTH],
                "globals": {name: value_to_json(value) for name, value in save.globals.items()},
                "scenes": self._indexes.outlines(lines, places),
                "thumbnail": b64encode(thumbnail).decode() if thumbnail and fits else None,
            }
            data = b'%b,\n"batches":[\n%b\n]}\n' % (
                SAVE.encode(head).removesuffix(b"}\n"),
                b",\n".join(each.data for each in written),
            )
            if len(data) <= limits.SAVE_BYTES:
                return data
            batches = batches[(len(batches) + 1) // 2 :]
        message = f"this save would be larger than {limits.SAVE_BYTES // limits.MIB} MiB"
        raise fault("too-large", message, "keep less text in variables")

    def _written(self, batch: Batch, before: State) -> _Written:
        known = self._last.get(id(batch.state))
        if known and known.before is before and known.batch == batch:
            return known
        parts = Parts()
        return _Written(batch, before, to_bytes(_batch(batch, before, parts, self._indexes)), parts)


def _newest(batches: Sequence[Batch]) -> list[Batch]:
    if not batches or any(batch.halt.is_final for batch in batches):
        raise ValueError("a save needs batches that play can go on from")
    kept: list[Batch] = []
    entries = 0
    for batch in reversed(batches[-limits.SAVE_BATCHES :]):
        entries += entries_in(batch.state)
        if entries <= limits.SAVE_ENTRIES:
            kept.append(batch)
    return kept[::-1]


def _summary(state: State) -> tuple[str, str]:
    if isinstance(state.cover, Intro):
        return "", "\n".join(state.cover.lines[: state.cover.shown])
    speaker, text = plain_text(state.dialogue.speaker), plain_text(state.dialogue.text)
    if not text and state.choice:
        return "", " / ".join(option.text for option in state.choice.options)
    return ("", state.question.title) if not text and state.question else (speaker, text)


class _Changes(dict[str, Any]):
    """States share whatever has not changed, so identity tells most of it."""

    def field(self, name: str, before: T, after: T, write: Callable[[Any], object]) -> None:
        if before is not after:
            self[name] = None if after is None else write(after)

    def patch(
        self,
        name: str,
        before: Mapping[str, T],
        after: Mapping[str, T],
        write: Callable[[T, T | None], object],
    ) -> None:
        if before is not after and (changes := _patch(before, after, write)):
            self[name] = changes


def _batch(batch: Batch, old: State, parts: Parts, indexes: SceneIndexes) -> Json:
    new = batch.state
    record = _Changes(halt=_HALT_NAMES[batch.halt], place=parts.place(new.cursor))
    field, patch = record.field, record.patch
    if new.stage is not old.stage:
        patch("figures", old.stage.targets, new.stage.targets, parts.figure)
        field("particles", old.stage.particles, new.stage.particles, dict)
        field("lastSerial", old.stage.last_serial, new.stage.last_serial, int)
    field("music", old.sound.music, new.sound.music, parts.track)
    patch("loops", old.sound.loops, new.sound.loops, lambda track, _: parts.track(track))
    if new.dialogue is not old.dialogue:
        record["dialogue"] = parts.dialogue(new.dialogue, old.dialogue)
    field("cover", old.cover, new.cover, parts.cover)
    field("choice", old.choice, new.choice, parts.choice)
    field("question", old.question, new.question, parts.question)
    if (new.choice or new.question) and new.cursor.position:
        statements = indexes.survey(new.cursor.scene).scene.statements
        for asker in statements[new.cursor.position - 1 : new.cursor.position]:
            record["askedBy"] = fingerprint(asker)
    patch("styles", old.styles, new.styles, _value)
    field("callers", old.callers, new.callers, lambda callers: list(map(parts.caller, callers)))
    patch("variables", old.variables, new.variables, _value)
    patch("locals", old.locals, new.locals, _value)
    field("random", old.random, new.random, hex)  # Other readers of JSON would round 64 bits.
    field("ended", old.ended, new.ended, bool)
    field("fight", old.fight, new.fight, _fight)
    spoken = [parts.spoken(cue, new) for cue in batch.cues if isinstance(cue, Speak | Introduce)]
    if spoken:
        record["spoken"] = spoken
    return record


def _fight(fight: object) -> object:
    from webgal_py.story.saving.fights import fight_to_json  # Most games never need it.

    return fight_to_json(fight)


def _value(value: Any, before: object) -> object:
    return value_to_json(value)


def _patch(
    old: Mapping[str, T], new: Mapping[str, T], write: Callable[[T, T | None], object]
) -> Json:
    """Order counts, so a key that has moved is removed and then set."""
    old_keys, new_keys = list(old), list(new)
    removed: list[str] = []
    if new_keys[: len(old_keys)] != old_keys:
        staying = 0
        for key in old_keys:
            if staying < len(new_keys) and new_keys[staying] == key:
                staying += 1
            else:
                removed.append(key)
        old = {key: old[key] for key in new_keys[:staying]}
    pairs = zip(new.items(), old.values(), strict=False)
    changed = [key for (key, after), before in pairs if before is not after]
    changed = [key for key in changed if not _is_same_value(old[key], new[key])]
    written = {key: write(new[key], old.get(key)) for key in (*changed, *new_keys[len(old) :])}
    return {name: part for name, part in (("remove", removed), ("set", written)) if part}


def _is_same_value(before: object, after: object) -> bool:
    """`==` would take true for 1, and 0 for -0."""
    if isinstance(before, float) and isinstance(after, float):
        return before == after and math.copysign(1, before) == math.copysign(1, after)
    return isinstance(before, str) and before == after
