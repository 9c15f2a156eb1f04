"""Lines that are written as commands, of a fork of WebGAL or another engine, and so are spoken."""

import re
from collections.abc import Collection, Iterable

from webgal_py.diagnostics import Diagnostic, nearest, quoted, warning
from webgal_py.script.statement import Statement

# WebGAL's pull requests and its parser name these, but no release plays them.
UNRELEASED = ("createIframe", "removeIframe", "setCustomHtml", "setCharacter", "chooseLabel")
_UNRELEASED_WORDS = ("ui", "if")  # These could be somebody's name too.
_VERBS = (
    "add|apply|call|change|check|clear|close|create|delete|disable|enable|fade|get|goto|hide|jump"
    "|load|modify|move|open|play|remove|reset|save|set|show|start|stop|toggle|unlock|update"
)
_VERB = re.compile(_VERBS)
_VERB_AND_NOUN = re.compile(rf"(?:{_VERBS})(?:[A-Z]|_[a-z])[A-Za-z0-9_]*")
_IDENTIFIER = re.compile(r"@?[a-z][A-Za-z0-9_]*")
_JSON = re.compile(r'\[?\s*\{\s*".*[\]}]')
_TOKEN = re.compile(r"(?:[A-Za-z0-9_=<>/,.+#@%&-]*[A-Za-z0-9%])?")
_HINT = 'remove the line, or put ";" before it'


def real_speakers(statements: Iterable[Statement]) -> set[object]:
    """Those who somewhere say what reads as prose."""
    return {
        each.args.get("speaker")
        for each in statements
        if each.command == "say" and not _is_code(each.content) and not _settings_in(each)
    }


def foreign_command(statement: Statement, speakers: Collection[object]) -> Diagnostic | None:
    if statement.command != "say":
        return None
    has_colon = "speaker" in statement.args
    word = str(statement.args["speaker"]) if has_colon else statement.content
    could_be_one = has_colon and word not in speakers and _IDENTIFIER.fullmatch(word)
    if word in UNRELEASED or (could_be_one and word in _UNRELEASED_WORDS):
        message = f"{word} is in no released WebGAL, so the line is spoken"
        return warning("unknown-command", message, _HINT)
    is_written_so = could_be_one and (
        _settings_in(statement) or _JSON.fullmatch(statement.content) or _VERB.fullmatch(word)
    )
    if is_written_so or _VERB_AND_NOUN.fullmatch(word):
        message = f"{quoted(word)} is written like a command, but is none, so the line is spoken"
        return warning("unknown-command", message, _HINT)
    return None


def _is_code(content: str) -> bool:
    return bool(_TOKEN.fullmatch(content) or _JSON.fullmatch(content))


def _settings_in(statement: Statement) -> bool:
    """Whether it has a `-name=value` that is no argument of dialogue, even misspelt."""
    declared = statement.declaration.arguments
    return any(
        value is not True
        and key not in declared
        and key.isidentifier()
        and not nearest(key, declared, 0.75)
        for key, value in statement.args.items()
    )
