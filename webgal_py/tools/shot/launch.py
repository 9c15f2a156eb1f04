"""Starts `shot`. OpenGL starts first, and only then is what draws imported."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.story.route import Route
from webgal_py.tools.offscreen import offscreen
from webgal_py.tools.run import begin


def take_shot(
    game: Game,
    route: Route,
    size: tuple[int, int],
    report: Callable[[Diagnostic], None],
    *,
    at: float | None,
    ui: bool,
    load: Path | None = None,
) -> Image.Image:
    story, route = begin(game, route, load)
    with offscreen("shot", size):
        from webgal_py.tools.shot.drawing import draw_still

        return draw_still(story, route, size, report, at=at, interface=ui)
