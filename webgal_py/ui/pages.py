"""Fits a line of dialogue to the box: it shrinks a little, and past that it takes more pages."""

from collections.abc import Callable

from webgal_py.ui.layout import Row

Page = list[Row]
_SHRINKING = (0.88, 0.76)


def paginate(rows_at: Callable[[float], list[Row]], height: float) -> list[Page]:
    """`rows_at` lays the text out at a share of its full size."""
    full_size = _pages(rows_at(1.0), height)
    if 1 < len(full_size) <= 2:
        for factor in _SHRINKING:
            if len(pages := _pages(rows_at(factor), height)) == 1:
                return pages
    return full_size


def _pages(rows: list[Row], height: float) -> list[Page]:
    pages: list[Page] = [[]]
    for row in rows:
        if pages[-1] and sum(above.height for above in pages[-1]) + row.height > height:
            pages.append([])
        pages[-1].append(row)
    return [page for page in pages if any(row.atoms for row in page)] or pages[:1]
