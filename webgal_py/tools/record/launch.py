"""Starts `record`. OpenGL starts first, and only then is what draws imported."""

from pathlib import Path

from webgal_py.project.game import Game
from webgal_py.story.route import Route
from webgal_py.story.runner import Story
from webgal_py.tools.callbacks import Progress, Report
from webgal_py.tools.offscreen import offscreen
from webgal_py.tools.record.mp4 import writing_mp4
from webgal_py.tools.record.options import Recorded, RecordOptions
from webgal_py.tools.run import begin


def record(
    game: Game,
    route: Route,
    plan: RecordOptions,
    report: Report,
    progress: Progress,
    load: Path | None = None,
) -> Recorded:
    def begin_anew() -> tuple[Story, Route]:
        story, resumed = begin(game, route, load)
        story.profile.options = plan.options
        return story, resumed

    with offscreen("video", plan.even_size):
        from webgal_py.tools.record.recorder import record_route

        with writing_mp4(plan.out, plan.even_size, plan.fps) as video:
            return record_route(begin_anew, plan, video, report, progress)
