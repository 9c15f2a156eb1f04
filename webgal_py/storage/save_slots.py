"""The saves on disk, one file a slot."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, diagnostic_for, fault
from webgal_py.project import limits
from webgal_py.storage import atomic
from webgal_py.storage.folder import DataFolder, json_files, read_stored, set_aside
from webgal_py.story.saving.reading import decode_with_state, thumbnail_of
from webgal_py.story.saving.schema import SaveFile
from webgal_py.story.state import State

NUMBERED = tuple(str(number) for number in range(1, 201))
_SLOT = re.compile(r"[1-9][0-9]{0,3}|quick|continue|auto-[0-9]{1,3}|node-[0-9a-f]{1,128}")
_LASTING_PROBLEMS = ("damaged-save", "newer-save")
_SLOTS_SCANNED_A_JOB = 8  # on average


class SaveSummary(NamedTuple):
    """What a list of saves shows of one."""

    time: float
    speaker: str  # plain text
    text: str
    thumbnail: bytes | None
    problem: Diagnostic | None = None  # the file is there, but damaged, newer or not to be opened
    state: State | None = None  # its last, as it was stored: for the text in another language


def is_slot(name: str) -> bool:
    return _SLOT.fullmatch(name) is not None


def is_automatic(slot: str) -> bool:
    return slot.startswith(("continue", "auto-", "node-"))


class SaveSlots:
    """For the writer thread. Others may read `ages`, which is replaced but never changed."""

    def __init__(self, folder: DataFolder, report: Callable[[Diagnostic], None]) -> None:
        self.folder = folder
        self.report = report
        # With the stamp of the file that it is about, so that an autosave need not read the last.
        self._problems: dict[str, tuple[object, Diagnostic | None]] = {}
        # Some disks tell the time only to two seconds.
        self._write_order: dict[str, int] = {}
        self._write_count = count(1)
        self.ages: dict[str, tuple[int, int]] = {}  # by slot in use; the least is the oldest
        self.scan()

    def refresh(self) -> None:
        """Scan if another has changed the folder; and now and then, as not every disk tells."""
        self._scan_in -= 1
        if self._scan_in < 0 or self._scanned != _stamp_of(self.folder.saves):
            self.scan()

    def scan(self) -> None:
        self._scanned = _stamp_of(self.folder.saves)
        ages = {}
        for entry in json_files(self.folder.saves):
            if is_slot(slot := entry.name.removesuffix(".json")):
                with suppress(OSError):
                    written = entry.stat(follow_symlinks=False).st_mtime_ns
                    ages[slot] = (written, self._write_order.get(slot, 0))
        self.ages = ages
        self._scan_in = len(ages) // _SLOTS_SCANNED_A_JOB

    def path(self, slot: str) -> Path:
        if not is_slot(slot):
            raise ValueError(f"no slot can be called {slot!r}")
        return self.folder.saves / f"{slot}.json"

    def data(self, slot: str) -> bytes | None:
        return read_stored(self.path(slot), limits.SAVE_BYTES)

    def open(self, slot: str) -> SaveFile:
        return self._decoded(slot)[0]

    def _decoded(self, slot: str) -> tuple[SaveFile, State]:
        file = str(self.path(slot))
        if (data := self.data(slot)) is None:
            raise fault("unreadable-file", "holds no save", "load another slot", file=file)
        return decode_with_state(data, file)

    def summary(self, slot: str) -> SaveSummary | None:
        if (stamp := self._stamp(slot)) is None:
            return None
        try:
            stored, state = self._decoded(slot)
            words = (stored.speaker, stored.text)
            found = SaveSummary(stored.time, *words, thumbnail_of(stored), state=state)
        except Exception as error:
            problem = diagnostic_for(error, "cannot be read", str(self.path(slot)))
            found = SaveSummary(max(0.0, stamp[-1] / 1e9), "", "", None, problem)
        if not found.problem or found.problem.code in _LASTING_PROBLEMS:
            self._problems[slot] = (stamp, found.problem)
        return found

    def write(self, slot: str, data: bytes, *, over_unreadable: bool) -> None:
        with self.folder.changing(self.path(slot)):
            if not over_unreadable:
                self._check_replaceable(slot)
            self.put(slot, data)

    def put(self, slot: str, data: bytes) -> None:
        """Needs the lock."""
        self.refresh()
        atomic.write(self.path(slot), data)
        self._problems[slot] = (stamp := self._stamp(slot), None)
        self._write_order[slot] = next(self._write_count)
        if stamp:
            self.ages = self.ages | {slot: (stamp[-1], self._write_order[slot])}
            self._scanned = _stamp_of(self.folder.saves)

    def delete(self, slots: Iterable[str], *, unreadable_too: bool) -> None:
        for slot in filter(self._stamp, slots):
            with self.folder.changing(self.path(slot)):
                if not unreadable_too:
                    self._check_replaceable(slot)
                atomic.remove(self.path(slot))
                self._scan_in = 0

    def _check_replaceable(self, slot: str) -> None:
        """Raises the file's own problem, unless it is sound or may be set aside."""
        stamp, problem = self._problems.get(slot, (None, None))
        if stamp != self._stamp(slot):
            summary = self.summary(slot)
            problem = summary.problem if summary else None
        if problem and problem.code == "damaged-save" and is_automatic(slot):
            self.report(set_aside(self.path(slot), problem))
        elif problem:
            raise GameError(problem)

    def _stamp(self, slot: str) -> tuple[int, ...] | None:
        return _stamp_of(self.path(slot))


def _stamp_of(path: Path) -> tuple[int, ...] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
