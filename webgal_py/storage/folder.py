"""One game's folder of player data, which another running copy may be using too."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path

import platformdirs

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.project import limits
from webgal_py.project.files import unreadable
from webgal_py.project.game import Game
from webgal_py.storage import atomic
from webgal_py.story.saving.document import damaged

_LOCK_SECONDS = 5.0
WRITING_HINT = "check that the disk has room and that you may write there"


class DataFolder:
    """Nothing is made on disk before the first write."""

    def __init__(self, game: Game, home: Path | None) -> None:
        chosen = home or os.environ.get("WEBGAL_PY_HOME")
        self._home = Path(chosen).absolute() if chosen else None
        top = self._home or platformdirs.user_data_path("webgal-py", appauthor=False)
        now, earlier = (top / "games" / _folder_name(game, key) for key, _ in game.identities())
        self.path = now
        self.earlier_path = None if earlier == now else earlier  # where webgal-py 0.1 kept it
        self.saves = self.path / "saves"
        self.read_marks = self.path / "read"
        self._is_cleaned = False
        self._has_timed_out = False  # A copy that is stuck is not waited for again at every write.

    @property
    def exports(self) -> Path:
        if self._home:
            return self._home / "exports"
        places = (platformdirs.user_downloads_path(), platformdirs.user_documents_path())
        return next((place for place in places if os.path.isdir(place)), places[0].parent)

    @contextmanager
    def changing(self, path: Path) -> Iterator[None]:
        """Keeps other copies out meanwhile. An OSError inside becomes a GameError about `path`."""
        from filelock import FileLock, Timeout  # A launch need not wait for it.

        try:
            atomic.make_folder(self.path)
            atomic.make_folder(path.parent)
            with ExitStack() as stack:
                timeout = 0.0 if self._has_timed_out else _LOCK_SECONDS
                with suppress(NotImplementedError):  # Some network disks have no locks.
                    stack.enter_context(FileLock(self.path / "lock", timeout=timeout))
                self._has_timed_out = False
                if not self._is_cleaned:  # Whoever wrote a draft held the lock, and so is dead.
                    for folder in (self.path, self.saves, self.read_marks):
                        atomic.remove_drafts(folder)
                    self._is_cleaned = True
                yield
        except OSError as error:
            self._has_timed_out = isinstance(error, Timeout)
            raise atomic.unwritable(path, error, WRITING_HINT) from None


def read_stored(path: Path, limit: int) -> bytes | None:
    """None if there is no such file. Raises GameError."""
    if not os.path.lexists(path):
        return None
    if not os.path.isfile(path):  # Opening a pipe would wait for ever.
        raise damaged(str(path), "it is not a file")
    return read_whole(path, limit)


def read_whole(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise unreadable(str(path), error) from None
    if len(data) > limit:
        raise damaged(str(path), f"it is larger than {limit // limits.MIB} MiB")
    return data


def json_files(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return [entry for entry in entries if entry.name.endswith(".json")]
    except OSError:
        return []


def set_aside(path: Path, problem: Diagnostic) -> Diagnostic:
    """Keep a damaged file under another name, so that writing can go on. Needs the lock."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    atomic.move(path, kept)
    hint = f"it is kept as {kept.name}, and a new one is begun"
    return fault("damaged-save", problem.message, hint, file=problem.file).diagnostic


def safe_name(label: str, identity: str) -> str:
    """The digest keeps names apart on any disk; the label is for people."""
    words = "-".join(re.findall(r"[a-z0-9]+", label.lower()))[:40].rstrip("-")
    digest = blake2b(identity.encode("utf-8", "surrogatepass"), digest_size=10).hexdigest()
    return f"{words or 'game'}-{digest}"


def _folder_name(game: Game, key: str) -> str:
    if key:
        return safe_name(key, f"key\n{key}")
    # Lone scenes that lie in one folder are each a game.
    scene = "" if game.scene_folder else game.first_scene
    return safe_name(game.files.root.name, f"folder\n{game.files.root}\n{scene}")
