"""Fits a line of dialogue to the box: it tightens a little, and past that it takes more pages."""

from collections.abc import Callable

from webgal_py.ui.text.layout import LINE_HEIGHT, TextRow

TextPage = list[TextRow]
# A share of the size, and the most line height. Rows close up before letters shrink.
_TIGHTER = ((1.0, LINE_HEIGHT), (1.0, 1.37), (0.88, LINE_HEIGHT), (0.76, LINE_HEIGHT))


def paginate(
    rows_at: Callable[[float, float], list[TextRow]], line_height: float, height: float
) -> list[TextPage]:
    """`rows_at` lays the text out at a share of its full size, with a line height."""
    best = _pages(rows_at(1.0, line_height), height)
    if len(best) == 1 or (len(best) > 2 and not _has_one_row_a_page(best)):
        return best
    for factor, most in _TIGHTER:
        if factor == 1 and most >= line_height:
            continue
        if len(pages := _pages(rows_at(factor, min(most, line_height)), height)) == 1:
            return pages
        if _has_one_row_a_page(best) and not _has_one_row_a_page(pages):
            best = pages
    return best


def _has_one_row_a_page(pages: list[TextPage]) -> bool:
    return all(len(page) <= 1 for page in pages)


def _pages(rows: list[TextRow], height: float) -> list[TextPage]:
    pages: list[TextPage] = [[]]
    for row in rows:
        if pages[-1] and sum(above.height for above in pages[-1]) + row.height > height:
            pages.append([])
        pages[-1].append(row)
    return [page for page in pages if any(row.atoms for row in page)] or pages[:1]
