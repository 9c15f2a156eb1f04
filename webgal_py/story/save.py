"""What a save holds, whatever its form on disk."""

from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.script.values import Value
from webgal_py.story.runner import Batch

BATCHES_KEPT = 250  # by `run --save`; enough for a backlog of 200 lines


class Save(NamedTuple):
    # Oldest first; play goes on from the last. Of their cues only the spoken ones are stored.
    batches: tuple[Batch, ...]
    # Those that scripts had set. A load gives them only to a profile that has never set them.
    globals: Mapping[str, Value]


class Loaded(NamedTuple):
    save: Save
    # Its place was not found in the scene as it now is, so it resumes at that scene's start.
    is_lost: bool
