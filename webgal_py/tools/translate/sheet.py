"""A translation as a CSV sheet. Only the cells that were edited in it are taken back."""

import codecs
import csv
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from polib import POEntry

from webgal_py.diagnostics import GameError, fault
from webgal_py.project import limits
from webgal_py.project.files import read_bounded
from webgal_py.project.text import decode, encoding_of
from webgal_py.story.translation.po_file import source_of
from webgal_py.story.translation.source_texts import SourceText, writable
from webgal_py.tools.translate.comparison import compare
from webgal_py.tools.translate.entries import set_fuzzy

COLUMNS = ("place", "context", "source", "translation", "fuzzy", "note", "checksum")
_HEADING = re.compile(r"^(?=.*context)(?=.*source)(?=.*translation).+", re.I | re.M)
# What a spreadsheet would take for a formula, a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    r"""'*+\s*+(?: [-=+@＝＋－＠].* | [\W_]*+\d[\d\W_年月日时時分秒e]*+(?:[ap]m)?
                | \d*+\W*+[a-z]{3,9}\W++\d[\d\W]*+ | \d++\W++[a-z]{3,9} | true | false )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_FAILED_FORMULA = re.compile(
    r"#(?:NAME\?|VALUE!|REF!|ERROR!|名前\?|名称\?)|(?:Err|错误|エラー):5\d\d"
)
_LOST_LETTERS = re.compile(r"\?{4}|[A-Za-z]\?[a-z]")


class _Row(NamedTuple):
    entry: POEntry
    exported: Sequence[str]  # the checksums of its translation, its mark and its note


def sheet_of(entries: Sequence[POEntry]) -> bytes:
    """Excel reads UTF-8 only behind a byte order mark."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for entry in entries:
        place = ":".join(filter(None, entry.occurrences[0]))
        cells = (place, entry.msgctxt or "", entry.msgid, *_editable(entry))
        writer.writerow([*map(_guarded, cells), "_".join(("c", *_checksums(entry)))])
    return text.getvalue().encode("utf-8-sig")


def take_sheet(
    path: Path, current: Sequence[POEntry], texts: Sequence[SourceText]
) -> tuple[int, list[POEntry]]:
    """Change `current`. Gives the number of edited rows, and those whose line is gone."""
    rows = list(_rows(path))
    equal, reworded = compare([source_of(row.entry) for row in rows], texts)
    places = {row: index for index, row in (equal | reworded).items()}
    edited = [n for n, row in enumerate(rows) if _checksums(row.entry) != list(row.exported)]
    edited = [n for n in edited if rows[n].entry.msgstr or rows[n].entry.tcomment]
    for number in (n for n in edited if n in places):
        _take(rows[number], current[places[number]])
    return len(edited), [rows[number].entry for number in edited if number not in places]


def _take(row: _Row, entry: POEntry) -> None:
    """What was written in the `.po` since the sheet was made stays, or is kept as a note."""
    sheet = row.entry
    (has_text, has_mark, has_note), (is_newer, _, is_note_newer) = (
        [now != then for now, then in zip(_checksums(each), row.exported, strict=True)]
        for each in (sheet, entry)
    )
    notes = [entry.tcomment or ""] if is_note_newer or not has_note else []
    notes += [sheet.tcomment or ""] if has_note else []
    if has_text and sheet.msgstr:
        if is_newer and entry.msgstr not in ("", sheet.msgstr):
            notes.append(f"Replaced from the sheet: {entry.msgstr}")
        entry.msgstr = sheet.msgstr
    if (has_text or has_mark) and entry.msgstr == sheet.msgstr:
        is_reworded = sheet.msgid != entry.msgid
        set_fuzzy(entry, is_reworded or (has_mark and sheet.fuzzy))
        entry.previous_msgid = sheet.msgid if is_reworded else entry.previous_msgid
    entry.tcomment = "\n".join(dict.fromkeys(filter(None, "\n".join(notes).split("\n"))))


def _rows(path: Path) -> Iterator[_Row]:
    data = read_bounded(path, str(path), limits.TRANSLATION_BYTES)
    text = decode(data, str(path))[0]
    if not text.strip():
        return
    # Saved as plain CSV, a sheet has a question mark for each letter that the system's code lacks.
    is_unicode = data.startswith(_MARKS) or (not data.isascii() and encoding_of(data)[1])
    if not is_unicode and (lost := _LOST_LETTERS.search(text)):
        hint = 'save it from the spreadsheet as "CSV UTF-8"'
        line = text.count("\n", 0, lost.start()) + 1
        raise _damaged(path, line, "letters have turned into question marks", hint)
    heading = _HEADING.search(text)
    if heading is None:
        hint = f"its first row must name the columns: {', '.join(COLUMNS)}"
        raise _damaged(path, 1, "it has no columns for context, source and translation", hint)
    # Where a comma is the decimal point, spreadsheets part cells with semicolons.
    delimiter = max(",;\t", key=heading[0].count)
    csv.field_size_limit(limits.TRANSLATION_BYTES)
    table = io.StringIO(writable(text[heading.start() :]))
    reader = csv.reader(table, delimiter=delimiter, strict=True)
    line = first = text.count("\n", 0, heading.start()) + 1
    try:
        head = [name.strip().lower() for name in next(reader)]
        line = first + reader.line_num
        for cells in reader:
            if any(map(str.strip, cells)):
                yield _row(head, cells, path, line)
            line = first + reader.line_num
    except csv.Error:
        hint = "save it again from the spreadsheet, as CSV UTF-8"
        raise _damaged(path, line, "a cell's quotation marks do not match", hint) from None


def _row(head: list[str], cells: list[str], path: Path, line: int) -> _Row:
    """What is written in columns of the translator's own joins the note."""
    texts = [_unguarded(cell) for cell in cells]
    names = [*head, *[""] * len(cells)]
    own = {name: text for name, text in zip(names, texts, strict=False) if name in COLUMNS}
    more = [text for name, text in zip(names, texts, strict=False) if name not in COLUMNS]
    if not (own.get("source") and own.get("context")):
        hint = "put the row's context and source back, or delete the row"
        raise _damaged(path, line, "this row does not say what it translates", hint)
    if _FAILED_FORMULA.fullmatch(own.get("translation", "")):
        hint = "type a ' before a text that starts with -, + or ="
        raise _damaged(path, line, "the spreadsheet took this translation for a formula", hint)
    file, _, number = own.get("place", "").rpartition(":")
    entry = POEntry(
        msgctxt=own["context"].strip(),
        msgid=own["source"].strip(),
        msgstr=own.get("translation", ""),
        flags=["fuzzy"] if own.get("fuzzy", "").strip() else [],
        tcomment="\n".join(filter(None, (own.get("note"), *more))),
        occurrences=[(file, number)],
    )
    exported = own.get("checksum", "").split("_")[1:]
    return _Row(entry, exported if len(exported) == 3 else _checksums(POEntry()))


def _editable(entry: POEntry) -> tuple[str, str, str]:
    return entry.msgstr, "fuzzy" if entry.fuzzy else "", entry.tcomment or ""


def _checksums(entry: POEntry) -> list[str]:
    return [f"{zlib.crc32(text.encode()):x}" for text in _editable(entry)]


def _guarded(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _NOT_TEXT.fullmatch(cell) else cell


def _damaged(path: Path, line: int, flaw: str, hint: str) -> GameError:
    return fault(
        "bad-translation", f"{flaw}, so nothing is changed", hint, file=str(path), line=line
    )
