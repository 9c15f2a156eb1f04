"""Fits a line of dialogue to the box: it tightens a little, and past that it takes more pages."""

from collections.abc import Callable

from webgal_py.ui.text.layout import LINE_HEIGHT, TextRow

Page = list[TextRow]
# A share of the size, and the most line height. Rows close up before letters shrink.
_TIGHTER = ((1.0, LINE_HEIGHT), (1.0, 1.37), (0.88, LINE_HEIGHT), (0.76, LINE_HEIGHT))


def paginate(
    rows_at: Callable[[float, float], list[TextRow]], line_height: float, height: float
) -> list[Page]:
    """`rows_at` lays the text out at a share of its full size, with a line height."""
    full_size = _pages(rows_at(1.0, line_height), height)
    if 1 < len(full_size) <= 2:
        for factor, most in _TIGHTER:
            if factor == 1 and most >= line_height:
                continue
            if len(pages := _pages(rows_at(factor, min(most, line_height)), height)) == 1:
                return pages
    return full_size


def _pages(rows: list[TextRow], height: float) -> list[Page]:
    pages: list[Page] = [[]]
    for row in rows:
        if pages[-1] and sum(above.height for above in pages[-1]) + row.height > height:
            pages.append([])
        pages[-1].append(row)
    return [page for page in pages if any(row.atoms for row in page)] or pages[:1]
