"""Exports: one zip file that holds a game's saves, progress and options."""

import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from webgal_py.diagnostics import GameError
from webgal_py.project import limits
from webgal_py.project.files import unreadable
from webgal_py.project.game import Game, GameIdentity
from webgal_py.storage import atomic
from webgal_py.storage.folder import WRITING_HINT, safe_name
from webgal_py.storage.profile_files import ProfileFiles
from webgal_py.storage.save_slots import SaveSlots, is_slot
from webgal_py.storage.settings import encode_settings
from webgal_py.story.saving.document import FileFormat, damaged

EXPORT = FileFormat("webgal-py export")
MANIFEST, PROGRESS_FILE = "export.json", "progress.json"

_A_DAY = 86_400
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


def write_export(game: Game, slots: SaveSlots, profile_files: ProfileFiles) -> Path:
    """Its layout is the data folder's. Damaged and newer saves go in as they are."""
    manifest = {"game": game.config.get("Game_key", ""), "title": game.title}
    path = folder = slots.folder.exports
    try:
        atomic.make_folder(folder)
        atomic.remove_drafts(folder, older_than=_A_DAY)
        stem = _prefix(game.identities()[0]) + time.strftime("%Y-%m-%d-%H%M%S")
        path = atomic.claim(folder, stem, ".zip")
        with atomic.replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as to:
            to.writestr(MANIFEST, EXPORT.encode(manifest))
            to.writestr("settings.json", encode_settings(profile_files.options()))
            to.writestr(PROGRESS_FILE, profile_files.progress().encode())
            for slot in sorted(slots.ages):
                try:
                    if (data := slots.data(slot)) is not None:
                        to.writestr(f"saves/{slot}.json", data)
                except GameError as error:
                    slots.report(error.diagnostic)
    except OSError as error:
        if path != folder:
            with suppress(OSError):
                path.unlink()
        raise atomic.unwritable(path, error, WRITING_HINT) from None
    return path


def exports_in(folder: Path, game: Game) -> list[Path]:
    """Newest first. An empty one is only a name that was claimed."""
    found = []
    prefixes = {_prefix(identity) for identity in game.identities()}
    with suppress(OSError):
        for path in (path for prefix in prefixes for path in folder.glob(f"{prefix}*.zip")):
            with suppress(OSError):
                if (status := path.stat()).st_size:
                    found.append((status.st_mtime_ns, len(path.name), path))
    return [path for *_, path in sorted(found, reverse=True)]


class Archive:
    """An export that is being read. Nothing is unpacked by the names that it gives."""

    def __init__(self, source: zipfile.ZipFile, file: str) -> None:
        self._source, self._file = source, file
        members = source.infolist()
        size = sum(member.file_size for member in members)
        if len(members) > limits.EXPORT_FILES or size > limits.EXPORT_BYTES:
            raise damaged(file, "it holds too much")

    @property
    def slots(self) -> list[str]:
        names = {
            name[len("saves/") : -len(".json")]
            for name in self._source.namelist()
            if name.startswith("saves/") and name.endswith(".json")
        }
        return sorted(filter(is_slot, names), key=lambda slot: (len(slot), slot))

    def read(self, name: str, limit: int) -> bytes:
        try:
            member = self._source.getinfo(name)
            # The other methods unpack all at once, whatever size the member claims.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if is_plain and member.file_size <= limit:
                with self._source.open(member) as stream:
                    return stream.read(limit)
        except (KeyError, OSError, *_ZIP_FAULTS):
            pass
        raise damaged(self._file, f"{name} is missing or cannot be unpacked")


@contextmanager
def open_archive(path: Path) -> Iterator[Archive | None]:
    """None if it is no zip file."""
    try:
        if not os.path.isfile(path):
            raise OSError(0, "there is no such file")
        with path.open("rb") as file:
            source = zipfile.ZipFile(path) if file.read(2) == b"PK" else None
    except OSError as error:
        raise unreadable(str(path), error) from None
    except _ZIP_FAULTS:
        raise damaged(str(path), "it is not a whole zip file") from None
    with source or nullcontext():
        yield Archive(source, str(path)) if source else None


def _prefix(identity: GameIdentity) -> str:
    """A game with no key goes by its title here, so that it can be moved to another computer."""
    name = identity.key or identity.title
    return f"{safe_name(name, name)[:-12]}-saves-"
