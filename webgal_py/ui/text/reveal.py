"""Cuts a picture of text into the pieces that the typewriter has reached."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from webgal_py.stage.geometry import Rect
from webgal_py.ui.text.layout import Atom, TextRow
from webgal_py.ui.text.rendering import MARGIN


def revealed(
    rows: Sequence[TextRow], size: tuple[int, int], pad: int, shown: Callable[[Atom], float]
) -> Iterator[tuple[Rect, float]]:
    """Each piece with its opacity. Neighbours that are equally far in go as one."""
    (width, height), top, bottom = size, 0, pad
    for row in rows:
        bottom = height if row is rows[-1] else bottom + row.height
        atoms = sorted(row.atoms, key=lambda atom: (atom.x, atom.width))
        runs = [(share, next(run).x) for share, run in groupby(atoms, shown)]
        inner = (min(max(0, round(x) + MARGIN + pad), width) for _, x in runs[1:])
        edges = [0, *inner, width]
        for (share, _), left, right in zip(runs, edges, edges[1:], strict=False):
            if share > 0 and left < right:
                yield Rect(left, top, right, bottom), share
        top = bottom
