"""Commands, arguments and values that play passes over in silence because they are misspelt."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from webgal_py.diagnostics import Diagnostic, GameError, nearest, quoted, warning
from webgal_py.motion.transform import PAIRS, SINGLES
from webgal_py.project.json_text import parse_json
from webgal_py.script.declarations import ARGUMENT_NAMES, COMMANDS, Flow, Meaning
from webgal_py.script.line_warnings import line_warnings_in, number_warning, word_warning
from webgal_py.script.statement import Statement
from webgal_py.script.values import to_text
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.lint.foreign_commands import UNRELEASED, foreign_command, real_speakers

_HEAD = re.compile(r"[A-Za-z][A-Za-z_ -]{1,24}")
_HUMP = re.compile(r"[a-z][A-Z]")
# For hints: what a line that holds nothing but such a file most likely wants.
_LIKELY_COMMANDS = {
    **dict.fromkeys(("png", "jpg", "jpeg", "webp", "gif"), "changeBg"),
    **dict.fromkeys(("mp3", "ogg", "wav"), "bgm"),
    **{"mp4": "playVideo", "webm": "playVideo", "txt": "changeScene"},
}
_FILE = re.compile(rf".+\.({'|'.join(_LIKELY_COMMANDS)})", re.IGNORECASE)
_ONE_TOKEN = re.compile(r"[A-Za-z0-9_=/,.+]*[A-Za-z0-9]")
_FIRST_WORD = re.compile(r"([A-Za-z]+)(?:[ =]+(.+)|[；：].*)?")
_FRAME_KEYS = (*PAIRS, *SINGLES, "shockwave", "radiusAlpha", "duration", "ease")


def check_spelling(context: CheckContext) -> Iterator[Diagnostic]:
    speakers = real_speakers(context.all_statements())
    for statement in context.checked_statements():
        if statement.command in COMMANDS:
            spoken = next(_spoken_command(statement), None) or foreign_command(statement, speakers)
            for fault in filter(None, (spoken, *_arguments(statement), *_keys(statement))):
                yield fault.at(statement.file, statement.line)


def misspelt_keys(value: object) -> Iterator[tuple[list[str | int], Diagnostic]]:
    """Of a transform, or of an animation's frames: each with its JSON path."""
    path: list[str | int] = []
    if isinstance(value, dict) and (
        key := next((k for k in ("effects", "keyframes") if k in value), "")
    ):
        path, value = [key], value[key]
    for index, frame in enumerate(value if isinstance(value, list) else [value]):
        for key in frame if isinstance(frame, dict) else ():
            if key not in _FRAME_KEYS and (meant := _meant_key(key)):
                message = f"a transform has no {quoted(key)}, so it is ignored"
                yield (
                    [*path, index, key],
                    warning("unknown-field", message, f"did you mean {meant}?"),
                )


@lru_cache(maxsize=256)
def _meant_key(key: str) -> str | None:
    if key in ("x", "y"):
        return f'"position":{{"{key}":…}}'
    meant = "alpha" if key == "opacity" else nearest(key, _FRAME_KEYS, 0.75)
    return meant and f'"{meant}"'


@lru_cache(maxsize=1024)
def _command_like(word: str) -> str | None:
    return (
        nearest(word, COMMANDS, 0.8) if _HEAD.fullmatch(word) and word not in UNRELEASED else None
    )


def _spoken_command(statement: Statement) -> Iterator[Diagnostic]:
    """Mabel is not `label` and a Mr End may speak, so a likeness alone is not enough."""
    if statement.command != "say":
        return
    if "speaker" in statement.args:
        word, rest = to_text(statement.args["speaker"]), statement.content
    elif alone := _FIRST_WORD.fullmatch(statement.content):
        word, rest = alone[1], alone[2] or ""
    else:
        return
    has_colon = "speaker" in statement.args
    meant = _command_like(word)
    file = _FILE.fullmatch(rest) if _HEAD.fullmatch(word) else None
    if file and meant in (None, "bgm") and word.lower() != "bgm":
        meant = _LIKELY_COMMANDS[file[1].lower()] if has_colon and word[0].islower() else None
    if meant is None or not (file or _is_written_as(meant, word, rest, has_colon)):
        return
    if word == meant:
        message = f"{meant} has no plain colon after it, so the line is spoken"
        yield warning("unknown-command", message, f'write "{meant}:" and then the rest')
    else:
        message = f"{quoted(word)} is no command, so the line is spoken"
        yield warning("unknown-command", message, f'did you mean "{meant}"?')


def _is_written_as(command: str, word: str, rest: str, has_colon: bool) -> bool:
    if _HUMP.search(command) and (
        _HUMP.search(word) or word.islower() or word.lower() == command.lower()
    ):
        return has_colon or not rest or word.lower() == command.lower()
    content = COMMANDS[command].content
    is_terse = (
        not rest or _ONE_TOKEN.fullmatch(rest) or (content is Meaning.OPTIONS and ":" in rest)
    )
    if has_colon:
        is_terse = is_terse or (content is Meaning.TEXT and "|" in rest)
        return bool(is_terse) and (word.islower() or word.lower() == command)
    return word.lower() == "end" and not rest if word != command else bool(is_terse)


def _arguments(statement: Statement) -> Iterator[Diagnostic]:
    declared = statement.declaration.arguments
    for key, value in statement.args.items():
        text = to_text(value)
        if key not in declared:
            yield from _undeclared(statement, key)
        elif "{" in text or value == 0:  # It is filled in later, or was left empty.
            continue
        elif declared[key].kind is float and (fault := number_warning(key, value)):
            yield fault
        elif declared[key].words and not declared[key].folder:
            yield from filter(None, [word_warning(key, text, declared[key].words)])


def _undeclared(statement: Statement, key: str) -> Iterator[Diagnostic]:
    command = statement.declaration
    if key == "vocal" and command.folder:
        message = f'" -" starts the arguments, so {quoted(to_text(statement.args[key]))} is cut off'
        yield warning("cut-text", message, "rename the file, with no space before its hyphen")
    elif key not in ARGUMENT_NAMES and command.flow is not Flow.CALL:
        with suppress(GameError):
            if not any(line_warnings_in(statement._replace(content="", args={key: True}))):
                message = f"{command.name} has no argument {quoted('-' + key)}"
                yield warning("unknown-argument", message, "it is ignored; leave it out")


def _keys(statement: Statement) -> Iterator[Diagnostic]:
    for text in statement.parts(Meaning.TRANSFORM).values():
        with suppress(GameError):  # The reducer reports that.
            yield from (fault for _, fault in misspelt_keys(parse_json(text, "").value))
