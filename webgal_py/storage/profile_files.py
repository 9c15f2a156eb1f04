"""The profile on disk. Changes are merged into each file, so two copies lose none of theirs."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from webgal_py.diagnostics import Diagnostic, GameError, diagnostic_for, fault
from webgal_py.project import limits
from webgal_py.storage import atomic
from webgal_py.storage.folder import DataFolder, json_files, safe_name, set_aside
from webgal_py.storage.progress import Progress, read_progress
from webgal_py.storage.settings import encode_settings, read_settings
from webgal_py.story.saving.document import Json

T = TypeVar("T")
_MARKS_A_FILE = 1000


class ProfileFiles:
    """For the writer thread. What cannot be written now is held, and tried with the next change.

    Each scene's read marks have files of their own, so that a write stays small.
    """

    def __init__(self, folder: DataFolder, report: Callable[[Diagnostic], None]) -> None:
        self._folder = folder
        self._report = report
        self._settings = folder.path / "settings.json"
        self._progress = folder.path / "progress.json"
        self._unwritten = Progress()
        self._unwritten_options: Json = {}
        self._full_files: Counter[str] = Counter()  # of read marks, by scene

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten or self._unwritten_options)

    def options(self) -> Json:
        written: Json = self._read_or_default(read_settings, self._settings, {})
        return written | self._unwritten_options

    def progress(self) -> Progress:
        progress = Progress()
        for path in self._progress_files():
            progress.add(self._read_or_default(read_progress, path, Progress()))
        return progress.add(self._unwritten)

    def keep(self, changes: Progress, options: Json) -> None:
        unwritten = self._unwritten.add(changes)
        self._unwritten_options |= options
        if self._unwritten_options and self._try_write(self._merge_options):
            self._unwritten_options = {}
        shared = Progress(unwritten.globals, unwritten.gallery)
        if shared and self._try_write(self._merge, self._progress, shared):
            unwritten.globals, unwritten.gallery = {}, {}
        for scene, marks in list(unwritten.read.items()):
            if self._try_write(self._merge_marks, scene, marks):
                del unwritten.read[scene]

    def adopt(self, imported: Progress) -> None:
        """As `keep`, but the globals and pictures that are here already stay as they are."""
        own = self.progress()
        self.keep(
            Progress(
                {name: new for name, new in imported.globals.items() if name not in own.globals},
                {key: new for key, new in imported.gallery.items() if key not in own.gallery},
                {s: new for s, m in imported.read.items() if (new := m - own.read.get(s, set()))},
            ),
            {},
        )

    def forget_progress(self) -> None:
        self._unwritten = Progress()
        self._full_files.clear()
        with self._folder.changing(self._progress):
            for path in self._progress_files():
                atomic.remove(path)

    def _progress_files(self) -> list[Path]:
        return [self._progress, *(Path(entry) for entry in json_files(self._folder.read_marks))]

    def _merge_options(self) -> None:
        with self._folder.changing(self._settings):
            written = self._read_or_reset(read_settings, self._settings) | self._unwritten_options
            atomic.write(self._settings, encode_settings(written))

    def _merge_marks(self, scene: str, marks: set[str]) -> None:
        def file(number: int) -> Path:
            ending = f"-{number + 1}" if number else ""
            return self._folder.read_marks / f"{safe_name(scene, scene)}{ending}.json"

        while os.path.lexists(file(self._full_files[scene] + 1)):
            self._full_files[scene] += 1
        merged = self._merge(file(self._full_files[scene]), Progress(read={scene: marks}))
        self._full_files[scene] += len(merged.read[scene]) >= _MARKS_A_FILE

    def _merge(self, path: Path, changes: Progress) -> Progress:
        with self._folder.changing(path):
            merged = self._read_or_reset(read_progress, path).add(changes)
            data = merged.encode()
            if len(data) > limits.PROGRESS_BYTES:
                message = f"would be larger than {limits.PROGRESS_BYTES // limits.MIB} MiB"
                raise fault("too-large", message, "keep less text in globals", file=str(path))
            atomic.write(path, data)
        return merged

    def _read_or_reset(self, read: Callable[[Path], T], path: Path) -> T:
        try:
            return read(path)
        except GameError as error:
            if error.diagnostic.code != "damaged-save":
                raise
            self._report(set_aside(path, error.diagnostic))
            return read(path)

    def _read_or_default(self, read: Callable[[Path], T], path: Path, otherwise: T) -> T:
        try:
            return read(path)
        except Exception as error:
            self._report(diagnostic_for(error, "cannot be read", str(path)))
            return otherwise

    def _try_write(self, write: Callable[..., object], *arguments: object) -> bool:
        try:
            write(*arguments)
        except Exception as error:
            self._report(diagnostic_for(error, "cannot be written to", str(self._folder.path)))
            return False
        return True
