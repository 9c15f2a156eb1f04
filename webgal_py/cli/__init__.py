"""The command line. Users get a message and an exit status, never a traceback."""

import io
import os
import sys
import warnings

from webgal_py.cli.commands import app
from webgal_py.cli.import_psd import import_psd
from webgal_py.cli.new import new
from webgal_py.cli.record import record
from webgal_py.diagnostics import GameError, complain, nearest

_TOP_LEVEL_FLAGS = ("--help", "-h", "--version")

app.command("record")(record)
app.command("new")(new)
app.command("import-psd")(import_psd)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Pillow warns of large or odd images; we have our own limit and our own messages.
    warnings.filterwarnings("ignore", module="PIL")
    try:
        app(_with_command(sys.argv[1:]), prog_name="webgal-py")
    except GameError as error:
        complain(error.diagnostic)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if os.environ.get("WEBGAL_PY_DEBUG"):
            raise
        print(f"webgal-py had to stop: {type(error).__name__}: {error}", file=sys.stderr)
        print("  hint: set WEBGAL_PY_DEBUG=1 for the details to report", file=sys.stderr)
        sys.exit(1)


def _with_command(arguments: list[str]) -> list[str]:
    """`play` may be left out. A misspelt command is not taken for a missing game."""
    first = arguments[0] if arguments else ""
    commands = [command.name or "" for command in app.registered_commands]
    misspelt = first.isalpha() and not os.path.exists(first) and nearest(first, commands, 0.65)
    named = first in commands or first in _TOP_LEVEL_FLAGS or misspelt
    return arguments if named else ["play", *arguments]
