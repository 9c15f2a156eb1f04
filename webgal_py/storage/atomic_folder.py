"""Many files that reach a folder together, or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from webgal_py.storage.atomic import unwritable

# File managers leave these in a folder that its owner takes for empty.
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}


def is_in_use(folder: Path) -> bool:
    try:
        return any(entry.name not in _SYSTEM_FILES for entry in folder.iterdir())
    except OSError:
        return False


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """Gives a draft folder, whose files then move in. Other files stay. Raises GameError.

    The folder itself is never replaced: a shell may be standing in it.
    """
    try:
        with ExitStack() as undo:
            _make(folder, undo)
            scratch = folder / f".webgal-py-{secrets.token_hex(4)}.part"
            undo.callback(shutil.rmtree, scratch, ignore_errors=True)
            (scratch / "new").mkdir(parents=True)
            yield scratch / "new"
            _move_in(scratch, folder, undo)
            undo.pop_all()
        shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise unwritable(folder, error, "name a folder that you may write to") from None


def _move_in(scratch: Path, folder: Path, undo: ExitStack) -> None:
    drafts = [path for path in (scratch / "new").rglob("*") if path.is_file()]
    # What names the others comes last, for a running game that is watching.
    drafts.sort(key=lambda path: (path.suffix in (".json", ".txt"), path))
    for number, draft in enumerate(drafts):
        target, old = folder / draft.relative_to(scratch / "new"), scratch / str(number)
        _make(target.parent, undo)
        if os.path.isdir(target):
            raise OSError(errno.EISDIR, f"its {target.name} is a folder")
        if os.path.lexists(target):
            undo.callback(_move_back, old, target)
            target.rename(old)
        undo.callback(_move_back, target, draft)
        draft.rename(target)


def _move_back(source: Path, target: Path) -> None:
    with suppress(FileNotFoundError):  # The move that this undoes did not happen.
        source.rename(target)


def _make(folder: Path, undo: ExitStack) -> None:
    if os.path.isdir(folder):
        return
    if os.path.lexists(folder):
        raise OSError(errno.ENOTDIR, f"{folder.name} is a file")
    if folder.parent != folder:
        _make(folder.parent, undo)
    folder.mkdir(exist_ok=True)
    undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
