"""Runs the command that the arguments name."""

import os
import sys
from copy import copy

import typer

from webgal_py.cli.build import build
from webgal_py.cli.commands import app
from webgal_py.cli.import_parts import import_parts
from webgal_py.cli.import_psd import import_psd
from webgal_py.cli.lsp import lsp
from webgal_py.cli.new import new
from webgal_py.cli.record import record
from webgal_py.cli.skill import skill
from webgal_py.cli.split import split
from webgal_py.cli.translate import translate
from webgal_py.cli.trust import trust
from webgal_py.cli.usage import LocalizedCommand, LocalizedGroup, print_usage_error
from webgal_py.diagnostics import nearest

_TOP_LEVEL_FLAGS = ("--help", "-h", "--version")

app.command("record")(record)
app.command("skill")(skill)
app.command("new")(new)
app.command("import-psd")(import_psd)
app.command("import-parts")(import_parts)
app.command("split")(split)
app.command("translate")(translate)
app.command("trust")(trust)
app.command("build")(build)
app.command("lsp")(lsp)

app.info.cls = LocalizedGroup
for each in app.registered_commands:
    each.cls = LocalizedCommand


def run(arguments: list[str]) -> None:
    arguments, only = _with_command(arguments), copy(app)
    # typer would prepare every flag of every command.
    if named := [command for command in app.registered_commands if command.name == arguments[0]]:
        only.registered_commands = named
    try:
        sys.exit(only(arguments, prog_name="webgal-py", standalone_mode=False))
    except typer.TyperException as error:
        print_usage_error(error)
        sys.exit(error.exit_code)


def _with_command(arguments: list[str]) -> list[str]:
    """`play` may be left out. A misspelt command is not taken for a missing game."""
    first = arguments[0] if arguments else ""
    commands = [command.name or "" for command in app.registered_commands]
    misspelt = first.isalpha() and not os.path.exists(first) and nearest(first, commands, 0.65)
    named = first in commands or first in _TOP_LEVEL_FLAGS or misspelt
    return arguments if named else ["play", *arguments]
