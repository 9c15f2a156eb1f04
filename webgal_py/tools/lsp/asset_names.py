"""The files, animations and skills that a line can name."""

import posixpath
from functools import lru_cache

from webgal_py.story.library import BUILT_IN_ANIMATIONS
from webgal_py.tools.check.cached_files import CachedFiles
from webgal_py.tools.lsp.edited_game import EditedGame


def files_for(game: EditedGame, folder: str) -> list[str]:
    """As a line writes them. The parts of a layered character are left out."""
    if folder == "scene":
        start = f"/{game.game.scene_folder}"
        return [posixpath.relpath(f"/{file}", start) for file in game.scene_files()]
    names = _names_under(game.files, folder)
    if folder != "figure":
        return names
    characters = tuple(f"{name}/" for name in game.library.character_names())
    return [name for name in names if not name.startswith(characters)]


def animation_names(game: EditedGame) -> list[str]:
    own = [name for name in _names_under(game.files, "animation") if name != "animationTable.json"]
    names = [*own, *sorted(path.name for path in BUILT_IN_ANIMATIONS.iterdir())]
    return [name[: -len(".json")] for name in names if name.lower().endswith(".json")]


def skill_names(game: EditedGame) -> dict[str, str]:
    """By id. A skill need not have a name."""
    if not game.files.names_in("skill"):
        return {}
    from webgal_py.skills.language.catalog import SkillKind  # Few games need it.

    rows = game.library.skills.catalog.rows.values()
    return {str(row.id): row.name for row in rows if row.type == SkillKind.SKILL}


@lru_cache(maxsize=32)  # A change on disk makes a new `CachedFiles`.
def _names_under(files: CachedFiles, folder: str) -> list[str]:
    return [path.partition("/")[2] for path in files.under(folder)]
