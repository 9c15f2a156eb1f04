"""The models in a game's folders, each as a scene would name it."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from webgal_py.diagnostics import GameError
from webgal_py.project.files import GameFiles, fold
from webgal_py.project.game import Game
from webgal_py.story.commands.model import model_kind
from webgal_py.story.library import Library

_FOLDERS = ("figure", "background")
_AS_SPINE = "?type=spine"
_NOT_SETTINGS = re.compile(
    r"(.*[./])?(figure|schema|exp3?|motion3|physics3?|pose3?|cdi3|userdata3)\.json", re.IGNORECASE
)
_LIVE2D_KEY, _SPINE_KEY = re.compile(rb'"[Tt]extures"\s*:'), re.compile(rb'"bones"\s*:')
_SEARCHED_BYTES = 512 * 1024


class ModelName(NamedTuple):
    folder: str
    name: str

    @property
    def file(self) -> str:
        return self.name.partition("?")[0]


def models_in(files: GameFiles) -> list[ModelName]:
    return [model for folder in _FOLDERS for model in _models_under(files, folder)]


def model_meant(game: Game, look: str) -> ModelName | None:
    """The model to open first. None where a layered character is meant."""
    written = look.strip().replace("\\", "/")
    if not written and game.is_one_scene:
        written = posixpath.join(game.scene_folder, game.first_scene.replace("\\", "/"))
    written = posixpath.normpath(written)
    if not model_kind(written, "figure"):
        characters = Library(game).character_names()
        if characters and not look:
            return None
        with suppress(GameError):
            Library(game).mention(look)
            return None
        start = fold(f"{written}/") if look else ""
        return next((m for m in models_in(game.files) if fold(m.name).startswith(start)), None)
    place = next((f for f in (*_FOLDERS, "") if game.files.has(f, written)), "figure")
    folder, _, name = game.files.find(place, written).partition("/")
    if folder.lower() not in _FOLDERS:
        folder, name = "figure", f"../{folder}/{name}".rstrip("/")
    listed = _as_named(game.files, folder.lower(), name)
    return listed or ModelName("figure", posixpath.relpath(f"{folder}/{name}", "figure"))


def _models_under(files: GameFiles, folder: str) -> Iterator[ModelName]:
    for path in files.under(folder):
        if model := _as_named(files, folder, path.partition("/")[2]):
            yield model


def _as_named(files: GameFiles, folder: str, name: str) -> ModelName | None:
    """Only its content tells whether a JSON file is a model, and of which kind."""
    if not name.lower().endswith(".json"):
        return ModelName(folder, name) if model_kind(name, folder) else None
    if _NOT_SETTINGS.fullmatch(name):
        return None
    with suppress(GameError), files.open(files.find(folder, name)) as file:
        head = file.read(_SEARCHED_BYTES).replace(b"\0", b"")  # UTF-16 too
        if _SPINE_KEY.search(head):
            return ModelName(folder, name + _AS_SPINE)
        if folder == "figure" and _LIVE2D_KEY.search(head):
            return ModelName(folder, name)
    return None
