"""The files, animations, skills and models' motions that a line can name."""

import posixpath
import re
from functools import lru_cache

from webgal_py.project import suffixes
from webgal_py.project.game import scene_name
from webgal_py.story.commands.model import model_kind
from webgal_py.tools.animation_names import animations_among
from webgal_py.tools.check.cached_files import CachedFiles
from webgal_py.tools.lsp.edited_game import EditedGame

MODEL_NAMES = {"motion": "motions", "expression": "expressions", "skin": "skins"}
_PIECE_OF_A_MODEL = re.compile(
    r"\.(?:moc3?|mtn|atlas|(?:motion|exp|physics|pose|cdi|userdata)3?\.json)$", re.IGNORECASE
)
_BESIDE_TEXTURES = (".moc", ".moc3", ".atlas")


def files_for(game: EditedGame, folder: str) -> list[str]:
    """As a line writes them. The parts of a layered character or of a model are left out."""
    if folder == "scene":
        return [scene_name(file, game.game.scene_folder) for file in game.scene_files()]
    if folder not in ("figure", "background"):
        return _names_under(game.files, folder)
    characters = game.library.character_names() if folder == "figure" else ()
    starts = tuple(f"{name}/" for name in characters)
    return [name for name in _pictures_under(game.files, folder) if not name.startswith(starts)]


def animation_names(game: EditedGame) -> list[str]:
    return animations_among(_names_under(game.files, "animation"))


def names_of_model(game: EditedGame, folder: str, file: str, key: str) -> tuple[str, ...]:
    """What that argument may name. Raises GameError if the file is missing."""
    kind = model_kind(file, folder)
    names = kind and game.library.model(game.files.find(folder, file), kind).names
    return getattr(names, MODEL_NAMES[key]) if names else ()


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


@lru_cache(maxsize=8)
def _pictures_under(files: CachedFiles, folder: str) -> list[str]:
    """A model has hundreds of files. They are told apart by name, since reading them is slow."""
    names = _names_under(files, folder)
    homes = {posixpath.dirname(name) for name in names if name.lower().endswith(_BESIDE_TEXTURES)}
    starts = tuple(f"{home}/" for home in homes if home)
    atlases = tuple(name[: -len(".atlas")] for name in names if name.lower().endswith(".atlas"))
    return [
        name + "?type=spine" * (name.lower().endswith(".json") and name.startswith(atlases))
        for name in names
        if not _PIECE_OF_A_MODEL.search(name)
        if name.lower().endswith(suffixes.MODELS) or not name.startswith(starts)
    ]
