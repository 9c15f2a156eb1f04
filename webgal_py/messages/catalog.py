"""Finds the template that a finished English message was made from, and fills in its translation.

In a template, `{0}` stands for a value and `(s)` for a plural ending. In its translation, `{0}` is
that value as it is, and `{0!t}` is that value translated in its turn.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\{(\d)(!t)?\}")
_NAMES = re.compile(r'(?>"[^"]*+"|[^\s,]*+)(?:, ?(?>"[^"]*+"|[^\s,]*+))*+')
_LONGEST, _DEEPEST = 2000, 6  # Much of a message may come from the game.
# With fewer characters, as in "{0} or {1}", a template fits texts that are not its own.
_SHORTEST_DISTINCT = 12
_SHORTEST_PREDICATE = 6  # as in "is dead"

Sections = Mapping[str, Mapping[str, str]]  # code, English template, translation


class _Entry(NamedTuple):
    code: str
    pieces: list[str]  # the English around the values
    translation: str


class _Translated(NamedTuple):
    matched: int  # how many characters of templates it took, spaces aside
    text: str


class Catalog:
    def __init__(self, sections: Sections) -> None:
        self._entries = [
            _Entry(code, re.split(r"\{\d\}", form), translation)
            for code, section in sections.items()
            for english, translation in section.items()
            for form in _plural_forms(english)
            if translation
        ]
        self._best = lru_cache(1024)(self._find_best)

    def translate(self, line: str, code: str) -> str:
        return self._best(line, code, 0).text

    def _find_best(self, line: str, code: str, depth: int) -> _Translated:
        """The reading that accounts for the most English. Of equals, the first."""
        text, best = line.strip(), _Translated(0, line)
        if text and len(text) <= _LONGEST and depth <= _DEEPEST:
            for reading in self._readings(text, code, depth + 1):
                if reading.matched > best.matched:
                    best = reading._replace(text=line.replace(text, reading.text, 1))
        return best

    def _readings(self, text: str, code: str, depth: int) -> Iterator[_Translated]:
        head, _, rest = text.partition(": ")
        if rest and not head.count('"') % 2:
            after = self._best(rest, code, depth)  # It follows a place,
            yield after._replace(text=f"{head}: {after.text}")
            before = self._best(head, code, depth)  # or names follow it.
            if before.matched >= _SHORTEST_DISTINCT:
                yield _Translated(before.matched + after.matched, f"{before.text}：{after.text}")
        yield from self._matches(text, code, depth)
        name, _, rest = text.partition(" ")  # As in "impact has too many arguments".
        for reading in self._matches(rest, code, depth) if code else ():
            if reading.matched >= _SHORTEST_PREDICATE:
                yield reading._replace(text=f"{name} {reading.text}")

    def _matches(self, text: str, code: str, depth: int) -> Iterator[_Translated]:
        """Messages quote one another, so phrases of other codes count too, but not lone words."""
        fitting = [
            (entry, values)
            for entry in self._entries
            if text.startswith(entry.pieces[0]) and text.endswith(entry.pieces[-1])
            if code in (entry.code, "") or " " in text
            if (values := _values(entry.pieces, text)) is not None
        ]
        for entry, values in sorted(fitting, key=lambda each: each[0].code != code):
            yield self._filled(entry, values, code, depth)

    def _filled(self, entry: _Entry, values: list[str], code: str, depth: int) -> _Translated:
        filled = [_Translated(0, value) for value in values]
        for number, is_phrase in PLACEHOLDER.findall(entry.translation):
            if is_phrase:
                filled[int(number)] = self._best(values[int(number)], code, depth)
        own = len("".join(entry.pieces).replace(" ", ""))
        is_label = not code and depth == 1 and entry.pieces[0]  # as in "route: {0}"
        is_vague = own < _SHORTEST_DISTINCT and entry.code != code and not is_label
        inner = sum(each.matched for each in filled)
        if is_vague and not inner and not all(map(_NAMES.fullmatch, values)):
            return _Translated(0, "")
        text = PLACEHOLDER.sub(lambda match: filled[int(match[1])].text, entry.translation)
        return _Translated(own + inner, text)


def _plural_forms(template: str) -> list[str]:
    """Each noun is singular or plural by itself, as in "1 scene, 24 lines"."""
    start, plural, rest = template.partition("(s)")
    if not plural:
        return [template]
    endings = ("", "s", "(s)")  # A library may leave it open.
    return [start + ending + form for ending in endings for form in _plural_forms(rest)]


def _values(pieces: list[str], text: str) -> list[str] | None:
    """What stands between the pieces. The text starts with the first and ends with the last."""
    if len(pieces) == 1:
        return [] if text == pieces[0] else None
    first, *middle, last = pieces
    start, end, values = len(first), len(text) - len(last), []
    if start > end:
        return None
    for piece in middle:
        found = text.find(piece, start, end)
        while found >= 0 and '"' not in piece and text.count('"', start, found) % 2:
            found = text.find(piece, found + 1, end)  # That one was in quoted game text.
        if found < 0:
            return None
        values.append(text[start:found])
        start = found + len(piece)
    return [*values, text[start:end]]


def read_sections(language: str) -> Sections:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))


@cache
def catalog_of(language: str) -> Catalog:
    return Catalog(read_sections(language))
