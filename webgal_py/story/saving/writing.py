"""A `Save` as JSON."""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.diagnostics import fault
from webgal_py.project import limits
from webgal_py.script.rich_text import plain_text
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.runner import Batch
from webgal_py.story.save import Save
from webgal_py.story.saving.codecs import Context
from webgal_py.story.saving.document import SAVE, Json, to_bytes, value_to_json
from webgal_py.story.saving.outline import SceneIndexes, fingerprint
from webgal_py.story.saving.state_format import BEFORE_THE_FIRST, HALT, SPOKEN, STATE, entries_in
from webgal_py.story.state import Intro, Origin, State

_SUMMARY_LENGTH = 200


class _Written(NamedTuple):
    batch: Batch
    before: State
    data: bytes
    context: Context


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
            befores = [BEFORE_THE_FIRST, *(batch.state for batch in batches[:-1])]
            written = list(map(self._written, batches, befores))
            self._last = {id(each.batch.state): each for each in written}
            lines = {line for each in written for line in each.context.lines}
            places = {place for each in written for place in each.context.places}
            speaker, text = summary_of(batches[-1].state)
            head = {
                "game": game.config.get("Game_key", ""),
                "title": game.title,
                "time": time,
                "speaker": speaker,
                "text": text,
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
        context = Context()
        return _Written(
            batch, before, to_bytes(_batch(batch, before, context, self._indexes)), context
        )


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


def summary_of(state: State) -> tuple[str, str]:
    """The speaker and the text for a list of saves."""
    speaker, text = _words_of(state)
    return speaker[:_SUMMARY_LENGTH], text[:_SUMMARY_LENGTH]


def _words_of(state: State) -> tuple[str, str]:
    if isinstance(state.cover, Intro):
        return "", "\n".join(state.cover.lines[: state.cover.shown])
    speaker, text = plain_text(state.dialogue.shown_speaker), plain_text(state.dialogue.text)
    if not text and state.choice:
        return "", " / ".join(option.text for option in state.choice.options)
    return ("", state.question.title) if not text and state.question else (speaker, text)


def _batch(batch: Batch, old: State, context: Context, indexes: SceneIndexes) -> Json:
    new = batch.state
    record: Json = {"halt": HALT.write(batch.halt, None, context), **STATE.write(new, old, context)}
    if (new.choice or new.question) and new.cursor.position:
        statements = indexes.of(new.cursor.scene).scene.statements
        for asker in statements[new.cursor.position - 1 : new.cursor.position]:
            record["askedBy"] = fingerprint(asker)
    if spoken := [cue for cue in batch.cues if isinstance(cue, Speak | Introduce)]:
        plain = Speak(new.dialogue, Origin())
        record["spoken"] = [SPOKEN.write(cue, plain, context) for cue in spoken]
    return record
