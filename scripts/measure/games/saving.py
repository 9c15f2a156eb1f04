"""Makes, encodes and loads saves in memory."""

from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save
from webgal_py.story.saving.fitting import place
from webgal_py.story.saving.outline import SceneIndexes
from webgal_py.story.saving.reading import decode
from webgal_py.story.saving.writing import Encoder


def library_of(root):
    return Library(open_game(root))


def save_at(library, stop, seed=0, **route):
    story = Story(library, Start(seed=seed))
    legs = walk(story, Route(stop=stop, **route))
    return Save(tuple(leg.batch for leg in legs), story.profile.written_globals)


def encoded(save, library):
    return Encoder(SceneIndexes(library)).encode(save, 1_800_000_000.0)


def loaded(data, library):
    return place(decode(data, "a.json"), SceneIndexes(library), "a.json")
