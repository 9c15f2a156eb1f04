"""The command line. Users get a message and an exit status, never a traceback."""

import gc
import io
import os
import sys
from contextlib import suppress

from webgal_py.app.platform.interrupts import Interrupts
from webgal_py.app.platform.process import tune_process

# Room to say that memory ran out. It is never touched, so it costs only addresses.
_RESERVE_BYTES = 8 * 1024 * 1024


def main() -> None:
    interrupts = Interrupts()  # Before the slow imports, which may be interrupted too.
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _status_of_command(interrupts)
    except KeyboardInterrupt:
        status = 130
    interrupts.ignore()
    status = interrupts.status or status
    if not _flush():
        os._exit(status or 1)  # Python would complain of the closed pipe.
    gc.freeze()  # Or Python would search all that is left for cycles, twice.
    sys.exit(status)


def _status_of_command(interrupts: Interrupts) -> int:
    reserve = bytes(_RESERVE_BYTES)
    try:
        try:
            _run(sys.argv[1:])
        except SystemExit as end:
            if sys.stdout:
                sys.stdout.flush()
            return end.code if isinstance(end.code, int) else int(bool(end.code))
    except Exception as error:
        del reserve
        # An interrupted import can come out as any error. A reader such as `head` just left.
        if not (interrupts.status or isinstance(error, BrokenPipeError)):
            _explain(error)
        return 1
    return 0


def _run(arguments: list[str]) -> None:
    from webgal_py.cli.play import as_plain_play, play

    if plain := as_plain_play(arguments):
        play(*plain)
    else:
        from webgal_py.cli.arguments import run

        run(arguments)


def _explain(error: Exception) -> None:
    from webgal_py.diagnostics import GameError, diagnostic_for, print_diagnostic

    if os.environ.get("WEBGAL_PY_DEBUG") and not isinstance(error, GameError):
        raise error
    error.__traceback__ = error.__context__ = None  # They may hold the very memory that ran out.
    with suppress(OSError):
        print_diagnostic(diagnostic_for(error, "webgal-py had to stop"))


def _flush() -> bool:
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except OSError:
        return False
    return True
