"""Fills `{name}` in."""

import re
from collections.abc import Callable

from webgal_py.diagnostics import fault
from webgal_py.project import limits
from webgal_py.script.statement import Statement
from webgal_py.script.values import Value, to_text

Lookup = Callable[[str], Value | None]

# An unclosed brace takes the rest of the text, so that it is scanned only once.
FIELD = re.compile(r"(?<!\\)\{([^}]*+)(\}?)")


def interpolate(statement: Statement, lookup: Lookup) -> Statement:
    """The statement with variables filled into its content and its text arguments."""
    args = statement.args
    if args and any(isinstance(value, str) and "}" in value for value in args.values()):
        args = {k: fill(v, lookup) if isinstance(v, str) else v for k, v in args.items()}
    elif "}" not in statement.content and "{" not in statement.content:
        return statement
    return statement._replace(content=fill(statement.content, lookup), args=args)


def fields_in(text: str) -> list[str]:
    """The names between braces, as play would look them up."""
    return [field[1] for field in FIELD.finditer(text) if field[2]]


def check_length(length: int) -> None:
    if length > limits.TEXT_LENGTH:
        message = f"this makes a text of more than {limits.TEXT_LENGTH:,} characters"
        raise fault("too-large", message, "look for a loop that keeps adding to a variable")


def fill(text: str, lookup: Lookup) -> str:
    added = 0

    def field(match: re.Match[str]) -> str:
        nonlocal added
        value = lookup(match[1]) if match[2] else None
        if value is None:
            return match[0]  # Unknown names stay, which is how JSON survives.
        filled = to_text(value)
        added += len(filled)
        check_length(added)
        return filled

    filled = FIELD.sub(field, text)
    check_length(len(filled))
    return filled.replace("\\{", "{").replace("\\}", "}")
