"""A file as an editor holds it. Rows and columns count from 0, and columns count code points."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from webgal_py.script.parser import hangs_from_last_line
from webgal_py.tools.lsp.line_syntax import Span
from webgal_py.tools.lsp.mentions import Kind, Mention, mentions_in

_ROW_END = re.compile(r"\r\n|\r|\n")  # `splitlines` knows more of them than editors do.


class Point(NamedTuple):
    row: int
    column: int


class Region(NamedTuple):
    start: Point
    end: Point


class Edit(NamedTuple):
    region: Region
    text: str


class SourceLine(NamedTuple):
    """One statement's text, which may be joined from several rows."""

    text: str
    pieces: tuple[tuple[int, Point], ...]  # where each row's part starts, in `text` and in the file

    @property
    def rows(self) -> range:
        return range(self.pieces[0][1].row, self.pieces[-1][1].row + 1)

    def offset_of(self, point: Point) -> int:
        offset, start = self.pieces[point.row - self.rows.start]
        return min(offset + max(0, point.column - start.column), len(self.text))

    def region_of(self, span: Span | Mention) -> Region:
        # A space that joins two rows is in neither: it stands for the break between them.
        last = span.end if self.text.endswith(" ", 0, span.end) else max(span.start, span.end - 1)
        return Region(self._point(span.start, span.start), self._point(span.end, last))

    def _point(self, offset: int, inside: int) -> Point:
        first, start = next((p for p in reversed(self.pieces) if p[0] <= inside), self.pieces[0])
        return Point(start.row, start.column + offset - first)


def joined_rows(rows: Sequence[str], first: int = 0) -> Iterator[SourceLine]:
    text, pieces = "", list[tuple[int, Point]]()
    for number, row in enumerate(rows, first):
        if pieces and (rows[number - first - 1].endswith("\\") or hangs_from_last_line(row)):
            piece = row.strip()
            text = text.removesuffix("\\") + " " * piece.startswith("-")
            pieces.append((len(text), Point(number, len(row) - len(row.lstrip()))))
            text += piece
            continue
        if pieces:
            yield SourceLine(text, tuple(pieces))
        text, pieces = row, [(0, Point(number, 0))]
    yield SourceLine(text, tuple(pieces))


class SceneText:
    """It never changes, so all that is learnt of it can be kept."""

    def __init__(self, file: str, text: str) -> None:
        self.file = file  # relative to the game's folder
        self.rows = _ROW_END.split(text)

    @cached_property
    def lines(self) -> list[SourceLine]:
        return list(joined_rows(self.rows))

    @cached_property
    def mentions(self) -> dict[Kind, list[tuple[SourceLine, Mention]]]:
        found: dict[Kind, list[tuple[SourceLine, Mention]]] = {kind: [] for kind in Kind}
        for line in self.lines:
            for mention in mentions_in(line.text):
                found[mention.kind].append((line, mention))
        return found

    def line_at(self, row: int) -> SourceLine:
        return self.lines[bisect_right(self.lines, row, key=lambda line: line.rows.start) - 1]

    def mention_at(self, point: Point) -> tuple[SourceLine, Mention | None]:
        """The shortest that the point touches: a variable may stand within a file's name."""
        line = self.line_at(point.row)
        offset = line.offset_of(point)
        touched = (each for each in mentions_in(line.text) if each.start <= offset <= each.end)
        return line, min(touched, key=lambda each: each.end - each.start, default=None)
