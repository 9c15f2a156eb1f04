"""Finds and reads a game's files, for all callers. It opens nothing outside the game's folder."""

import os
import posixpath
import re
import string
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from urllib.parse import unquote

from webgal_py.diagnostics import Diagnostic, GameError, fault, nearest, quoted
from webgal_py.project import limits
from webgal_py.project.folder_listings import Listings
from webgal_py.project.folder_listings import fold as fold
from webgal_py.project.json_text import JsonFile, parse_json
from webgal_py.project.text import decode

_TOP_LEVEL = ("animation", "config.txt", "flowchart.json", "skill", "template", "translation")
_LITTER = ("thumbs.db", "desktop.ini")
_REPLACEABLE = re.compile(
    r"(?:background|figure|bgm|vocal|video|skill|template|transition)/.*(?<!\.json)(?<!\.dsl)",
    re.IGNORECASE,
)
_ABSOLUTE = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:")
_OTHER_CASE = str.maketrans(string.ascii_letters, string.ascii_letters.swapcase())


def is_absolute(name: str) -> bool:
    """Whether `name` is a URL, or starts at a root or a drive."""
    return _ABSOLUTE.match(name.strip().replace("\\", "/")) is not None


def is_replaceable(path: str) -> bool:
    """Whether a translation may have its own. What the story depends on is the same for all."""
    return _REPLACEABLE.fullmatch(path) is not None


def leaves_folder(name: str) -> bool:
    """Whether `name` could lead out of the folder that it is looked for in, however spelt."""
    for spelling in (name, unquote(name), unquote(unquote(name))):
        steps = [step.strip() for step in spelling.replace("\\", "/").split("/")]
        if is_absolute(spelling) or ".." in steps or not spelling.strip():
            return True
    return False


class GameFiles:
    """Paths that it takes and gives are relative to the game's folder, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.listings = Listings()
        # A translation's folder, whose media are read in place of the game's.
        self.replacements = ""

    def find(self, folder: str, name: str, *, confined: bool = False) -> str:
        """The file that an author means by `name`; `confined` keeps it inside `folder` too."""
        found = self._look_for(folder, name, confined)
        if found is None:
            raise self._missing(folder, name.strip().replace("\\", "/"))
        return found

    def _look_for(self, folder: str, name: str, confined: bool) -> str | None:
        written = name.strip().replace("\\", "/")
        # Upstream's paths are URLs, so they may be percent-encoded or carry a query.
        for spelling in dict.fromkeys((written, unquote(written.partition("?")[0]))):
            path = posixpath.normpath(posixpath.join(folder, spelling.replace("\\", "/")))
            if is_absolute(spelling) or path.partition("/")[0] == "..":
                raise _unsafe(name, folder)
            found = self._match(path)
            if found is None:
                continue
            real = os.path.realpath(self._on_disk(found))
            inside = f"{self.root}/{folder}/".replace("/", os.sep)
            is_plainly_inside = real.startswith(inside)  # Then the folder is no link either.
            if not (is_plainly_inside or self._holds(Path(real), folder if confined else "")):
                raise _unsafe(name, folder)
            if os.path.isfile(real):
                return found
        return None

    def _holds(self, real: Path, folder: str) -> bool:
        is_in_folder = not folder or real.is_relative_to(self._real(self._match(folder) or folder))
        return is_in_folder and real.is_relative_to(self.root)

    def _on_disk(self, path: str) -> str:
        """As text, for pathlib would take most of the time of finding a character's many parts."""
        return os.path.join(self.root, path)  # noqa: PTH118

    def _missing(self, folder: str, written: str) -> GameError:
        wanted = posixpath.normpath(posixpath.join(folder, written))
        parent, base = posixpath.split(wanted)
        hint = _typo_in(base, self.names_in(parent)) or f"put the file in {parent or 'the game'}/"
        if written.startswith(f"{folder}/") and self._match(written):
            hint = f'leave out "{folder}/": names are already inside that folder'
        message = f"there is no file {quoted(wanted)}"
        return GameError(Diagnostic("warning", "missing-asset", message, hint, subject=wanted))

    def has(self, folder: str, name: str) -> bool:
        try:
            return self._look_for(folder, name, confined=False) is not None
        except GameError:
            return False

    def names_in(self, folder: str) -> list[str]:
        found = self._match(folder)
        inside = found is not None and self._real(found).is_relative_to(self.root)
        return self.listings.of(self.root / found).names[:] if found and inside else []

    def folders_in(self, folder: str) -> list[str]:
        place = self.root / (self._match(folder) or folder)
        return [name for name in self.names_in(folder) if os.path.isdir(place / name)]

    def under(self, folder: str) -> Iterator[str]:
        """Every file there, at any depth, but for what systems and editors leave behind."""
        if not self.names_in(folder):
            return
        for parent, folders, names in os.walk(self.root / (self._match(folder) or folder)):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            inside = Path(parent).relative_to(self.root).as_posix()
            for name in sorted(names):
                if not name.startswith((".", "~$")) and name.lower() not in _LITTER:
                    yield f"{inside}/{name}"

    def replaced(self, path: str) -> str:
        """The file that is read for a path that `find` gave."""
        folder = self.replacements
        if folder and is_replaceable(path):
            with suppress(GameError):
                return self._look_for(folder, path, confined=False) or path
        return path

    def refuse_link_out(self, folder: str) -> None:
        """Such a folder seems empty, so this tells why nothing was found in it."""
        found = self._match(folder)
        if found and not self._real(found).is_relative_to(self.root):
            raise GameError(_link_out(found))

    def links_out(self) -> list[Diagnostic]:
        """Of what lies at the game's top, for its readers would only find nothing there."""
        return [
            replace(_link_out(name), file=name)
            for name in self.listings.of(self.root).names
            if fold(name) in _TOP_LEVEL and not self._real(name).is_relative_to(self.root)
        ]

    def read(self, path: str, limit: int) -> bytes:
        """The bytes of a path that `find` gave."""
        path = self.replaced(path)
        return read_bounded(self.root / path, path, limit)

    def open(self, path: str) -> BufferedReader:
        """For what is streamed rather than read whole."""
        path = self.replaced(path)
        try:
            return (self.root / path).open("rb")
        except OSError as error:
            raise unreadable(path, error) from None

    def read_json(self, path: str) -> JsonFile:
        text, warnings = decode(self.read(path, limits.JSON_BYTES), path)
        return parse_json(text, path, warnings)

    def _real(self, path: str) -> Path:
        return Path(os.path.realpath(self.root / path))

    def _match(self, path: str) -> str | None:
        """`path` as the disk spells it: exactly, else despite case, spaces and Unicode form."""
        exists = os.path.exists(self._on_disk(path))
        # Where the disk ignores case, only the folders' listings tell how a name is spelt.
        if exists and not os.path.exists(self._on_disk(path.translate(_OTHER_CASE))):
            return path
        found = ""
        for step in path.split("/"):
            like = self.listings.of(self.root / found).spellings.get(fold(step))
            if not like:
                return path if exists else None
            found = posixpath.join(found, step if step in like else like[0])
        return found


