"""The commands that need OpenGL. Each starts it first, and only then imports what draws."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from PIL import Image

from webgal_py.app.early_prefetch import fetch_opening
from webgal_py.app.platform.gc_tuning import starting_up
from webgal_py.app.platform.opengl import open_hidden, open_window
from webgal_py.diagnostics import Diagnostic, complain, fault
from webgal_py.media.loader import Loader
from webgal_py.project.game import Game
from webgal_py.story.library import Library
from webgal_py.story.route import Route
from webgal_py.story.runner import Start, Story
from webgal_py.tools.record.options import Progress, Recorded, RecordOptions
from webgal_py.tools.run import Hook, begin

Report = Callable[[Diagnostic], None]


def play(
    game: Game,
    start: Start,
    report: Report,
    *,
    fullscreen: bool,
    watch: bool = False,
    on_achievement: Hook | None = None,
) -> None:
    with ExitStack() as owned:
        started = owned.enter_context(starting_up())
        library = Library(game)
        skips_title = start.scene is not None or game.is_one_scene
        loader = owned.enter_context(closing(Loader()))
        opening = fetch_opening(library, start, loader, skips_title=skips_title)
        from webgal_py.storage.store import Store

        store = owned.enter_context(closing(Store(library, report)))
        profile = store.read_profile()
        if fullscreen:
            profile.options = replace(profile.options, fullscreen=True)
        story = Story(library, start, profile)
        window = open_window(game.title, fullscreen=profile.options.fullscreen)
        owned.callback(window.close)
        from webgal_py.app.screen import Screen
        from webgal_py.app.shell import Shell
        from webgal_py.app.window import PlayerWindow
        from webgal_py.app.window_loop import frame_of
        from webgal_py.audio.outputs import LateOutput
        from webgal_py.audio.soundtrack import Soundtrack

        if watch:
            from webgal_py.tools.watch.faults import CurrentFaults
            from webgal_py.tools.watch.window import WatchWindow

            report = faults = CurrentFaults(complain)
        output = LateOutput()
        sound = owned.enter_context(closing(Soundtrack(game, report, output)))
        screen = Screen(library, loader, frame_of(window), report)
        shell = Shell(
            story,
            screen,
            sound,
            store,
            skips_title=skips_title,
            remembers_all=watch,
            on_achievement=on_achievement,
        )
        owned.callback(shell.close)
        loop = WatchWindow(window, shell, faults) if watch else PlayerWindow(window, shell)
        loop.after_opening += [*(ticket.release for ticket in opening), output.open, started]
        loop.run()


def shoot(
    game: Game,
    route: Route,
    size: tuple[int, int],
    report: Report,
    *,
    at: float | None,
    ui: bool,
    load: Path | None = None,
) -> Image.Image:
    story, route = begin(game, route, load)
    with closing(open_hidden()):
        from webgal_py.tools.shot.drawing import draw_still

        _check_size("shot", size)
        return draw_still(story, route, size, report, at=at, interface=ui)


def record(
    game: Game,
    route: Route,
    plan: RecordOptions,
    report: Report,
    progress: Progress,
    load: Path | None = None,
) -> Recorded:
    from webgal_py.tools.record.mp4 import writing_mp4

    def begin_anew() -> tuple[Story, Route]:
        story, resumed = begin(game, route, load)
        story.profile.options = plan.options
        return story, resumed

    with closing(open_hidden()):
        from webgal_py.tools.record.recorder import film

        _check_size("video", plan.even_size)
        with writing_mp4(plan.out, plan.even_size, plan.fps) as video:
            return film(begin_anew, plan, video, report, progress)


def _check_size(kind: str, size: tuple[int, int]) -> None:
    from webgal_py.stage.surfaces import max_texture_edge

    if max(size) > (edge := max_texture_edge()):
        raise fault("too-large", f"a {kind} may be {edge} pixels across", "give a smaller --size")


def preview(game: Game, look: str, report: Report, exported: Callable[[Path], None]) -> None:
    from webgal_py.tools.preview.selection import Selection

    selection = Selection(game, look, report)
    with closing(open_window(f"{game.title} - preview")) as window, closing(Loader()) as loader:
        from webgal_py.app.window_loop import frame_of
        from webgal_py.tools.preview.actions import PreviewHost
        from webgal_py.tools.preview.previewer import Previewer
        from webgal_py.tools.preview.window import PreviewWindow

        desk = PreviewHost(report, window.set_clipboard_text, exported, Path.cwd())
        with closing(Previewer(game, selection, loader, frame_of(window), desk)) as previewer:
            PreviewWindow(window, previewer, game.files.root).run()
