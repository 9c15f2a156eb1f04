"""Copies what webgal-py 0.1 kept under a misread `Game_key`. Other games may share that folder."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from webgal_py.diagnostics import GameError
from webgal_py.project import limits
from webgal_py.storage import atomic
from webgal_py.storage.folder import DataFolder, json_files, read_whole
from webgal_py.storage.importing import SaveReader, add_saves
from webgal_py.storage.profile_files import ProfileFiles
from webgal_py.storage.progress import Progress, read_progress
from webgal_py.storage.save_slots import SaveSlots, is_slot

_MOST_BYTES = max(limits.SAVE_BYTES, limits.PROGRESS_BYTES)


def copy_earlier_data(slots: SaveSlots, profile_files: ProfileFiles) -> None:
    """Once. A copy that fails or is cut short goes on at the next launch, and replaces nothing."""
    folder, earlier = slots.folder, slots.folder.earlier_path
    if earlier is None:
        return
    # Written even with nothing to copy: whatever comes to lie there later is another game's.
    done = folder.path / f"copied-from-{earlier.name}"
    if os.path.lexists(done):
        return
    problems = []
    saves: dict[str, SaveReader] = {}
    progress = Progress()
    files = (Path(entry) for part in ("", "saves", "read") for entry in json_files(earlier / part))
    for source in filter(os.path.isfile, files):
        try:
            if _copy_if_free(source, folder.path / source.relative_to(earlier), folder):
                continue
            if source.parent.name == "saves" and is_slot(source.stem):
                saves[source.stem] = partial(read_whole, source, _MOST_BYTES)
            elif source.parent.name == "read" or source.name == "progress.json":
                progress.add(read_progress(source))
        except GameError as error:
            problems.append(error.diagnostic)
    try:
        if saves:
            add_saves(saves, slots, str(earlier))
        if progress:
            profile_files.adopt(progress)
        if not profile_files.is_behind and all(each.code == "damaged-save" for each in problems):
            with folder.changing(done):
                atomic.write(done, b"")
    except GameError as error:
        problems.append(error.diagnostic)
    slots.scan()
    for problem in problems[:1]:  # A full disk fails every file alike.
        slots.report(problem)


def _copy_if_free(source: Path, target: Path, folder: DataFolder) -> bool:
    with folder.changing(target):
        if os.path.lexists(target):
            return False
        atomic.write(target, read_whole(source, _MOST_BYTES))
        with suppress(OSError):  # The newest save and the oldest autosave are told by this.
            status = source.stat()
            os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    return True
