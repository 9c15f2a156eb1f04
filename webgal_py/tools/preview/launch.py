"""Starts `preview`. OpenGL starts first, and only then is what draws imported."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from webgal_py.app.platform.opengl import open_window
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.messages import localized
from webgal_py.project.game import Game
from webgal_py.tools.preview.model_list import model_meant
from webgal_py.tools.preview.selection import Selection


def preview(
    game: Game, look: str, report: Callable[[Diagnostic], None], exported: Callable[[Path], None]
) -> None:
    first = model_meant(game, look) or Selection(game, look, report)
    caption = localized(f"{game.title} - preview")
    with closing(open_window(caption)) as window, closing(Loader()) as loader:
        from webgal_py.app.window_loop import frame_of
        from webgal_py.tools.preview.actions import PreviewHost
        from webgal_py.tools.preview.previewers import Previewers
        from webgal_py.tools.preview.window import PreviewWindow

        host = PreviewHost(report, window.set_clipboard_text, exported, Path.cwd())
        with closing(Previewers(game, first, loader, frame_of(window), host)) as previewers:
            PreviewWindow(window, previewers, game).run()
