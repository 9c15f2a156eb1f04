"""The backgrounds and animations that a game offers, as a scene would name them."""

import os
from collections.abc import Iterator

from webgal_py.project import suffixes
from webgal_py.project.files import GameFiles
from webgal_py.tools.animation_names import animations_among
from webgal_py.tools.file_watcher import is_scratch


def backgrounds(files: GameFiles) -> list[str]:
    names = _walk(files, "background")
    return [name for name in names if name.lower().endswith(suffixes.PICTURES + suffixes.VIDEOS)]


def animations(files: GameFiles) -> list[str]:
    return animations_among(_walk(files, "animation"))


def _walk(files: GameFiles, folder: str) -> Iterator[str]:
    waiting = [""]
    while waiting:
        inside = waiting.pop(0)
        for name in files.names_in(f"{folder}/{inside}".rstrip("/")):
            place = files.root / folder / inside / name
            if is_scratch(name):
                continue
            if not os.path.isdir(place):
                yield inside + name
            elif not place.is_symlink():  # A link could lead round in a circle.
                waiting.append(f"{inside}{name}/")
