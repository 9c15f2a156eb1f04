"""One character's `figure.json` while it is edited: the file, and the edits not yet saved."""

import errno
import json
import os
import posixpath
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from webgal_py.character.loading import read_template
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import JsonFile, parse_json
from webgal_py.project.text import decode
from webgal_py.storage import atomic
from webgal_py.tools.preview.editing.edits import (
    Edits,
    LayerId,
    Setting,
    as_text,
    changes_for,
    value_of,
    with_changes,
)
from webgal_py.tools.preview.editing.json_edit import with_values

_AFTER = {"x": "src", "y": "src"}


class Draft:
    """Raises GameError if the file is broken from the start. Later faults become `problem`."""

    template: CharacterTemplate  # with the edits
    saved: CharacterTemplate
    _applied: dict[Setting, Any]  # the edits that `template` has
    _last_read: tuple[Edits, CharacterTemplate]

    def __init__(self, files: GameFiles, name: str, report: Callable[[Diagnostic], None]) -> None:
        self.name = name
        self.problem: Diagnostic | None = None
        self.edits: dict[Setting, Any] = {}
        self.undone: list[Edits] = []
        self.done: list[Edits] = []  # the values before each change
        self._may_continue = False  # Not so after a first step that changed nothing.
        self._files = files
        self._report = report
        self._read()

    def reload(self) -> None:
        """Edits stay on top of what is read. So does the last good template, if that fails."""
        try:
            self._read()
        except GameError as error:
            self.problem = error.diagnostic
            self._report(self.problem)

    def change(self, edits: Edits, *, continues: bool = False) -> None:
        """A change that `continues` is undone together with the one before it."""
        before = self._values_of(edits)
        if before == edits:
            self._may_continue &= continues
            return
        self._template_with({**self._applied, **edits})  # It raises before anything is changed.
        continues &= self._may_continue
        if not (continues and self.done and self.done[-1].keys() == edits.keys()):
            self.done.append(before)
        self._may_continue = True
        self.undone.clear()
        self._apply(edits)

    def value_of(self, setting: Setting) -> Any:
        return self.edits.get(setting, value_of(setting, self.saved, self._source.value))

    @property
    def subjects(self) -> list[str]:
        """What has unsaved edits, in an author's words."""
        return list(dict.fromkeys(setting.subject for setting in self.edits))

    def undo(self) -> list[Setting]:
        """What went back."""
        return self._step(self.done, self.undone)

    def redo(self) -> list[Setting]:
        return self._step(self.undone, self.done)

    def save(self) -> list[Diagnostic]:
        """Write the edits. Gives those that had to be left out, as their parts are gone."""
        lost = self.unsaved(without=self._applied)
        path = Path(os.path.realpath(self._files.root / self.file))
        try:
            self._refuse_if_changed()
            if not os.access(path, os.W_OK):  # Replacing it would get round its being read-only.
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            data = self._edited_file()
            with atomic.replacing(path) as file:
                file.write(data)
                shutil.copymode(path, file.name)
                self._refuse_if_changed()
        except OSError as error:
            raise atomic.unwritable(path, error, "your changes are kept; save them again") from None
        self.data, self._source = data, _parsed(data, self.file)
        self.saved, self.edits, self._applied = self.template, {}, {}
        self._last_read = {}, self.saved
        return lost

    def unsaved(self, without: Edits | None = None) -> list[Diagnostic]:
        """Each edit in words, so that it can be typed in after all."""
        by_owner: dict[object, dict[Setting, Any]] = {}
        for setting, value in self.edits.items():
            if setting not in (without or {}):
                by_owner.setdefault((setting.owner, setting.subject), {})[setting] = value
        notes = []
        for edits in by_owner.values():
            message = f"the change to {next(iter(edits)).subject} was not saved"
            hint = f"to keep it, write {as_text(edits)}"
            notes.append(Diagnostic("warning", "unsaved-move", message, hint, self.file))
        return notes

    def at_source_line(self, layer: LayerId, problem: Diagnostic) -> Diagnostic:
        """A fault in a layer's image, at the line that names the image."""
        path = (*layer.of(self.template).path, "src")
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
        sources = {each.layer.src for each in template.layers}
        self.image_paths = {src: self._image_path(template.folder, src) for src in sources}
        self._revisions = {src: self._revision_of(src) for src in sources}
        self.saved = self._with_revisions(template)
        self._last_read = {}, self.saved
        self._apply({})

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

    def _with_revisions(self, template: CharacterTemplate) -> CharacterTemplate:
        parts = {
            part: tuple(
                each._replace(layer=each.layer._replace(revision=self._revisions[each.layer.src]))
                for each in layers
            )
            for part, layers in template.parts.items()
        }
        return replace(template, parts=parts)

    def _values_of(self, edits: Edits) -> Edits:
        return {setting: self.value_of(setting) for setting in edits}

    def _apply(self, edits: Edits) -> None:
        """Edits that the file has no place for any more are held, but do not show."""
        saved, written = self.saved, self._source.value
        self.edits = {
            setting: value
            for setting, value in {**self.edits, **edits}.items()
            if value != value_of(setting, saved, written)
        }
        usable = {s: value for s, value in self.edits.items() if self._has_owner(s)}
        try:
            self.template, self._applied = self._template_with(usable), usable
        except GameError:
            self.template, self._applied = saved, {}
            layers = {s: value for s, value in usable.items() if isinstance(s.owner, LayerId)}
            for more in (layers, *({s: usable[s]} for s in usable if s not in layers)):
                with suppress(GameError):
                    self.template = self._template_with(self._applied | more)
                    self._applied |= more

    def _has_owner(self, setting: Setting) -> bool:
        return not isinstance(setting.owner, LayerId) or setting.owner.is_in(self.saved)

    def _json_with(self, edits: Edits) -> object:
        written = self._source.value
        return reduce(with_changes, changes_for(edits, self.saved, written), written)

    def _template_with(self, edits: Edits) -> CharacterTemplate:
        """By the reader that play uses, so an edit that would break the file raises GameError."""
        if edits != self._last_read[0]:
            source = replace(self._source, value=self._json_with(edits))
            self._last_read = dict(edits), self._with_revisions(read_template(source, self.name)[0])
        return self._last_read[1]

    def _step(self, source: list[Edits], target: list[Edits]) -> list[Setting]:
        if not source:
            return []
        values = {s: value for s, value in source.pop().items() if self._has_owner(s)}
        target.append(self._values_of(values))
        self._apply(values)
        return list(values)

    def _refuse_if_changed(self) -> None:
        if self._files.read(self.file, limits.JSON_BYTES) != self.data:
            message = "this file changed after it was last read, so nothing was written"
            hint = "your changes are kept; once the file shows without an error, save again"
            raise fault("changed-file", message, hint, file=self.file)

    def _edited_file(self) -> bytes:
        """It is read back first, for a bug here would cost the author's work."""
        with suppress(GameError, LookupError, ValueError):
            data = self.data
            for changes in changes_for(self._applied, self.saved, self._source.value):
                data = with_values(data, changes, _AFTER)
            # As text, for a NaN in the file equals nothing.
            written = (_parsed(data, self.file).value, self._json_with(self._applied))
            if len({json.dumps(each, sort_keys=True) for each in written}) == 1:
                return data
        message = "the changes cannot be written without changing more of this file"
        raise fault("unwritable-file", message, "type them in yourself", file=self.file)


def _parsed(data: bytes, file: str) -> JsonFile:
    text, warnings = decode(data, file)
    return parse_json(text, file, warnings)
