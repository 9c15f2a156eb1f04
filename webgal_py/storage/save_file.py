"""`--load` and `--save`: one save file that the user names, with no data folder."""

import time
from dataclasses import replace
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, quoted
from webgal_py.project import limits
from webgal_py.project.game import scene_name
from webgal_py.storage.atomic import write_output
from webgal_py.storage.folder import read_whole
from webgal_py.story.library import Library
from webgal_py.story.route import Route
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save
from webgal_py.story.saving.fitting import place
from webgal_py.story.saving.outline import SceneIndexes
from webgal_py.story.saving.reading import decode
from webgal_py.story.saving.writing import Encoder


def resume_from(path: Path, library: Library, route: Route) -> tuple[Story, Route]:
    """The route, begun at that save. Its warnings are cues of the loaded batch."""
    game, file = library.game, str(path)
    stored = decode(read_whole(path, limits.SAVE_BYTES), file)
    save, is_lost = place(stored, SceneIndexes(library), file)
    *backlog, last = save.batches
    scene = last.state.cursor.scene
    notes = []
    if all(stored.game != own.key for own in game.identities()):
        message = f"was saved by a game with another Game_key, {quoted(stored.game)}"
        hint = "it is loaded all the same, as far as its scenes are found here"
        notes.append(Diagnostic("warning", "other-game", message, hint, file))
    if is_lost:
        message = f"the line where {file} was saved is no longer found, so this scene starts anew"
        hint = "the save's variables and stage are kept"
        notes.append(Diagnostic("warning", "lost-place", message, hint, scene))
    save = save._replace(batches=(*backlog, replace(last, cues=(*notes, *last.cues))))
    name = scene_name(scene, game.scene_folder)
    return Story(library, Start(name)), replace(route, loaded=save)


def write_save(path: Path, save: Save, library: Library) -> None:
    write_output(path, Encoder(SceneIndexes(library)).encode(save, time.time()))
