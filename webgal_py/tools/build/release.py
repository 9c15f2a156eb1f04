"""What an archive says of its game: name, version and icon."""

import re
import unicodedata
from dataclasses import dataclass

from PIL.Image import Image

from webgal_py.media.icon import game_icon
from webgal_py.project.game import Game
from webgal_py.tools.windows_names import is_device_name

# Windows refuses most of these; ":" and "/" are not safe on the others either.
_UNSAFE = re.compile(r'[<>:"/\\|?*]')
_NAME_LETTERS, _VERSION_LETTERS = 40, 15  # At four bytes a letter, they still fit a file's name.


@dataclass(frozen=True, slots=True)
class Release:
    title: str
    key: str
    version: str  # empty if the game has none
    icon: Image

    @property
    def name(self) -> str:
        """The title as a file's name."""
        name = _as_file_name(self.title, _NAME_LETTERS) or "Game"
        return f"Play {name}" if is_device_name(name) else name

    @property
    def version_numbers(self) -> list[int]:
        """Four of them, for the systems' own version fields: 1.2 beta 3 gives 1, 2, 0, 0."""
        found = re.search(r"[0-9]+(\.[0-9]+)*", unicodedata.normalize("NFKC", self.version))
        numbers = [min(int(part[:9]), 65535) for part in found[0].split(".")] if found else []
        return [*numbers, 0, 0, 0, 0][:4]

    def archive_name(self, system: str) -> str:
        parts = (self.name, _as_file_name(self.version, _VERSION_LETTERS), system)
        return f"{'-'.join(filter(None, parts))}.zip"


def release_of(game: Game) -> Release:
    root = game.files.root
    folder = root.parent.name if root.name.lower() == "game" else root.name
    title = _one_line(game.config.get("Game_name", re.sub("[;；]", " ", folder))) or "Game"
    version = _one_line(game.config.get("Game_version", ""))
    return Release(title, game.config.get("Game_key", title), version, game_icon(game))


def _one_line(text: str) -> str:
    letters = (" " if unicodedata.category(each)[0] == "C" else each for each in text)
    return unicodedata.normalize("NFC", " ".join("".join(letters).split()))[:200]


def _as_file_name(text: str, letters: int) -> str:
    return " ".join(_UNSAFE.sub(" ", text).split())[:letters].strip(" .-")
