"""Where on its canvas a character is drawn, and where the head is."""

import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.parts import load_part
from webgal_py.compositor.picture import PictureSpec, Portrait
from webgal_py.diagnostics import GameError
from webgal_py.media.parallel import in_parallel
from webgal_py.project.game import Game

_BAND = 32  # rows of pixels that are measured as one
_BYTES_A_BAND = 150


class Outline(NamedTuple):
    bounds: Box  # of all that is drawn
    head: Box  # a square that holds the head and the shoulders
    bands: list[Box]  # what is drawn, in strips from the top down


def outline(game: Game, spec: PictureSpec, head: tuple[float, float] | None = None) -> Outline:
    """`head` is the template's anchor, if it has one. With nothing drawn, the canvas stands in."""
    assert spec.canvas
    shapes = in_parallel(partial(_bands, game, spec), (n for n in spec.layers if not n.clip))
    bands = [band for shape in shapes for band in shape]
    bands = sorted(bands, key=lambda band: band.top) or [Box(0, 0, *spec.canvas)]
    bounds = around(bands) or bands[0]

    def top(depth: float) -> Box:
        return around(band for band in bands if band.top < bounds.top + depth) or bounds

    # A head with its hair is about as tall as it is wide, on a tall figure as on a small one.
    height = bounds.size[1]
    depths = range(math.ceil(height / 5), height, _BAND)
    edge = next((depth for depth in depths if depth >= top(depth).size[0]), height)
    crown = top(edge * 0.6)
    if head and not (
        bounds.left <= head[0] <= bounds.right and bounds.top <= head[1] <= bounds.bottom
    ):
        head = None  # It would frame an empty place.
    x, y = head or ((crown.left + crown.right) / 2, bounds.top + edge * 0.47)
    square = Box(0, 0, edge, edge).moved(round(x - edge / 2), round(y - edge / 2))
    return Outline(bounds, square, bands)


def portrait_box(game: Game, spec: PictureSpec, portrait: Portrait) -> Box:
    if portrait.region:
        x, y, width, height = map(round, portrait.region)
        return Box(x, y, x + width, y + height)
    return outline(game, spec._replace(layers=portrait.layers), portrait.head).head


def mirror_x(game: Game, spec: PictureSpec) -> float | None:
    """The line on the canvas about which a flipped character is mirrored."""
    if not spec.flipped_about:
        return None
    bounds = outline(game, spec._replace(layers=spec.flipped_about)).bounds
    return (bounds.left + bounds.right) / 2


def _bands(game: Game, spec: PictureSpec, layer: Layer) -> tuple[Box, ...]:
    """A layer's shape, as what it covers in each band of rows. Its pixels need not be kept."""
    layer = layer._replace(tint=(), masks=())
    key = ("bands", spec.folder, layer, spec.canvas)
    if (known := game.cache.get(key, tuple)) is not None:
        return known
    with suppress(GameError):  # Composing reports it.
        part = load_part(game, spec, layer)
        whole = part.box or Box(0, 0, 0, 0)
        rows = (
            whole._replace(top=top, bottom=min(top + _BAND, whole.bottom))
            for top in range(whole.top, whole.bottom, _BAND)
        )
        covered = ((row, part.piece(row).getbbox()) for row in rows)
        bands = tuple(Box(*box).moved(row.left, row.top) for row, box in covered if box)
        game.cache.put(key, bands, [(key, _BYTES_A_BAND * (1 + len(bands)))])
        return bands
    return ()
