"""Writing that a kill, a power cut or a full disk cannot leave half done."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from webgal_py.diagnostics import GameError, fault

_DRAFT = ".webgal-py-{}.part"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` whole, once it is on the disk. Raises OSError."""
    draft = path.with_name(_DRAFT.format(secrets.token_hex(8)))
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            _sync(file.fileno())
        move(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def write_output(path: Path, data: bytes) -> None:
    """For a file that the user named. Raises GameError."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            write(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unwritable(path, error, "name a file in a folder that exists") from None


def remove(path: Path) -> None:
    with suppress(FileNotFoundError):
        path.unlink()
        _sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    if not os.path.isdir(folder):
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def remove_drafts(folder: Path, older_than: float | None = None) -> None:
    """Delete the drafts that killed writers left; only old ones where others may be writing."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            if older_than is None or time.time() - draft.stat().st_mtime > older_than:
                draft.unlink()


def unwritable(path: Path, error: OSError, hint: str) -> GameError:
    message = f"{path} cannot be written: {error.strerror or 'another copy of the game holds it'}"
    return fault("unwritable-file", message, hint)


if sys.platform == "win32":
    import ctypes

    _REPLACE_EXISTING, _WRITE_THROUGH = 1, 8

    def move(source: Path, target: Path) -> None:
        """A reader or a virus scanner that has the target open holds a move up for a moment."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        for pause in (0.01, 0.05, 0.2, 0.5, 1.0, 0.0):
            if kernel.MoveFileExW(str(source), str(target), _REPLACE_EXISTING | _WRITE_THROUGH):
                return
            error = ctypes.WinError(ctypes.get_last_error())
            time.sleep(pause)
        raise error

    def _sync_folder(folder: Path) -> None:
        """Windows cannot sync a folder; its moves are written through instead."""

else:

    def move(source: Path, target: Path) -> None:
        source.replace(target)
        _sync_folder(target.parent)

    def _sync_folder(folder: Path) -> None:
        with suppress(OSError):  # Some file systems cannot, and the file is in place by now.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # There, fsync leaves the data in the drive's own cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def claim(folder: Path, stem: str, suffix: str) -> Path:
    """A new, empty file. Making it is the only sure way to know that nobody else has its name."""
    for number in count(1):
        path = folder / (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path
