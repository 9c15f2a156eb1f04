"""Text to glyphs. Whole runs are shaped, so that letters join and marks sit where they belong."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from webgal_py.ui.text.clusters import clusters_of, controls_as_spaces, is_simple, visible_part
from webgal_py.ui.text.direction import levels_of, visual_order
from webgal_py.ui.text.fonts import FontStack, typeface_for
from webgal_py.ui.text.open_type import script_of
from webgal_py.ui.text.typeface import Run, Typeface

_CONTEXT = 5  # characters; HarfBuzz looks no further
_JOINED_SCRIPTS = ("Arab", "Syrc", "Nkoo", "Mong", "Deva", "Beng", "Guru")  # Spacing tears them.


class Glyph(NamedTuple):
    typeface: Typeface
    number: int
    x: float
    y: float


class Shaped(NamedTuple):
    """A piece of text as it is drawn. Lengths are in em, from its left end on the baseline."""

    text: str = ""
    glyphs: tuple[Glyph, ...] = ()
    width: float = 0.0
    level: int = 0  # odd where it runs leftwards
    bottom: float = 0.0  # of its ink, in scripts that stack marks; else 0
    top: float = 0.0


class _Look(NamedTuple):
    """What the clusters of a run share."""

    typeface: Typeface | None  # None for what takes no room
    script: str | None
    level: int


@lru_cache(maxsize=64)
def shape(
    parts: tuple[str, ...], language: str, font_stack: FontStack
) -> tuple[tuple[Shaped, ...], ...]:
    """The clusters of each part of a text, in reading order. A ligature makes one of several."""
    written = "".join(parts)
    text, offset, script = controls_as_spaces(written), 0, None
    levels, result = levels_of(text), []
    for part in parts:
        clusters = clusters_of(text[offset : offset + len(part)])
        starts = list(accumulate(map(len, clusters), initial=offset))
        looks = []
        for cluster, start in zip(clusters, starts, strict=False):
            script = script_of(cluster) or script
            looks.append(_Look(_typeface(cluster, language, font_stack), script, levels[start]))
        pieces: list[Shaped] = []
        for look, members in groupby(range(len(looks)), looks.__getitem__):
            indices = list(members)
            edges = starts[indices[0] : indices[-1] + 2]
            run = _run(text, edges, look, language, font_stack)
            texts = [written[start:end] for start, end in pairwise(edges)]
            pieces += _shaped(run, texts, look, font_stack.spacing)
        result.append(tuple(pieces))
        offset += len(part)
    return tuple(result)


def shape_whole(text: str, language: str, font_stack: FontStack) -> Shaped:
    return joined(shape((text,), language, font_stack)[0])


def joined(pieces: Sequence[Shaped]) -> Shaped:
    if len(pieces) <= 1:
        return pieces[0] if pieces else Shaped()
    levels, x = [piece.level for piece in pieces], 0.0
    glyphs: list[Glyph] = []
    for index in visual_order(levels):
        glyphs += [Glyph(g.typeface, g.number, g.x + x, g.y) for g in pieces[index].glyphs]
        x += pieces[index].width
    bottom, top = min(piece.bottom for piece in pieces), max(piece.top for piece in pieces)
    return Shaped("".join(p.text for p in pieces), tuple(glyphs), x, min(levels), bottom, top)


def _typeface(cluster: str, language: str, font_stack: FontStack) -> Typeface | None:
    if cluster == "\n" or not visible_part(cluster):
        return None
    return typeface_for(_as_drawn(cluster, language), language, font_stack)


def _as_drawn(cluster: str, language: str) -> str:
    """The bundled font's own ellipsis floats at mid-height, as in Chinese."""
    return "..." if cluster == "…" and language == "en" else cluster


def _run(text: str, edges: list[int], look: _Look, language: str, font_stack: FontStack) -> Run:
    return Run(
        [_as_drawn(text[start:end], language) for start, end in pairwise(edges)],
        text[max(0, edges[0] - _CONTEXT) : edges[0]],
        text[edges[-1] : edges[-1] + _CONTEXT],
        look.level % 2 == 1,
        look.script,
        language,
        has_ligatures=not font_stack.spacing or look.script in _JOINED_SCRIPTS,
    )


def _shaped(run: Run, texts: list[str], look: _Look, spacing: float) -> Iterator[Shaped]:
    typeface = look.typeface
    found: dict[int, list[Glyph]] = {0: []}
    widths = {0: 0.0}
    if typeface:
        for cluster, number, advance, x, y in typeface.shape(run):
            pen = widths.get(cluster, 0.0)
            found.setdefault(cluster, []).append(Glyph(typeface, number, pen + x, y))
            widths[cluster] = pen + advance
    for first, end in pairwise([*sorted(found), len(texts)]):
        text, glyphs = "".join(texts[first:end]), tuple(found[first])
        is_joined = look.script in _JOINED_SCRIPTS and unicodedata.category(text[0]) == "Lo"
        width = max(0.0, widths[first] + (spacing if glyphs and not is_joined else 0.0))
        stacked = () if is_simple(text) else glyphs
        ink = [0.0, *(g.y + edge for g in stacked for edge in g.typeface.reach(g.number))]
        yield Shaped(text, glyphs, width, look.level, min(ink), max(ink))
