"""Text that the line grammar takes apart, and notes that it takes for text."""

import re
from collections import Counter
from collections.abc import Iterator

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.project import limits
from webgal_py.project.invisible_characters import visible
from webgal_py.project.text import decode
from webgal_py.script.declarations import COMMANDS
from webgal_py.script.rich_text import plain_text
from webgal_py.script.statement import Statement
from webgal_py.script.values import to_text
from webgal_py.tools.check.check_context import CheckContext

_SEMICOLON = re.compile(r"(?<!\\);")
_NOTE = re.compile(r"//|/\*|#|;|--|<!--|\(|（|TODO|FIXME|NOTE|注[:：释釋]", re.IGNORECASE)
_COMMENT_MARKS = ("//", "# ", "##", "；", "```")
_SENTENCE_END = re.compile(r"""[.!?…。！？~～—♪"'”’」』）)\]】]$""")
_SENTENCE = re.compile(r"\w[，。！？；]\w|\w[,!?] \w+ \w+ \w|\]\([^)]*$|https?$")
_HOUR, _MINUTES = re.compile(r"(?<![0-9])[0-2]?[0-9]$"), re.compile(r"[0-5][0-9](?![0-9])")
_LONGEST_NAME, _MOST_WORDS = 32, 4
_LINES_OF_A_REAL_SPEAKER = 3


def check_dialogue_syntax(context: CheckContext) -> Iterator[Diagnostic]:
    spoken = Counter(s.args.get("speaker") for s in context.all_statements())
    for scene in context.checked_scenes():
        text, _ = decode(context.files.read(scene.file, limits.SCENE_BYTES), scene.file)
        written = text.split("\n")
        for statement in scene.statements:
            line = written[statement.line - 1] if statement.line <= len(written) else ""
            is_rare = spoken[statement.args.get("speaker")] < _LINES_OF_A_REAL_SPEAKER
            fault = (
                _spoken_note(statement, line)
                or _cut_at_semicolon(statement, line)
                or _cut_at_colon(statement, is_rare)
            )
            if fault:
                yield fault.at(scene.file, statement.line)


def _spoken_note(statement: Statement, line: str) -> Diagnostic | None:
    if statement.command != "say" or not visible(line).lstrip().startswith(_COMMENT_MARKS):
        return None
    message = "this looks like a comment, but it is spoken"
    return warning("spoken-comment", message, "start a comment with a plain semicolon, ;")


def _cut_at_semicolon(statement: Statement, line: str) -> Diagnostic | None:
    """After a finished sentence or an argument, what follows is taken for the comment it is."""
    kept, *rest = _SEMICOLON.split(line, maxsplit=1)
    lost = "".join(rest).strip()
    if not lost.strip(";；") or _NOTE.match(lost):
        return None
    message = f'";" starts a comment, so {quoted(lost.rstrip(";"))} is cut off'
    head, colon, _ = lost.partition(":")
    if colon and head in COMMANDS:
        return warning("cut-text", message, "give each command a line of its own")
    is_text = statement.declaration.shows_text and " -" not in kept
    if is_text and (lost.endswith(";") or not _SENTENCE_END.search(kept.rstrip())):
        hint = 'write "\\;" for a semicolon in the text, or start a comment with "; //"'
        return warning("cut-text", message, hint)
    return None


def _cut_at_colon(statement: Statement, is_rare: bool) -> Diagnostic | None:
    speaker = to_text(statement.args.get("speaker", ""))
    if statement.command != "say" or not speaker or not is_rare:
        return None
    name = plain_text(speaker)
    is_time = _HOUR.search(name) and _MINUTES.match(statement.content)
    is_long = len(name) > _LONGEST_NAME or len(name.split()) > _MOST_WORDS
    if not (is_long or is_time or _SENTENCE.search(speaker[:200])):
        return None
    message = f'the first ":" ends the name of the speaker, so {quoted(speaker)} is shown as one'
    return warning(
        "cut-text", message, 'start the line with its speaker and ":", or with ":" alone'
    )
