"""Fits a line of dialogue to the box: it shrinks a little, and past that it takes more pages."""

from collections.abc import Sequence

from webgal_py.script.rich_text import Span
from webgal_py.ui.layout import Row, lay_out

Page = list[Row]
_SHRINKING = (0.88, 0.76)


def paginate(
    spans: Sequence[Span], language: str, size: float, width: float, height: float
) -> list[Page]:
    full_size = _pages(lay_out(spans, language, max(1, round(size)), width), height)
    if len(full_size) == 2:
        for factor in _SHRINKING:
            pages = _pages(lay_out(spans, language, max(1, round(size * factor)), width), height)
            if len(pages) == 1:
                return pages
    return full_size


def _pages(rows: list[Row], height: float) -> list[Page]:
    pages: list[Page] = [[]]
    for row in rows:
        if pages[-1] and sum(above.height for above in pages[-1]) + row.height > height:
            pages.append([])
        pages[-1].append(row)
    return [page for page in pages if any(row.atoms for row in page)] or pages[:1]
