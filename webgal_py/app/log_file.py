"""A built game's `log.txt`, which a player can send to the author."""

import faulthandler
import io
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

from webgal_py.project.game import Game

_MOST_CHARACTERS = 1_000_000


class _Log(io.TextIOBase):
    """Writes to the console too, if there is one. A full disk does not stop play."""

    def __init__(self, file: TextIO, console: TextIO | None) -> None:
        self._file, self._console = file, console
        self._room = _MOST_CHARACTERS

    def write(self, text: str) -> int:
        streams = (self._file if self._room > 0 else None, self._console)
        self._room -= len(text)
        for stream in filter(None, streams):
            with suppress(OSError, ValueError):
                stream.write(text)
                stream.flush()
        return len(text)


@contextmanager
def logging_to_file(game: Game | None) -> Iterator[Path | None]:
    """What is printed goes to the file that this gives; None if none can be written."""
    try:
        path, file = _open(game)
    except OSError:
        yield None
        return
    _Log(file, None).write(_heading(game))
    log = _Log(file, sys.stderr)
    # Windows also reports the exceptions that drivers raise and handle by themselves.
    if sys.platform != "win32":
        faulthandler.enable(file)
    try:
        with redirect_stdout(log), redirect_stderr(log):
            yield path
    finally:
        faulthandler.disable()
        with suppress(OSError):
            file.close()


def _open(game: Game | None) -> tuple[Path, TextIO]:
    """Beside the saves, else among the temporary files."""
    with suppress(OSError, ImportError):
        from webgal_py.storage.folder import DataFolder

        if game:
            path = DataFolder(game, None).path / "log.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # Players try once more before they write to the author.
                path.replace(path.with_name("log-previous.txt"))
            return path, path.open("a", encoding="utf-8", errors="replace")
    descriptor, name = tempfile.mkstemp(".txt", "webgal-py-log-")
    return Path(name), os.fdopen(descriptor, "w", encoding="utf-8", errors="replace")


def _heading(game: Game | None) -> str:
    # The `platform` module would start a program or ask WMI, which is slow.
    if sys.platform == "win32":
        system = "Windows {}.{}.{}".format(*sys.getwindowsversion()[:3])
    else:
        name = os.uname()
        system = f"{name.sysname} {name.release} {name.machine}"
    title = f"{game.title} {game.config.get('Game_version', '')}".strip() if game else "webgal-py"
    started = time.strftime("%Y-%m-%d %H:%M:%S")
    return f"{title}\n{started}, {system}, Python {sys.version.split()[0]}\n"
