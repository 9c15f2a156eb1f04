"""Which of the files in animation/ are animations, and what a line calls them."""

import posixpath
from collections.abc import Iterable

from webgal_py.story.library import BUILT_IN_ANIMATIONS


def is_animation_table(path: str) -> bool:
    """WebGAL's list of animation names. Here every other file is an animation, listed or not."""
    return posixpath.basename(path).lower() == "animationtable.json"


def animations_among(files: Iterable[str]) -> list[str]:
    """`files` are inside animation/. The game's own come first, then the built-in ones."""
    own = [name for name in files if not is_animation_table(name)]
    names = [*own, *sorted(path.name for path in BUILT_IN_ANIMATIONS.iterdir())]
    stems = (name[: -len(".json")] for name in names if name.lower().endswith(".json"))
    return list(dict.fromkeys(stems))
