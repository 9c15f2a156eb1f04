"""Notices when an author saves a file in a game's folder."""

import atexit
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

_QUIET_MS = 20  # A save is over once the folder has been quiet for this long.
_LONGEST_BURST_MS = 200
_POLL_SECONDS = 0.15
# Windows drops notices when many come at once, and some disks send none from inner folders.
_LOOK_AGAIN_MS = 1000 if sys.platform == "win32" else 0  # 0 is never
_SCRATCH = re.compile(
    r"""
      [.~].* | \#.*\#                    # hidden files, lock files, Emacs
    | .*~ | .*___jb_\w+___ | 4913        # backups, JetBrains, Vim's test of the folder
    | .*\.(sw[a-px]|te?mp|bak|orig|part|crswap|crdownload|kate-swp) | .*\.(tmp|sb)[.-][\w.-]+
    | thumbs\.db | desktop\.ini | __pycache__ | node_modules
    """,
    re.VERBOSE | re.IGNORECASE,
)
_Stamp = tuple[int, int, int]


def is_scratch(path: str) -> bool:
    """Whether this is something that editors and file managers leave beside an author's work."""
    return any(_SCRATCH.fullmatch(step) for step in path.split("/"))


class Watcher:
    """Watches from the moment that it is made. `wake` is called on the watcher's own thread."""

    def __init__(self, root: Path, wake: Callable[[], None]) -> None:
        self._root = root.resolve()
        self._wake = wake
        self._lock = threading.Lock()
        self._changed: set[str] = set()
        self._stop_flag = _StopFlag()
        self._links_out = False
        self._known = dict(self._scan(""))
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()
        self._stop_flag.is_watching.wait()
        # A thread that is still in native code when Python ends takes the process down with it.
        atexit.register(self.close)

    def changes(self) -> set[str]:
        """The files written, added or removed since the last call, relative to the root."""
        with self._lock:
            changed, self._changed = self._changed, set()
        return changed

    def close(self) -> None:
        atexit.unregister(self.close)
        self._stop_flag.is_off.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            # The system's watcher would follow such a link, perhaps over the whole disk.
            if not self._links_out:
                # It runs out of watches, and gives up at a name that is not Unicode.
                with suppress(OSError, RuntimeError, ValueError):
                    self._listen()
        finally:
            self._stop_flag.is_watching.set()
        # watchfiles can poll too, but misses a second save within the same second.
        while not self._stop_flag.is_off.wait(_POLL_SECONDS):
            self._report(self._compare(""))

    def _listen(self) -> None:
        for events in watchfiles.watch(
            self._root,
            watch_filter=None,
            debounce=_LONGEST_BURST_MS,
            step=_QUIET_MS,
            stop_event=self._stop_flag,
            rust_timeout=_LOOK_AGAIN_MS,
            yield_on_timeout=True,
            ignore_permission_denied=False,
        ):
            changed = set() if events else self._compare("")
            for place in {Path(name) for _, name in events}:
                path = place.relative_to(self._root).as_posix()
                if place == self._root:
                    changed |= self._compare("")
                elif not is_scratch(path):
                    changed |= self._compare(path)
                    if path in self._known:  # Two quick saves can leave the same stamp.
                        changed.add(path)
            self._report(changed)

    def _report(self, changed: set[str]) -> None:
        if changed:
            with self._lock:
                self._changed |= changed
            self._wake()

    def _compare(self, path: str) -> set[str]:
        """What differs at or under `path`. A folder that moves brings no event for its files."""
        found = dict(self._scan(path))
        if path in found and path in self._known:
            before = {path: self._known.pop(path)}
        else:
            inside = f"{path}/" if path else ""
            names = [name for name in self._known if name == path or name.startswith(inside)]
            before = {name: self._known.pop(name) for name in names}
        self._known |= found
        return {name for name, _ in found.items() ^ before.items()}

    def _scan(self, start: str) -> Iterator[tuple[str, _Stamp]]:
        waiting = [start]
        while waiting:
            path = waiting.pop()
            place = self._root / path
            with suppress(OSError):
                if not os.path.isdir(place):
                    status = place.stat()
                    yield path, (status.st_mtime_ns, status.st_size, status.st_ino)
                elif not place.is_symlink():
                    names = [entry.name for entry in place.iterdir() if not is_scratch(entry.name)]
                    waiting += [f"{path}/{name}" if path else name for name in names]
                elif not Path(os.path.realpath(place)).is_relative_to(self._root):
                    self._links_out = True


class _StopFlag:
    """watchfiles first asks whether to stop once it is watching, which it tells in no other way."""

    def __init__(self) -> None:
        self.is_watching = threading.Event()
        self.is_off = threading.Event()

    def is_set(self) -> bool:
        self.is_watching.set()
        return self.is_off.is_set()
