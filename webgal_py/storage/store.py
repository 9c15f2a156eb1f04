"""A game's saves, options and progress. The disk is left to one background thread."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from webgal_py.diagnostics import Diagnostic, GameError, diagnostic_for
from webgal_py.storage.archive import exports_in, write_export
from webgal_py.storage.folder import DataFolder
from webgal_py.storage.importing import import_file
from webgal_py.storage.key_migration import copy_earlier_data
from webgal_py.storage.profile_files import ProfileFiles
from webgal_py.storage.progress import ProfileChanges, Progress
from webgal_py.storage.save_slots import SaveSlots, SaveSummary, is_automatic
from webgal_py.storage.settings import changed_options, options_of
from webgal_py.story.library import Library
from webgal_py.story.options import Options
from webgal_py.story.profile import Profile
from webgal_py.story.save import Loaded, Save
from webgal_py.story.saving.fitting import place
from webgal_py.story.saving.outline import SceneIndexes
from webgal_py.story.saving.writing import Encoder

T = TypeVar("T")
Thumbnail = Callable[[], bytes] | None


@dataclass(slots=True)
class _PendingSave:
    """A save to write. Until its turn comes, a newer autosave may take its place."""

    save: Save
    thumbnail: Thumbnail
    time: float = field(default_factory=time.time)
    is_taken: bool = False


class _Change(NamedTuple):
    """A job that fills one slot or empties some."""

    job: Future[None]
    fills: str = ""
    pending: _PendingSave | None = None
    empties: Callable[[str], bool] | None = None


class Store:
    """Call it from one thread. `report` is called only on that one."""

    def __init__(
        self, library: Library, report: Callable[[Diagnostic], None], home: Path | None = None
    ) -> None:
        self._game = library.game
        self._report = report
        self._indexes = SceneIndexes(library)
        self._encoder = Encoder(self._indexes)
        self._faults: deque[Diagnostic] = deque()
        self._reported: set[str] = set()
        self._to_show: list[Diagnostic] = []
        self._folder = DataFolder(library.game, home)
        self._slots = SaveSlots(self._folder, self._faults.append)
        self._profile_files = ProfileFiles(self._folder, self._faults.append)
        copy_earlier_data(self._slots, self._profile_files)
        self._writer = ThreadPoolExecutor(1, "webgal-py-store")
        self._pending_lock = Lock()
        self._changes: list[_Change] = []
        self._imports: list[tuple[Future[int], Progress, Profile]] = []
        self._profile_changes, self._options = ProfileChanges(), Options()
        self._keeping: Future[None] | None = None
        self._is_closed = False

    @property
    def folder(self) -> Path:
        return self._folder.path

    def read_profile(self) -> Profile:
        profile_files, profile = self._profile_files, Profile.fresh(self._game.config)
        options, progress = self._run(
            lambda: (profile_files.options(), profile_files.progress())
        ).result()
        progress.give_to(profile)
        self._options = profile.options = options_of(options)
        self._profile_changes = ProfileChanges()
        self._profile_changes.changes(profile)
        self._report_faults()
        return profile

    def save_profile(self, profile: Profile) -> None:
        changes = self._profile_changes.changes(profile)
        options = changed_options(self._options, profile.options)
        self._options = profile.options
        retries = (
            self._keeping is not None and self._keeping.done() and self._profile_files.is_behind
        )
        if changes or options or retries:
            self._keeping = self._writer.submit(self._profile_files.keep, changes, options)

    def save(
        self,
        slot: str,
        save: Save,
        thumbnail: Thumbnail = None,
        *,
        overwrites_unreadable: bool = False,
    ) -> Future[None]:
        self._slots.path(slot)
        pending = _PendingSave(Save(tuple(save.batches), dict(save.globals)), thumbnail)
        may_merge = is_automatic(slot) and not overwrites_unreadable
        if may_merge and (job := self._replace_pending(slot, pending)):
            return job
        job = self._run(lambda: self._write(slot, pending, overwrites_unreadable))
        self._changes = [*self._queued(), _Change(job, slot, pending)]
        return job

    def summary(self, slot: str) -> Future[SaveSummary | None]:
        return self._run(lambda: self._slots.summary(slot))

    def slots(self) -> set[str]:
        return set(self._ages())

    def oldest(self, slots: Sequence[str]) -> str:
        ages = self._ages()
        return min(slots, key=lambda slot: ages.get(slot, ()))

    def newest(self, slots: Sequence[str]) -> str | None:
        ages = self._ages()
        return max((slot for slot in slots if slot in ages), key=ages.__getitem__, default=None)

    def load(self, slot: str) -> Loaded:
        stored = self._run(lambda: self._slots.open(slot)).result()
        return place(stored, self._indexes, str(self._slots.path(slot)))

    def delete(self, slot: str, *, unreadable_too: bool = False) -> Future[None]:
        job = self._run(lambda: self._slots.delete([slot], unreadable_too=unreadable_too))
        self._changes = [*self._queued(), _Change(job, empties=slot.__eq__)]
        return job

    def export(self) -> Future[Path]:
        def work() -> Path:
            self._slots.scan()
            return write_export(self._game, self._slots, self._profile_files)

        return self._run(work)

    def exports(self) -> list[Path]:
        return exports_in(self._folder.exports, self._game)

    def import_(self, file: Path, profile: Profile) -> Future[int]:
        """It gives the number of saves added. `poll` then merges the progress into `profile`."""
        brought = Progress()

        def work() -> int:
            added, progress = import_file(file, self._game, self._slots)
            self._profile_files.adopt(brought.add(progress))
            return added

        job = self._run(work)
        self._imports.append((job, brought, profile))
        return job

    def clear(self, profile: Profile, *, progress: bool) -> Future[None]:
        """Deletes the saves; with `progress`, also read marks, gallery, globals and flowchart."""

        def goes(slot: str) -> bool:
            return progress or not slot.startswith("node-")

        def work() -> None:
            if progress:
                self._profile_files.forget_progress()
            self._slots.scan()
            self._slots.delete(filter(goes, self._slots.ages), unreadable_too=True)

        if progress:
            profile.forget(self._game.config)
            self._profile_changes, self._imports = ProfileChanges(), []
        job = self._run(work)
        self._changes = [*self._queued(), _Change(job, empties=goes)]
        return job

    def poll(self) -> list[Diagnostic]:
        """The faults that no future brings to the player, each kind once."""
        for entry in list(self._imports):
            job, progress, profile = entry
            if job.done():
                progress.give_to(profile)
                self._imports.remove(entry)
        self._report_faults()
        faults, self._to_show = self._to_show, []
        return faults

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._writer.submit(self._profile_files.keep, Progress(), {})  # A last try.
            self._writer.shutdown()

    def _run(self, work: Callable[[], T]) -> Future[T]:
        def job() -> T:
            try:
                return work()
            except Exception as error:
                raise GameError(diagnostic_for(error, "cannot be used", str(self.folder))) from None
            finally:
                self._slots.refresh()

        return self._writer.submit(job)

    def _replace_pending(self, slot: str, newer: _PendingSave) -> Future[None] | None:
        for change in reversed(self._queued()):
            if change.empties and change.empties(slot):
                return None
            if change.fills == slot and (pending := change.pending):
                with self._pending_lock:
                    if pending.is_taken:
                        return None
                    pending.save, pending.thumbnail = newer.save, newer.thumbnail
                    pending.time = newer.time
                    return change.job
        return None

    def _write(self, slot: str, pending: _PendingSave, over_unreadable: bool) -> None:
        with self._pending_lock:
            pending.is_taken = True
        try:
            picture = pending.thumbnail() if pending.thumbnail else None
        except Exception:  # Whatever went wrong with its picture, the save matters more.
            picture = None
        try:
            data = self._encoder.encode(pending.save, pending.time, picture)
            self._slots.write(slot, data, over_unreadable=over_unreadable)
        except Exception as error:
            problem = diagnostic_for(error, "cannot be written", str(self._slots.path(slot)))
            if is_automatic(slot):
                self._faults.append(problem)
            raise GameError(problem) from None

    def _queued(self) -> list[_Change]:
        return [change for change in self._changes if not change.job.done()]

    def _ages(self) -> dict[str, tuple[int, ...]]:
        queued = self._queued()  # First: a job has scanned the disk by the time that it is done.
        ages: dict[str, tuple[int, ...]] = {s: (0, *age) for s, age in self._slots.ages.items()}
        for turn, change in enumerate(queued, 1):
            if change.empties:
                ages = {slot: age for slot, age in ages.items() if not change.empties(slot)}
            else:
                ages[change.fills] = (turn,)
        return ages

    def _report_faults(self) -> None:
        while self._faults:
            problem = self._faults.popleft()
            if (kind := f"{problem.code} {problem.file}") not in self._reported:
                self._reported.add(kind)
                self._to_show.append(problem)
                self._report(problem)
