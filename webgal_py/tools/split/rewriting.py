"""Turns the `changeFigure` lines that show the split images into `character` lines."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from webgal_py.diagnostics import GameError, fault
from webgal_py.project import limits
from webgal_py.project.files import read_bounded
from webgal_py.project.game import Game
from webgal_py.project.text import encoding_of, unify_line_ends
from webgal_py.script.parser import parse
from webgal_py.script.statement import Statement
from webgal_py.storage.atomic_folder import staging_folder
from webgal_py.tools.art.folder import character_name
from webgal_py.tools.art.names import is_usable_for_a_character, safe
from webgal_py.tools.callbacks import Report
from webgal_py.tools.split.figure_lines import FigureLine, figure_lines

_COPY = "scene-before-split"
_HEAD = r"(\W*)changeFigure(?:Diff)?(\s*[:：]\s*)"


class LineChange(NamedTuple):
    number: int
    old: str
    new: str | None  # None if it stays
    note: str = ""  # why it stays, or what will play otherwise


class SceneChange(NamedTuple):
    path: str  # inside the game
    old: bytes
    new: bytes
    lines: list[LineChange]


def name_in(game: Game, folder: Path) -> str:
    """What the game's lines call the character. Raises GameError if they cannot reach her."""
    figures, real = game.files.root / "figure", Path(os.path.realpath(folder))
    steps = real.relative_to(figures).parts if real.is_relative_to(figures) else ()
    if not (steps and all(map(is_usable_for_a_character, steps))):
        message = f"the game's scenes cannot name a character in {folder}"
        hint = f"write -o {figures / safe(character_name(folder))}"
        raise fault("bad-folder", message, hint)
    return "/".join(steps)


def plan(game: Game, name: str, presets: Mapping[Path, str], report: Report) -> list[SceneChange]:
    """It changes nothing. A scene that cannot be read is reported and left out."""
    finder, changes = _PresetFinder(game, presets), []
    for path in _scenes(game):
        try:
            data = game.files.read(game.files.find("", path), limits.SCENE_BYTES)
            encoding = encoding_of(data)[0]
            statements = parse(data.decode(encoding, "replace"), path).statements
        except GameError as error:
            report(error.diagnostic)
            continue
        if lines := figure_lines(statements, finder.preset_of):
            changes.append(_changed(path, data, encoding, name, lines))
    return changes


def apply(game: Game, changes: Sequence[SceneChange]) -> Path:
    """All the scenes or none. Gives the new folder that holds them as they were."""
    root, changed = game.files.root, [scene for scene in changes if scene.new != scene.old]
    for scene in changed:
        if game.files.read(scene.path, limits.SCENE_BYTES) != scene.old:
            message = "was edited meanwhile, so no scene was changed"
            raise fault("changed-file", message, "run the command again", file=scene.path)
    names = (_COPY + f"-{number}" * (number > 1) for number in count(1))
    copy = next(name for name in names if not os.path.lexists(root / name))
    with staging_folder(root) as draft:
        for scene in changed:
            kept = Path(copy, Path(scene.path).relative_to(game.scene_folder))
            for file, data in ((draft / kept, scene.old), (draft / scene.path, scene.new)):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
    return root / copy


class _PresetFinder:
    """A line's image is one of those that were split if it is that file, or a copy of it."""

    def __init__(self, game: Game, presets: Mapping[Path, str]) -> None:
        self._files = game.files
        self._by_path = {os.path.realpath(file): preset for file, preset in presets.items()}
        self._by_digest = {_digest(file): preset for file, preset in presets.items()}
        self._found: dict[str, str | None] = {}

    def preset_of(self, content: str) -> str | None:
        if content not in self._found:
            self._found[content] = None
            with suppress(GameError):
                file = self._files.root / self._files.find("figure", content)
                preset = self._by_path.get(os.path.realpath(file))
                self._found[content] = preset or self._by_digest.get(_digest(file))
        return self._found[content]


def _digest(file: Path) -> bytes:
    return hashlib.sha256(read_bounded(file, str(file), limits.IMAGE_BYTES)).digest()


def _scenes(game: Game) -> Iterator[str]:
    root = game.files.root
    if game.is_one_scene:
        yield Path(game.scene_folder, game.first_scene).as_posix()
        return
    for folder, inner, names in os.walk(root / game.scene_folder):
        inner.sort()
        for name in sorted(names):
            if name.lower().endswith(".txt") and not name.startswith("."):
                yield Path(folder, name).relative_to(root).as_posix()


def _changed(
    path: str, data: bytes, encoding: str, name: str, lines: Sequence[FigureLine]
) -> SceneChange:
    """Every other byte stays: the encoding, the line ends, the spaces and the comments."""
    text = data.decode(encoding, "replace")
    line_count = unify_line_ends(text).count("\n") + 1
    pieces = re.split("(?<=\n)", text)
    if len(pieces) != line_count:  # A lone CR ends lines in this file.
        pieces = re.split("(?<=\n)|(?<=\r)(?!\r*\n)", text)
    changes = []
    is_intact = text.encode(encoding, "replace") == data
    for line in lines:
        number = line.statement.line
        old = pieces[number - 1]
        new = _rewritten(old, line.statement, f"{name}/{line.preset}", centres=line.needs_center)
        if line.stays:
            change = LineChange(number, old, None, line.note)
        elif new is None:
            change = LineChange(number, old, None, "it is written in an unusual way")
        elif not is_intact or new.encode(encoding, "replace").decode(encoding) != new:
            change = LineChange(number, old, None, "save the scene as UTF-8 first")
        else:
            change, pieces[number - 1] = LineChange(number, old, new, line.note), new
        changes.append(change)
    is_changed = any(change.new for change in changes)
    return SceneChange(
        path, data, "".join(pieces).encode(encoding) if is_changed else data, changes
    )


def _rewritten(line: str, statement: Statement, look: str, *, centres: bool) -> str | None:
    if not (head := re.match(_HEAD + re.escape(statement.content), line)):
        return None
    return f"{head[1]}character{head[2]}{look}{' -center' * centres}{line[head.end() :]}"
