"""Starts on the first pictures before the window is open, while the rest is imported."""

from collections.abc import Iterator
from contextlib import suppress

from webgal_py.compositor.picture import (
    DisplaySize,
    Picture,
    PictureSpec,
    image_spec,
)
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import GameError
from webgal_py.media.loader import Loader, Ticket
from webgal_py.stage.figures.figure_spec import figure_spec, folder_of, has_still_picture
from webgal_py.story.library import Library
from webgal_py.story.look_ahead import batches_after
from webgal_py.story.runner import Start, Story
from webgal_py.story.state import BACKGROUND


def fetch_opening(
    library: Library, start: Start, loader: Loader, *, skips_title: bool
) -> list[Ticket[Picture]]:
    compositor = Compositor(library.game, loader)
    needs = _of_the_story(library, start) if skips_title else _of_the_title(library)
    return [compositor.request(*need) for need in needs]


def _in_the_window(library: Library, zoom: float = 1.0, *, cover: bool = True) -> DisplaySize:
    """In a window of another size, the parts of characters are at least decoded."""
    width, height = library.game.stage_size.picture_size
    return DisplaySize(width * zoom, height * zoom, cover)


def _of_the_title(library: Library) -> Iterator[tuple[PictureSpec, DisplaySize]]:
    config = library.game.config
    names = (config.get("Game_Logo", "").partition("|")[0].strip(), config.get("Title_img", ""))
    return ((image_spec("background", name), _in_the_window(library)) for name in names if name)


def _of_the_story(library: Library, start: Start) -> Iterator[tuple[PictureSpec, DisplaySize]]:
    # The background need not wait for pydantic, which characters do.
    scene = library.peek(start.scene or library.game.first_scene)
    for first in scene.statements[:1] if scene and start.line == 1 else ():
        if first.declaration.places == "background" and first.content:
            yield image_spec("background", first.content), _in_the_window(library)
    story = Story(library, start)
    _, batch = next(batches_after(story.state, story), (None, None))
    for target, figure in batch.state.stage.targets.items() if batch else ():
        zoom = max(abs(figure.pose.rest.scale_x), abs(figure.pose.rest.scale_y))
        view = _in_the_window(library, zoom, cover=target == BACKGROUND)
        if figure.source and has_still_picture(figure.source):
            with suppress(GameError):
                yield figure_spec(figure.source, folder_of(target), library), view
