"""Reads a `.po` file with polib, which by itself would pass over some damage and lose text."""

import re
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode
from webgal_py.story.state import Origin
from webgal_py.story.translation.source_texts import SourceText, writable

if TYPE_CHECKING:
    from polib import POEntry, POFile

_BAR = " | "
_COPY_NUMBER = re.compile(r" \| [0-9]+$")
_KEYWORD = r"(?:msgctxt|msgid(?:_plural)?|msgstr(?:\[[0-9]\])?)"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_WRONG_LINE = re.compile(rf"^(?![ \t]*+(?:#.*+|(?:{_KEYWORD}[ \t]++)?{_STRING})?[ \t]*+$).+", re.M)
_LAST_KEYWORD = re.compile(rf"(?s:.*)^[ \t]*+(?:#~ )?({_KEYWORD})", re.M)
# gettext allows these. polib does not, or drops the entry before them at the end of a file.
_BARE_COMMENT = re.compile(r"^([ \t]*+#)(?=[^\s.,:|~#])", re.M)
_OUR_COMMENT = re.compile(r"^#\..*", re.M)  # These are written anew, and slow to parse.
_END = '\nmsgctxt "end"\nmsgid "end"\nmsgstr ""\n'


def context_of(source: SourceText, copy: int) -> str:
    """An entry's `msgctxt`. `copy` counts equal texts, from 1."""
    if not source.scene:
        return source.label
    return f"{source.scene}{_BAR}{source.label}{f'{_BAR}{copy}' if copy > 1 else ''}"


def source_of(entry: "POEntry") -> SourceText:
    """What the entry was written for. Its origin gives only the line."""
    scene, bar, label = (entry.msgctxt or "").partition(_BAR)
    if not bar:
        return SourceText("", scene, entry.msgid)
    number = entry.occurrences[-1][1] if entry.occurrences else ""
    line = int(number) if number.isdecimal() and len(number) < 10 else 0
    return SourceText(scene, _COPY_NUMBER.sub("", label), entry.msgid, Origin("", line))


def is_done(entry: "POEntry") -> bool:
    return bool(entry.msgstr.strip()) and "fuzzy" not in entry.flags and not entry.obsolete


def read_po(files: GameFiles, path: str) -> tuple["POFile", tuple[Diagnostic, ...]]:
    """Raises GameError, with the line, if it is damaged."""
    import polib  # Most games have no translation.

    text, warnings = decode(files.read(path, limits.TRANSLATION_BYTES), path)
    text = writable(text)
    if wrong := _WRONG_LINE.search(text):
        raise _damaged(path, text.count("\n", 0, wrong.start()) + 1, _flaw_of(wrong[0]))
    last = _LAST_KEYWORD.match(text)
    if last and not last[1].startswith("msgstr"):
        raise _damaged(path, text.count("\n", 0, last.end()) + 1, "the last entry has no msgstr")
    try:
        plain = _BARE_COMMENT.sub(r"\1 ", _OUR_COMMENT.sub("", text))
        po = polib.pofile(plain + _END, encoding="utf-8", wrapwidth=0)
    except OSError as error:
        line = re.search(r"\(line ([0-9]+)\)", str(error))
        number = min(int(line[1]), text.count("\n") + 1) if line else 1
        raise _damaged(path, number, "this line cannot stand here") from None
    closing = po.pop()
    if closing.tcomment:
        po.header = f"{po.header}\n{closing.tcomment}".lstrip("\n")
    return po, warnings


def _flaw_of(line: str) -> str:
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "this line is the mark of an unfinished merge"
    if not re.match(rf'\s*(?:{_KEYWORD}|")', line):
        return "this line is no part of an entry"
    if re.search(rf'{_STRING}.*"', line):
        return "a quotation mark inside a text needs a backslash before it"
    return "this text is not between two plain quotation marks"


def _damaged(path: str, line: int, flaw: str) -> GameError:
    hint = 'write an entry as msgid "Hello" and, on the next line, msgstr "Say \\"hi\\""'
    return fault("bad-translation", f"{flaw}, so the file is not used", hint, file=path, line=line)
