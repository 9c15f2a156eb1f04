"""Finds the game that a path on the command line means."""

import os
import posixpath
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.project.cache import ByteCache
from webgal_py.project.config import Config, read_config, read_config_as_0_1
from webgal_py.project.files import GameFiles
from webgal_py.project.stage_size import StageSize, stage_size_of

_PACKAGE = Path(__file__).resolve().parent.parent


class GameIdentity(NamedTuple):
    """What a player's files say of their game."""

    key: str  # empty if it has none
    title: str


@dataclass(frozen=True, slots=True)
class Game:
    files: GameFiles
    config: Config
    cache: ByteCache
    # A lone scene has no scene/ folder: the scenes that it names lie beside it.
    scene_folder: str = "scene"
    first_scene: str = "start.txt"
    warnings: list[Diagnostic] = field(default_factory=list)  # about config.txt and the folders
    is_one_scene: bool = False  # whether a scene was named, rather than the game
    languages: tuple[str, str] | None = None  # from --language: the story's, and a second or ""

    @property
    def title(self) -> str:
        return self.config.get("Game_name", self.files.root.name)

    @property
    def stage_size(self) -> StageSize:
        return stage_size_of(self.config)

    @property
    def untranslated(self) -> "Game":
        """With the game's own figures, whichever a translation has."""
        if self.files.replacements and self.files.names_in(f"{self.files.replacements}/figure"):
            return replace(self, files=GameFiles(self.files.root), cache=ByteCache())
        return self

    def scene_files(self) -> list[str]:
        """Those that lie in scene/, at any depth."""
        listed = self.files.under(self.scene_folder) if self.scene_folder else ()
        return [path for path in listed if path.lower().endswith(".txt")]

    def reread_config(self) -> None:
        config, warnings = read_config(self.files)
        self.config.clear()
        self.config.update(config)
        self.warnings[:] = [*warnings, *self.files.links_out()]

    def identities(self) -> tuple[GameIdentity, GameIdentity]:
        """The present one, and the one that webgal-py 0.1 took from the same config.txt."""
        now, earlier = (
            GameIdentity(config.get("Game_key", ""), config.get("Game_name", self.files.root.name))
            for config in (self.config, read_config_as_0_1(self.files))
        )
        return now, earlier


def open_game(path: str | os.PathLike[str] | None = None) -> Game:
    """Open a game folder, a folder that holds `game/`, or the game around one scene."""
    place = _default_game() if path is None else Path(path)
    scene_folder, first_scene = "scene", "start.txt"
    if os.path.isfile(place):
        scene = place.resolve()
        root = next((folder for folder in scene.parents if _is_game(folder)), None)
        if root is None:
            root, scene_folder = scene.parent, ""
        first_scene = os.path.relpath(scene, root / scene_folder)
    else:
        root = next((folder for folder in (place, place / "game") if _is_game(folder)), None)
        if root is None:
            problem = "has no scene/ folder" if os.path.isdir(place) else "does not exist"
            hint = "name a game's folder (the one that holds scene/) or one .txt scene"
            raise fault("no-game", f"{place} {problem}", hint)
    files = GameFiles(root)
    game = Game(files, {}, ByteCache(), scene_folder, first_scene, [], os.path.isfile(place))
    game.reread_config()
    return game


@lru_cache(1024)
def scene_name(file: str, scene_folder: str) -> str:
    """As a line would name it."""
    return posixpath.relpath(f"/{file}", f"/{scene_folder}")


def demo_folder() -> Path:
    """Inside the package when installed, beside it in a checkout."""
    return _PACKAGE / "demo" if _is_game(_PACKAGE / "demo") else _PACKAGE.parent / "game"


def _is_game(folder: Path) -> bool:
    return os.path.isdir(folder / "scene")


def _default_game() -> Path:
    places = (Path("game"), demo_folder())
    return next((place for place in places if _is_game(place)), places[0])
