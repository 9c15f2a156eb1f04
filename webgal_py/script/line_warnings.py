"""Finds lines that parse, but not as their author meant."""

import re
from collections.abc import Collection, Iterator

from webgal_py.diagnostics import Diagnostic, fault, nearest, quoted, suggest, warning
from webgal_py.script.declarations import (
    ARGUMENT_NAMES,
    COMMANDS,
    FACE_SPRITES,
    MODEL_ARGUMENTS,
    Flow,
    Meaning,
)
from webgal_py.script.statement import Statement
from webgal_py.script.values import Value, parse_number, to_text

_SPEAKER_WITH_WIDE_COLON = re.compile(r"[^\s，。！？、“”「」,.!?]{1,8}：")
_PROSE = re.compile(r"[ .,!?，。！？…]")
_CUT_HINTS = {
    Meaning.DIALOGUE: 'write a dash as "—", or leave out the space before "-"',
    Meaning.TEXT: 'write a dash as "—", or leave out the space before "-"',
    Meaning.ASSIGNMENT: 'leave out the space before the minus sign: "a=b-1"',
    Meaning.OPTIONS: 'leave out the space before "-" and "->"',
}
# An author may well expect each on any command that takes the second.
_EXPECTED_BESIDE = {"loop": "target", "fit": "transition"}


def line_warnings_in(statement: Statement) -> Iterator[Diagnostic]:
    command = COMMANDS.get(statement.command)
    if command is None or command.flow is Flow.CALL:
        return
    if (
        command.content is Meaning.DIALOGUE
        and "speaker" not in statement.args
        and _SPEAKER_WITH_WIDE_COLON.match(statement.content)
    ):
        message = "a full-width colon does not name a speaker, so the whole line is spoken"
        yield warning("full-width-colon", message, "after a speaker's name, type the plain colon")
    for key in statement.args:
        if key in command.arguments:
            continue
        # In prose, "left." and "right now" are not slips for arguments.
        is_word = command.content not in _CUT_HINTS or not _PROSE.search(key)
        if command.content is Meaning.CHARACTER and (key in FACE_SPRITES or key in MODEL_ARGUMENTS):
            message = f"-{key} is for Live2D and whole-image figures, and is ignored here"
            yield warning("ignored-argument", message, "change a character's face with its items")
        elif "-" in key and key.partition("-")[0] in command.arguments:
            hint = f'put a space before each: "-{key.replace("-", " -")}"'
            yield warning("glued-arguments", f"{quoted('-' + key)} is read as one argument", hint)
        elif key[0].isdigit() and key.endswith(("}", "]")):
            message = 'the JSON is cut off at a minus sign, because " -" starts the arguments'
            raise fault("bad-json", message, 'leave out the space: {"x":-100}')
        elif _EXPECTED_BESIDE.get(key) in command.arguments:
            message = f"{command.name} has no argument {quoted('-' + key)}"
            yield warning("unknown-argument", message, "it is ignored; leave it out")
        elif key in ARGUMENT_NAMES:
            continue  # It belongs to another command, and does no harm here.
        elif is_word and (match := nearest(key, command.arguments, cutoff=0.75)):
            message = f"{command.name} has no argument {quoted('-' + key)}"
            yield warning("unknown-argument", message, f'did you mean "-{match}"?')
        elif command.content in _CUT_HINTS:
            message = f'" -" starts the arguments, so {quoted(key)} is cut off'
            yield warning("cut-text", message, _CUT_HINTS[command.content])


def number_warning(key: str, value: Value) -> Diagnostic | None:
    """For the value of an argument that takes a number."""
    if value is not True and parse_number(text := to_text(value)) is not None:
        return None
    said = "has no number" if value is True else f"is {quoted(text)}, not a number"
    hint = f"write a plain number, with a space before the next argument: -{key}=100"
    return warning("bad-argument", f"-{key} {said}, so it does not count", hint)


def word_warning(key: str, text: str, words: Collection[str]) -> Diagnostic | None:
    """For the value of an argument that takes one of those words."""
    if text in words:
        return None
    hint = suggest(text, words, f"it can be {', '.join(words)}")
    return warning("bad-argument", f"-{key} cannot be {quoted(text)}", hint)
