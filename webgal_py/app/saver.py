"""Manual and automatic saves, and their messages to the player. It never waits for the disk."""

import io
import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from PIL import Image

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.stage_size import StageSize
from webgal_py.storage.store import Store
from webgal_py.story.cues import Speak
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Batch
from webgal_py.story.state import Video
from webgal_py.ui.screens.dialog import ask, explain, in_words
from webgal_py.ui.screens.page import UiContext
from webgal_py.ui.screens.saves import AUTOMATIC, THUMBNAIL

T = TypeVar("T")

_CONTINUE = "continue"
_TRIAL_CONTINUE = "auto-0"  # No page lists it.
_EVERY_MS = 1000.0
_POLL_MS = 30.0
_REMINDER_MS = 300_000.0


class _Job(NamedTuple):
    future: Future[Any]
    then: Callable[[Any], object]
    otherwise: Callable[[Diagnostic], object]


def slot_of_scene(scene: str) -> str:
    return f"node-{blake2b(scene.encode('utf-8', 'replace'), digest_size=8).hexdigest()}"


class Saver:
    def __init__(
        self, ui: UiContext, store: Store, picture: Callable[[], Image.Image], *, is_trial: bool
    ) -> None:
        """A trial run (`--scene`, `--watch`) replaces a player's save only when asked to."""
        self.store = store
        self._is_trial = is_trial
        self._own_continue = _TRIAL_CONTINUE if is_trial else _CONTINUE
        self.chart_scenes: set[str] = set()  # the scenes that the flowchart can go back to
        self._ui = ui
        self._picture = picture
        self._playthrough: Playthrough | None = None
        self._jobs: list[_Job] = []
        self._saved: tuple[Batch | None, object] = (None, ui.options)
        self._saved_at = -math.inf
        self._continuing: Future[None] | None = None
        self._unreported: list[Diagnostic] = []
        self._reminds_at = math.inf  # that writing fails, which the store tells only once
        self._autosave: Batch | None = None
        self._scenes_under_way: set[str] = set()

    @property
    def continue_slot(self) -> str | None:
        """What the title's Continue loads."""
        return self.store.newest((self._own_continue, _CONTINUE))

    def delete_continue_save(self) -> None:
        self.watch(self.store.delete(self._own_continue))

    def next_change(self) -> float:
        if self._jobs:
            return self._ui.now + _POLL_MS
        return self._saved_at + _EVERY_MS if self._is_behind else math.inf

    def follow(self, playthrough: Playthrough | None) -> None:
        """Call it again after a jump, so that the middle of a scene is not taken for its start."""
        self._playthrough = playthrough
        batch = self._batch
        self._scenes_under_way = _scenes_of(batch) if batch else set()

    def note_scene(self, batch: Batch) -> None:
        """The first that the player sees of a scene is where the flowchart resumes it."""
        if not (self.chart_scenes and self._playthrough):
            return
        spoken = {cue.origin.file for cue in batch.cues if isinstance(cue, Speak)}
        if not (spoken or batch.halt.is_stop):
            return
        here = spoken | {batch.state.cursor.scene}
        for scene in (here - self._scenes_under_way) & self.chart_scenes:
            if not (self._is_trial and slot_of_scene(scene) in self.store.slots()):
                self._write(slot_of_scene(scene))
        self._scenes_under_way = (self._scenes_under_way | here) & _scenes_of(batch)

    def save(self, slot: str, *, overwrites_unreadable: bool = False) -> None:
        def done(_: None) -> None:
            self._ui.sound.play_ui_sound("saved", self._ui.now)
            self._ui.tell("saved")

        def failed(problem: Diagnostic) -> None:
            if problem.code in ("damaged-save", "newer-save") and not overwrites_unreadable:
                again = partial(self.save, slot, overwrites_unreadable=True)
                ask(self._ui, "overwrite?", again, in_words(self._ui, problem), destroys=True)
            else:
                explain(self._ui, problem)

        if self._playthrough and (save := self._playthrough.save()).batches:
            thumbnail = partial(_thumbnail, self._picture())
            job = self.store.save(
                slot, save, thumbnail, overwrites_unreadable=overwrites_unreadable
            )
            self._jobs.append(_Job(job, done, failed))

    def autosave(self) -> None:
        """Keep this place among the automatic saves, which a new game does not replace."""
        if self._batch and self._batch is not self._autosave and not self._is_trial:
            self._autosave = self._batch
            self._write(self.store.oldest(AUTOMATIC), partial(_thumbnail, self._picture()))

    def watch(self, job: Future[T], then: Callable[[T], object] = lambda result: None) -> None:
        self._jobs.append(_Job(job, then, partial(explain, self._ui)))

    def save_progress(self) -> None:
        """The place that Continue returns to, the options and the player's progress."""
        job = self._continuing
        has_failed = job and job.done() and job.exception()
        if has_failed and self._ui.now >= self._reminds_at:
            self._reminds_at = self._ui.now + _REMINDER_MS
            self._ui.tell("unwritable-file")
        slot = self._own_continue
        if self._batch is not self._saved[0] or has_failed or slot not in self.store.slots():
            self._continuing = self._write(slot)
        self.store.save_profile(self._ui.profile)
        self._saved, self._saved_at = (self._batch, self._ui.options), self._ui.now

    def update(self) -> bool:
        """True if it had something to say."""
        notice = self._ui.notice.text
        if self._is_behind and self._ui.now >= self._saved_at + _EVERY_MS:
            self.save_progress()
        finished = [entry for entry in self._jobs if entry.future.done()]
        self._unreported += self.store.poll()
        has_told = self._ui.notice.text != notice
        while self._unreported and self._may_interrupt:
            explain(self._ui, problem := self._unreported.pop(0))
            if problem.code == "unwritable-file":
                self._reminds_at = self._ui.now + _REMINDER_MS
            has_told = True
        for entry in finished:
            self._jobs.remove(entry)
            job, then, otherwise = entry
            try:
                then(job.result())
            except GameError as error:
                self._ui.report(error.diagnostic)
                otherwise(error.diagnostic)
        return has_told or bool(finished)

    @property
    def jobs(self) -> list[Future[Any]]:
        return [job.future for job in self._jobs]

    @property
    def _batch(self) -> Batch | None:
        playthrough = self._playthrough
        return playthrough.batch if playthrough and playthrough.past else None

    @property
    def _is_behind(self) -> bool:
        batch, options = self._saved
        return self._batch is not batch or self._ui.options is not options

    @property
    def _may_interrupt(self) -> bool:
        if pages := self._ui.pages:
            return pages[-1].may_be_interrupted
        return not (self._batch and isinstance(self._batch.state.cover, Video))

    def _write(
        self, slot: str, thumbnail: Callable[[], bytes] | None = None
    ) -> Future[None] | None:
        if self._playthrough and (save := self._playthrough.save()).batches:
            return self.store.save(slot, save, thumbnail)  # The store's `poll` tells of a failure.
        return None


def _scenes_of(batch: Batch) -> set[str]:
    return {batch.state.cursor.scene, *(caller.cursor.scene for caller in batch.state.callers)}


def _thumbnail(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    size = StageSize(*picture.size).fitted(*THUMBNAIL)
    picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2.0).save(data, "JPEG", quality=85)
    return data.getvalue()
