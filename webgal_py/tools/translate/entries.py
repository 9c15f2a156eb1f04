"""Makes a `.po` file's entries from a game's texts and the entries that it had."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from polib import POEntry

from webgal_py.script.declarations import Meaning
from webgal_py.story.translation.po_file import context_of, source_of
from webgal_py.story.translation.source_texts import SourceText
from webgal_py.tools.translate.comparison import compare, pair_with_their_kind

_LONGEST_QUOTE = 160


def updated_entries(
    entries: Sequence[POEntry], texts: Sequence[SourceText]
) -> tuple[list[POEntry], list[POEntry]]:
    """One for each text; and, to be kept as obsolete, the others that a translator has written.

    A reworded line's entry is among both, so that it comes back whole if the line does.
    """
    live = [entry for entry in entries if not entry.obsolete]
    obsolete = [entry for entry in entries if entry.obsolete]
    equal, reworded = compare([source_of(entry) for entry in live], texts)
    found = {index: live[old] for index, old in equal.items()}
    others = [index for index in range(len(texts)) if index not in found]
    back = pair_with_their_kind([source_of(e) for e in obsolete], [texts[n] for n in others])
    found |= {others[index]: obsolete[old] for index, old in back.items()}
    used = set(map(id, found.values()))
    unused = [entry for entry in entries if id(entry) not in used and _is_written(entry)]
    for index, old in reworded.items():
        if index not in found:
            found[index] = _fuzzy(live[old])
    current = [found.get(index) or POEntry() for index in range(len(texts))]
    for index, entry in enumerate(current):
        _describe(entry, texts[index], texts[index - 1] if index else None)
    return current, unused


def with_contexts(
    current: Sequence[POEntry], texts: Sequence[SourceText], unused: Iterable[POEntry]
) -> Iterator[POEntry]:
    """gettext refuses two entries with one context and text, obsolete ones too."""
    copies: dict[tuple[str, ...], int] = {}
    for entry, source in (*zip(current, texts, strict=True), *map(_made_obsolete, unused)):
        copies[source[:3]] = number = copies.get(source[:3], 0) + 1
        entry.msgctxt = context_of(source, number)
        yield entry


def set_fuzzy(entry: POEntry, is_fuzzy: bool) -> None:
    entry.flags = ["fuzzy"] * is_fuzzy + [flag for flag in entry.flags if flag != "fuzzy"]
    if not is_fuzzy:
        entry.previous_msgid = None


def _is_written(entry: POEntry) -> bool:
    return bool(entry.msgstr or entry.tcomment or any(entry.msgstr_plural.values()))


def _fuzzy(old: POEntry) -> POEntry:
    entry = copy(old)
    if entry.msgstr:
        entry.previous_msgid = old.previous_msgid if old.fuzzy and old.previous_msgid else old.msgid
        set_fuzzy(entry, True)
    return entry


def _describe(entry: POEntry, source: SourceText, before: SourceText | None) -> None:
    notes = []
    if source.meaning is Meaning.DIALOGUE and not source.label.startswith("("):
        notes.append(f"Speaker: {source.label}")
    if before and source.scene and before.scene == source.scene:
        is_short = len(before.text) <= _LONGEST_QUOTE
        words = before.text if is_short else f"…{before.text[-_LONGEST_QUOTE:]}"
        notes.append(f"Follows {before.label}: {words}")
    file, line = source.origin
    entry.msgid, entry.comment, entry.obsolete = source.text, "\n".join(notes), False
    entry.occurrences = [(file, str(line or ""))]
    if entry.previous_msgid and not entry.fuzzy:
        entry.previous_msgid = None


def _made_obsolete(entry: POEntry) -> tuple[POEntry, SourceText]:
    entry.obsolete = True
    entry.previous_msgid = entry.previous_msgctxt = None
    return entry, source_of(entry)
