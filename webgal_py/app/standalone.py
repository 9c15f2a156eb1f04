"""Plays a built game. It has no console, so messages go to a log, and the last one to a dialog."""

import os
import secrets
import traceback
from contextlib import suppress
from pathlib import Path

from webgal_py.app.log_file import logging_to_file
from webgal_py.app.platform.interrupts import Interrupts
from webgal_py.app.platform.process import tune_process
from webgal_py.diagnostics import GameError, Reporter, diagnostic_for, print_diagnostic
from webgal_py.project.game import Game, open_game

_LONGEST_DETAIL = 300


def main(game_folder: Path) -> int:
    """What a built game's launcher calls. It gives the exit status."""
    interrupts = Interrupts()
    tune_process()
    try:
        status = _status_of_play(game_folder, interrupts)
    except KeyboardInterrupt:
        status = 130
    interrupts.ignore()
    return interrupts.status or status


def _status_of_play(game_folder: Path, interrupts: Interrupts) -> int:
    try:
        game = open_game(game_folder)
    except Exception as error:
        with logging_to_file(None) as log:
            _explain(error, None, log)
        return 1
    with logging_to_file(game) as log:
        try:
            from webgal_py.app.launch import play
            from webgal_py.story.runner import Start

            start = Start(seed=secrets.randbits(63))
            play(game, start, Reporter(print_diagnostic), fullscreen=False)
        except Exception as error:
            if not interrupts.status:  # An interrupted import can come out as any error.
                _explain(error, game, log)
            return 1
    return 0


def _explain(error: Exception, game: Game | None, log: Path | None) -> None:
    from webgal_py.app.platform.error_dialog import show_error
    from webgal_py.ui.words import default_language, words_of

    problem = diagnostic_for(error, "webgal-py had to stop")
    print_diagnostic(problem)
    if error.__cause__ or not isinstance(error, GameError):
        with suppress(OSError, AttributeError):  # There is neither a log nor a console.
            traceback.print_exception(error)
    error.__traceback__ = error.__context__ = None  # They may hold the very memory that ran out.
    language = _chosen_language(game) or default_language(game.config if game else {})
    words = words_of(language)
    reason = words[problem.code if problem.code in ("no-opengl", "no-game") else "fatal-error"]
    paragraphs = [reason, problem.localized(language).message[:_LONGEST_DETAIL]]
    if log:
        paragraphs.append(f"{words['send-log']}\n{os.fspath(log)}")
    show_error(game.title if game else "webgal-py", "\n\n".join(paragraphs), language)


def _chosen_language(game: Game | None) -> str:
    with suppress(Exception):  # Reading the options may be the very thing that failed.
        from webgal_py.storage.folder import DataFolder
        from webgal_py.storage.profile_files import ProfileFiles
        from webgal_py.storage.settings import options_of

        if game:
            stored = ProfileFiles(DataFolder(game, None), lambda problem: None).options()
            return options_of(stored).language
    return ""
