"""One character's `figure.json` while it is edited: the file, and the moves not yet saved."""

import errno
import os
import posixpath
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from webgal_py.character.loading import read_template
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import JsonFile, parse_json
from webgal_py.project.text import decode
from webgal_py.script.values import to_text
from webgal_py.storage import atomic
from webgal_py.tools.preview.json_edit import with_numbers

Places = Mapping[str, tuple[float, float]]


class Draft:
    """Raises GameError if the file is broken from the start. Later faults become `problem`."""

    template: CharacterTemplate  # with the moves
    saved: CharacterTemplate

    def __init__(self, files: GameFiles, name: str, report: Callable[[Diagnostic], None]) -> None:
        self.name = name
        self.problem: Diagnostic | None = None
        self.moves: dict[str, tuple[float, float]] = {}
        self.undone: list[Places] = []
        self.done: list[Places] = []  # where the parts were before each move
        self._files = files
        self._report = report
        self._read()

    def reload(self) -> None:
        """Moves stay on top of what is read. So does the last good template, if that fails."""
        try:
            self._read()
        except GameError as error:
            self.problem = error.diagnostic
            self._report(self.problem)

    def move(self, places: Places, *, continues: bool = False) -> None:
        """A move that `continues` is undone together with the one before it."""
        if not (continues and self.done and self.done[-1].keys() == places.keys()):
            self.done.append(self._places_of(places))
        self.undone.clear()
        self._place(places)

    def undo(self) -> list[str]:
        """The parts that went back."""
        return self._step(self.done, self.undone)

    def redo(self) -> list[str]:
        return self._step(self.undone, self.done)

    def save(self) -> list[Diagnostic]:
        """Write the moves. Gives those that had to be left out, as their parts are gone."""
        kept = {part: place for part, place in self.moves.items() if part in self.saved.parts}
        lost = self.unsaved(without=kept)
        path = Path(os.path.realpath(self._files.root / self.file))
        try:
            self._refuse_if_changed()
            if not os.access(path, os.W_OK):  # Replacing it would get round its being read-only.
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            data = self._edited(kept)
            with atomic.replacing(path) as file:
                file.write(data)
                shutil.copymode(path, file.name)
                self._refuse_if_changed()
        except OSError as error:
            raise atomic.unwritable(path, error, "your moves are kept; save them again") from None
        self.data, self._source = data, _parsed(data, self.file)
        self.saved, self.moves = self.template, {}
        return lost

    def unsaved(self, without: Places | None = None) -> list[Diagnostic]:
        """Each move in words, so that it can be typed in after all."""
        notes = []
        for part, (x, y) in self.moves.items():
            if part not in (without or {}):
                message = f"the move of {quoted(part)} was not saved"
                hint = f'to keep it, give the part "x": {to_text(x)}, "y": {to_text(y)}'
                notes.append(Diagnostic("warning", "unsaved-move", message, hint, self.file))
        return notes

    def at_source_line(self, part: str, problem: Diagnostic) -> Diagnostic:
        """A fault in a part's image, at the line that names the image."""
        path = (*self.template.paths[part], "src")
        placed = self._source.fault(problem.code, path, problem.message, problem.hint).diagnostic
        return replace(placed, subject=problem.subject)

    def _read(self) -> None:
        file = self._files.find("figure", f"{self.name}/figure.json")
        data = self._files.read(file, limits.JSON_BYTES)
        source = _parsed(data, file)
        template, warnings = read_template(source, self.name)
        for note in (*source.warnings, *warnings):
            self._report(note)
        self.file, self.data, self._source, self.problem = file, data, source, None
        sources = {layer.src for layer in template.parts.values()}
        self.image_paths = {src: self._image_path(template.folder, src) for src in sources}
        revisions = {src: self._revision_of(src) for src in sources}
        parts = {name: p._replace(revision=revisions[p.src]) for name, p in template.parts.items()}
        self.saved = replace(template, parts=parts)
        self._place({})

    def _image_path(self, folder: str, src: str) -> str:
        """The file that a part's `src` means, or where it was looked for."""
        with suppress(GameError):
            return self._files.find(folder, src, confined=True)
        return posixpath.normpath(posixpath.join(folder, src.strip().replace("\\", "/")))

    def _revision_of(self, src: str) -> int:
        """Each save of an image makes a new layer, which no cached picture is taken for."""
        with suppress(OSError, ValueError):
            status = (self._files.root / self.image_paths[src]).stat()
            return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size))
        return 0

    def _places_of(self, places: Places) -> Places:
        parts = self.template.parts
        return {part: (parts[part].x, parts[part].y) for part in places if part in parts}

    def _place(self, places: Places) -> None:
        parts = dict(self.saved.parts)
        self.moves = {
            part: place
            for part, place in {**self.moves, **places}.items()
            if part not in parts or place != (parts[part].x, parts[part].y)
        }
        for part, (x, y) in self.moves.items():
            if part in parts:
                parts[part] = parts[part]._replace(x=x, y=y)
        self.template = replace(self.saved, parts=parts)

    def _step(self, source: list[Places], target: list[Places]) -> list[str]:
        if not source:
            return []
        places = source.pop()
        target.append(self._places_of(places))
        self._place({part: places[part] for part in target[-1]})
        return list(target[-1])

    def _refuse_if_changed(self) -> None:
        if self._files.read(self.file, limits.JSON_BYTES) != self.data:
            message = "this file changed after it was last read, so nothing was written"
            hint = "your moves are kept; once the file shows without an error, save again"
            raise fault("changed-file", message, hint, file=self.file)

    def _edited(self, places: Places) -> bytes:
        """The new file. It is read back first, for a bug here would cost the author's work."""
        saved, changes = self.saved, {}
        for part, place in places.items():
            old = saved.parts[part]
            axes = zip("xy", place, (old.x, old.y), strict=True)
            changes[tuple(saved.paths[part])] = {axis: new for axis, new, was in axes if new != was}
        wanted = {n: layer._replace(revision=0) for n, layer in self.template.parts.items()}
        with suppress(GameError, LookupError, ValueError):
            data = with_numbers(self.data, changes, after="src")
            written, _ = read_template(_parsed(data, self.file), self.name)
            if written == replace(saved, parts=wanted):
                return data
        message = "the moves cannot be written without changing more of this file"
        raise fault("unwritable-file", message, "type the x and y in yourself", file=self.file)


def _parsed(data: bytes, file: str) -> JsonFile:
    text, warnings = decode(data, file)
    return parse_json(text, file, warnings)
