"""Starts a game in a window. OpenGL starts first, and only then is what draws imported."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import NamedTuple

from webgal_py.app.early_prefetch import fetch_opening
from webgal_py.app.platform.gc_tuning import tuned_for_play
from webgal_py.app.platform.opengl import open_window
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.media.parallel import one_core_free
from webgal_py.project.game import Game
from webgal_py.story.library import Library
from webgal_py.story.runner import Start, Story
from webgal_py.story.translation.languages import FOLDER


class Watch(NamedTuple):
    """What `play --watch` puts in place of the usual."""

    report: Callable[[Diagnostic], None]
    may_end: Callable[..., bool]  # as Shell takes it
    run_window: Callable[..., None]  # takes the arguments of PlayerWindow


def play(
    game: Game,
    start: Start,
    report: Callable[[Diagnostic], None],
    *,
    fullscreen: bool,
    watch: Watch | None = None,
    on_achievement: Callable[[str], object] | None = None,
) -> None:
    with ExitStack() as owned:
        started = owned.enter_context(tuned_for_play())
        starting = owned.enter_context(ExitStack())
        starting.enter_context(one_core_free())
        library = Library(game)
        skips_title = start.scene is not None or game.is_one_scene
        loader = owned.enter_context(closing(Loader()))
        # Which pictures a translation replaces is known only once the options are read.
        is_known = game.languages or not game.files.folders_in(FOLDER)
        opening = fetch_opening(library, start, loader, skips_title=skips_title) if is_known else []
        from webgal_py.storage.store import Store

        store = owned.enter_context(closing(Store(library, report)))
        profile = store.read_profile()
        if fullscreen:
            profile.options = replace(profile.options, fullscreen=True)
        story = Story(library, start, profile)
        window = open_window(
            game.title, game.stage_size.picture_size, fullscreen=profile.options.fullscreen
        )
        owned.callback(window.close)
        from webgal_py.app.screen import Screen
        from webgal_py.app.shell import Shell
        from webgal_py.app.window import PlayerWindow
        from webgal_py.app.window_loop import frame_of
        from webgal_py.audio.device import DeviceOutput
        from webgal_py.audio.soundtrack import Soundtrack

        report = watch.report if watch else report
        output = DeviceOutput()
        sound = owned.enter_context(closing(Soundtrack(game, report, output)))
        screen = Screen(library, loader, frame_of(window), sound, report)
        shell = Shell(
            story,
            screen,
            store,
            skips_title=skips_title,
            remembers_all=watch is not None,
            may_end=watch.may_end if watch else None,
            on_achievement=on_achievement,
        )
        owned.callback(shell.close)
        after_opening = [*(ticket.release for ticket in opening), output.open, started]
        starting.close()
        if watch:
            watch.run_window(window, shell, after_opening)
        else:
            PlayerWindow(window, shell, after_opening).run()