def read_bounded(path: Path, shown_as: str, limit: int) -> bytes:
    try:
        if path.stat().st_size <= limit:
            return path.read_bytes()
    except OSError as error:
        raise unreadable(shown_as, error) from None
    raise too_large(shown_as, limit)


def too_large(path: str, limit: int) -> GameError:
    message = f"is larger than {limit // limits.MIB} MiB"
    return fault("too-large", message, "split it, or make it smaller", file=path)


def unreadable(path: str, error: OSError | ValueError) -> GameError:
    message = f"cannot be read: {getattr(error, 'strerror', error)}"
    hint = "check that the file is there and that you may open it"
    return fault("unreadable-file", message, hint, file=path)


def _typo_in(name: str, files: list[str]) -> str:
    stem, extension = posixpath.splitext(name)
    extension, dash, rest = extension.partition("-")
    if dash and stem + extension in files:
        return f"put a space before {quoted(dash + rest)}"
    # Without their extensions, which would make any two short names look alike.
    like = nearest(stem, (file.rpartition(".")[0] for file in files))
    alike = [file for file in files if file.startswith(f"{like}.")] if like else []
    return f'did you mean "{nearest(name, alike, 0)}"?' if alike else ""


def _link_out(path: str) -> Diagnostic:
    message = f"{quoted(path)} is a link that leads out of the game's folder, so it is not opened"
    hint = "put the files themselves there"
    return Diagnostic("warning", "unsafe-path", message, hint, subject=path)


def _unsafe(name: str, folder: str) -> GameError:
    message = f"{quoted(name)} is a URL or leads out of its folder, so it is not opened"
    hint = f"copy the file into {folder}/ and give its name there"
    return GameError(Diagnostic("warning", "unsafe-path", message, hint, subject=name))
