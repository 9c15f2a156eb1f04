"""What a player has reached, over all saves: globals, the gallery and read marks."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.storage.folder import read_stored
from webgal_py.story.cues import Unlock
from webgal_py.story.profile import Profile
from webgal_py.story.saving.document import FileFormat, value_to_json
from webgal_py.story.saving.schema import Amount, Record, StoredValue, checked

PROGRESS = FileFormat("webgal-py progress")


class _Unlocked(Record):
    kind: Literal["cg", "bgm"]
    file: str
    name: str
    series: str
    order: Amount


class _ProgressFile(Record):
    globals: dict[str, StoredValue]
    gallery: list[_Unlocked]  # in the order of unlocking
    read: dict[str, list[str]]  # marks, by scene


@dataclass(slots=True)
class Progress:
    globals: dict[str, Value] = field(default_factory=dict)
    gallery: dict[tuple[str, str], Unlock] = field(default_factory=dict)
    read: dict[str, set[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.globals or self.gallery or self.read)

    def add(self, later: "Progress") -> "Progress":
        self.globals.update(later.globals)
        self.gallery.update(later.gallery)
        for scene, marks in later.read.items():
            self.read.setdefault(scene, set()).update(marks)
        return self

    def give_to(self, profile: Profile) -> None:
        """What the profile has of its own stays."""
        profile.adopt(self.globals)
        for key, unlock in self.gallery.items():
            profile.gallery.setdefault(key, unlock)
        for scene, marks in self.read.items():
            profile.read.setdefault(scene, set()).update(marks)

    def encode(self) -> bytes:
        gallery = [
            {"kind": u.kind, "file": u.file, "name": u.name, "series": u.series, "order": u.order}
            for u in self.gallery.values()
        ]
        return PROGRESS.encode(
            {
                "globals": {name: value_to_json(value) for name, value in self.globals.items()},
                "gallery": gallery,
                "read": {scene: list(marks) for scene, marks in self.read.items()},
            }
        )


def decode_progress(data: bytes, file: str) -> Progress:
    stored = checked(_ProgressFile, PROGRESS.decode(data, file), file)
    unlocks = (Unlock(u.kind, u.file, u.name, u.series, u.order) for u in stored.gallery)
    return Progress(
        stored.globals,
        {(unlock.kind, unlock.file): unlock for unlock in unlocks},
        {scene: set(marks) for scene, marks in stored.read.items()},
    )


def read_progress(path: Path) -> Progress:
    data = read_stored(path, limits.PROGRESS_BYTES)
    return Progress() if data is None else decode_progress(data, str(path))


class ProfileChanges:
    """Tells what has changed in a profile since it last looked."""

    def __init__(self) -> None:
        self._globals: dict[str, Value] = {}
        self._gallery: dict[tuple[str, str], Unlock] = {}
        self._read: dict[str, set[str]] = {}

    def changes(self, profile: Profile) -> Progress:
        written = profile.written_globals.items()
        changes = Progress(
            {name: value for name, value in written if self._globals.get(name) is not value},
            {k: new for k, new in profile.gallery.items() if self._gallery.get(k) is not new},
        )
        for scene, marks in profile.read.items():
            known = self._read.setdefault(scene, set())
            if len(known) != len(marks):  # Marks are only ever added, so a count tells.
                new = profile.just_read.pop(scene, set()) - known
                is_all = len(known) + len(new) == len(marks)  # Not so after a load or an import.
                changes.read[scene] = new if is_all else marks - known
                known |= changes.read[scene]
        self._globals.update(changes.globals)
        self._gallery.update(changes.gallery)
        return changes
