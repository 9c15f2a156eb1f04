"""Writes `translation/LANG.po`, and the sheet that goes with it."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from polib import POEntry, POFile

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.storage.atomic import make_folder, unwritable, write_output
from webgal_py.story.translation.languages import FOLDER
from webgal_py.story.translation.po_file import is_done, read_po
from webgal_py.story.translation.source_texts import SourceText, writable
from webgal_py.tools.translate.entries import updated_entries, with_contexts
from webgal_py.tools.translate.sheet import sheet_of, take_sheet

_ADVICE = """Write each translation in its msgstr. One that is empty or fuzzy shows the source.
Keep each {variable} as it is. | starts a new line, and [word](reading) adds a reading."""


class Progress(NamedTuple):
    done: int
    fuzzy: int
    missing: int

    @classmethod
    def of(cls, entries: Iterable[POEntry]) -> "Progress":
        states = [(is_done(entry), bool(entry.msgstr.strip())) for entry in entries]
        return cls(*map(states.count, ((True, True), (False, True), (False, False))))


class Updated(NamedTuple):
    path: Path
    progress: Progress
    obsolete: int  # translations that no line has at present
    from_sheet: int  # edited rows


def update(
    game: Game,
    texts: Sequence[SourceText],
    language: str,
    sheet: Path | None,
    report: Callable[[Diagnostic], None],
) -> Updated:
    """Raises GameError, and changes nothing, if the file or the sheet is damaged."""
    path, po = _opened(game, language, report)
    current, unused = updated_entries(po, texts)
    edited = 0
    if sheet and os.path.exists(sheet):
        edited, orphans = take_sheet(sheet, current, texts)
        kept = {(entry.msgid, entry.msgstr, entry.tcomment) for entry in unused}
        unused += [e for e in orphans if (e.msgid, e.msgstr, e.tcomment) not in kept]
    po[:] = with_contexts(current, texts, unused)
    try:
        make_folder(path.parent)
    except OSError as error:
        raise unwritable(path, error, "check that you may write in the game's folder") from None
    write_output(path, str(po).encode("utf-8", "replace"))
    if sheet:
        write_output(sheet, sheet_of(current))
    return Updated(path, Progress.of(current), len(unused), edited)


def _opened(game: Game, language: str, report: Callable[[Diagnostic], None]) -> tuple[Path, POFile]:
    files, name = game.files, f"{language}.po"
    files.refuse_link_out(FOLDER)
    files.refuse_link_out(path := f"{FOLDER}/{name}")
    if files.has(FOLDER, name):
        po, warnings = read_po(files, path := files.find(FOLDER, name))
        for problem in warnings:
            report(problem)
    else:
        po = POFile(wrapwidth=0)
        po.header = _ADVICE
    usual = {
        "Project-Id-Version": writable(game.title),
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
    }
    po.metadata = usual | po.metadata | {"Content-Type": "text/plain; charset=UTF-8"}
    return files.root / path, po
