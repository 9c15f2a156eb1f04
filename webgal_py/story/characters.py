"""Finds a game's characters, and the one that a line means."""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress

from webgal_py.character.items import split_items, split_look
from webgal_py.character.looks import LookReference, split_preset, void_name
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import GameError, fault, quoted, suggest
from webgal_py.project.files import GameFiles, fold

_DEEPEST = 6  # folders under figure/ that are searched, where no line gives the path


class CharacterFolders:
    """It remembers what it finds, so a changed game needs a new one."""

    def __init__(self, files: GameFiles) -> None:
        self._files = files
        self._spelt: dict[str, str | None] = {}
        self._names: list[str] | None = None

    def names(self) -> list[str]:
        if self._names is None:
            self._names = list(self._names_under(""))
        return self._names

    def find(self, name: str) -> str | None:
        """The name as its folder spells it, so that one character never counts as two."""
        if name not in self._spelt:
            self._spelt[name] = self._spelling_of(name)
        return self._spelt[name]

    def unknown(self, name: str) -> GameError:
        """Why `find` gave nothing."""
        try:
            self._files.refuse_link_out("figure")
            self._files.refuse_link_out(f"figure/{name}")
            self._files.find("figure", f"{name}/figure.json")
        except GameError as error:
            if error.diagnostic.code == "unsafe-path" and split_preset(f"{name}."):
                return error
        hint = suggest(name, self.names(), f"describe it in figure/{name}/figure.json")
        return fault("unknown-character", f"there is no character {quoted(name)}", hint)

    def mention(
        self, content: str, template_of: Callable[[str], CharacterTemplate]
    ) -> LookReference:
        """WebGAL's reading comes first, so that none of its games changes."""
        dotted = split_preset(content)
        by_dot = dotted and (name := self.find(dotted[0])) and LookReference(name, dotted[1])
        with suppress(GameError):  # If no other reading fits, the line reports that.
            if by_dot and template_of(by_dot.name).is_webgal:
                return by_dot
        first, items = split_look(content)
        if name := self.find(first):
            if dotted is None and template_of(name).is_webgal:
                raise void_name(content)
            return LookReference(name, items=items)
        if by_dot:
            return by_dot
        if dotted is None:
            raise void_name(content)
        folder, _, listed = content.rpartition("/")
        if name := self.find(folder.strip()):
            return LookReference(name, items=split_items(listed))
        is_nested = "/" not in content or self._files.names_in(f"figure/{first}")
        raise self.unknown(dotted[0] if is_nested else first)

    def _spelling_of(self, name: str) -> str | None:
        found = ""
        for step in name.split("/"):
            folders = self._files.names_in(f"figure/{found}".rstrip("/"))
            like = [folder for folder in folders if fold(folder) == fold(step)]
            if not like:
                return None
            found = posixpath.join(found, step if step in like else like[0])
        return found if self._has_template(found) else None

    def _has_template(self, name: str) -> bool:
        return "figure.json" in map(fold, self._files.names_in(f"figure/{name}"))

    def _names_under(self, parent: str) -> Iterator[str]:
        for folder in self._files.folders_in(f"figure/{parent}".rstrip("/")):
            name = posixpath.join(parent, folder)
            if self._has_template(name):
                yield name
            # A link could lead round in a circle.
            is_link = (self._files.root / "figure" / name).is_symlink()
            if name.count("/") + 1 < _DEEPEST and not is_link and not folder.startswith("."):
                yield from self._names_under(name)
