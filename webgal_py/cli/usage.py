"""`--help` and errors of usage, in the system's language. typer's own are only English."""

import io
import shutil
import sys
from collections.abc import Iterable
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from webgal_py.diagnostics import printable
from webgal_py.messages import localized

_WIDEST = 100
_LARGEST_SHOWN = 1000  # A larger bound only keeps nonsense out.

Rows = Iterable[tuple[str, str]]  # what to type, and what it does


class LocalizedCommand(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _help_text(self, ctx.command_path)


class LocalizedGroup(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _help_text(self, ctx.command_path)


def print_usage_error(error: typer.TyperException) -> None:
    context = getattr(error, "ctx", None)
    path = context.command_path if context else "webgal-py"
    lines = [
        localized(f"Error: {error.format_message()}"),
        *([_usage_line(context.command, path)] if context else []),
        localized(f"For help, type: {path} --help"),
    ]
    print(printable("\n".join(lines)), file=sys.stderr)


def _usage_line(command: TyperCommand | TyperGroup, path: str) -> str:
    if isinstance(command, TyperGroup):
        return localized(f"Usage: {path} COMMAND ...")
    words = [
        *(_typed(each) if each.required else f"[{_typed(each)}]" for each in _arguments(command)),
        *(f"{min(each.opts, key=len)} {each.metavar}" for each in _flags(command) if each.required),
    ]
    return localized(f"Usage: {' '.join([path, *words])}")


def _help_text(command: TyperCommand | TyperGroup, path: str) -> str:
    commands = command.commands if isinstance(command, TyperGroup) else {}
    sections = {
        "Commands": [(name, localized(each.help or "")) for name, each in commands.items()],
        "Arguments": [(_typed(each), _meaning(each)) for each in _arguments(command)],
        "Flags": [(_typed(each), _meaning(each)) for each in _flags(command)],
    }
    tables = (
        f"{localized(f'{title}:')}\n{_table(rows)}" for title, rows in sections.items() if rows
    )
    return "\n\n".join([_usage_line(command, path), localized(command.help or ""), *tables])


def _arguments(command: TyperCommand | TyperGroup) -> list[TyperArgument]:
    return [each for each in command.params if isinstance(each, TyperArgument)]


def _flags(command: TyperCommand | TyperGroup) -> list[TyperOption]:
    return [each for each in command.params if isinstance(each, TyperOption) and not each.hidden]


def _typed(parameter: TyperArgument | TyperOption) -> str:
    names = sorted(parameter.opts, key=len) if isinstance(parameter, TyperOption) else []
    return f"{', '.join(names)} {parameter.metavar or ''}".strip()


def _meaning(parameter: TyperArgument | TyperOption) -> str:
    meaning, default = localized(parameter.help or ""), parameter.default
    if parameter.max is not None and parameter.max <= _LARGEST_SHOWN:
        meaning += f" ({parameter.min}-{parameter.max})"
    if default is None or default is False or default == "":
        return meaning
    return f"{meaning} {localized(f'Without it: {default}')}"


def _table(rows: Rows) -> str:
    """rich knows how wide Chinese and Japanese are."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table, text = Table.grid(padding=(0, 0, 0, 2), pad_edge=True), io.StringIO()
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console(file=text, width=min(shutil.get_terminal_size().columns, _WIDEST)).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
