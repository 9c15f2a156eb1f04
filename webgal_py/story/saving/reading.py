"""A save's JSON as batches, with their cursors still as they were stored."""

import binascii
from base64 import b64decode
from collections.abc import Callable

from webgal_py.project import limits
from webgal_py.story.cues import Speak
from webgal_py.story.runner import Batch
from webgal_py.story.saving import schema
from webgal_py.story.saving.codecs import Context
from webgal_py.story.saving.document import SAVE, damaged
from webgal_py.story.saving.state_format import BEFORE_THE_FIRST, HALT, SPOKEN, STATE, entries_in
from webgal_py.story.saving.validation import broken_rule
from webgal_py.story.state import Origin, State


def decode(data: bytes, file: str) -> schema.SaveFile:
    """Raises GameError unless it is a sound save. It needs no game."""
    return decode_with_state(data, file)[0]


def decode_with_state(data: bytes, file: str) -> tuple[schema.SaveFile, State]:
    stored = schema.checked(schema.SaveFile, SAVE.decode(data, file), file)
    return stored, batches_of(stored, file, lambda origin: origin)[-1].state


def thumbnail_of(stored: schema.SaveFile) -> bytes | None:
    """A save is as good without it, so a faulty one is only left out."""
    try:
        picture = b64decode(stored.thumbnail or "", validate=True)
    except (binascii.Error, ValueError):
        return None
    return picture if 0 < len(picture) <= limits.THUMBNAIL_BYTES else None


def batches_of(
    stored: schema.SaveFile, file: str, follow: Callable[[Origin], Origin]
) -> list[Batch]:
    """`follow` says where a line has gone."""
    context = Context(file, follow)
    batches: list[Batch] = []
    state, entries = BEFORE_THE_FIRST, 0
    for index, record in enumerate(stored.batches):
        new = STATE.read(record, state, context)
        plain = Speak(new.dialogue, Origin())
        cues = tuple(SPOKEN.read(cue, plain, context) for cue in record.get("spoken", ()))
        batch = Batch(new, cues, HALT.read(record["halt"], None, context))
        problem = broken_rule(batch, state) if batch.state.stage.targets else "it has no stage"
        entries += entries_in(batch.state)
        if problem or entries > limits.SAVE_ENTRIES:
            raise damaged(file, f"batches[{index}]: {problem or 'it holds too much'}")
        batches.append(batch)
        state = batch.state
    return batches
