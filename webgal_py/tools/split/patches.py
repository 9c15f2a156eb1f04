"""Finds the small images that turn one picture into another, exactly."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from webgal_py.compositor.box import Box

Pixels = NDArray[np.uint32]  # RGBA, with alpha in the top byte; a clear pixel is 0
Mask = NDArray[np.bool_]

_OPAQUE, _FAINTEST = 0xFF000000, 0x01000000
_GAPS_IN_A_CANVAS = 8  # Changes nearer than an eighth of it share a patch, so a face is one file.
_SAMPLES_ACROSS = 512


class Patch(NamedTuple):
    data: bytes
    x: int
    y: int
    replaces: bool = False
    suffix: str = ".png"


def pixels_of(image: Image.Image, canvas: tuple[int, int]) -> Pixels:
    """A smaller image stands in the middle of the canvas's bottom edge."""
    left, top = corner_of(image.size, canvas)
    pixels = np.zeros(canvas[::-1], "<u4")
    own = np.frombuffer(image.tobytes(), "<u4").reshape(image.height, image.width)
    pixels[top:, left : left + image.width] = own
    pixels[pixels < _FAINTEST] = 0
    return pixels


def corner_of(size: tuple[int, int], canvas: tuple[int, int]) -> tuple[int, int]:
    return (canvas[0] - size[0]) // 2, canvas[1] - size[1]


def share_that_differs(old: Pixels, new: Pixels) -> float:
    """Of the pixels that either one draws. It is estimated from a grid of them."""
    step = -(-max(new.shape) // _SAMPLES_ACROSS)
    old, new = old[::step, ::step], new[::step, ::step]
    return int(np.count_nonzero(old != new)) / max(1, int(np.count_nonzero(old | new)))


def trimmed(pixels: Pixels) -> Patch | None:
    """None if it is all clear."""
    box = next(_regions(pixels != 0, max(pixels.shape)), None)
    return box and Patch(_png(_inside(pixels, box)), box.left, box.top)


def patches_between(old: Pixels, new: Pixels) -> Iterator[Patch]:
    differs = old != new
    for box in _regions(differs, max(16, max(new.shape) // _GAPS_IN_A_CANVAS)):
        below, above = _inside(old, box), _inside(new, box)
        changed = below != above
        # Laid on as usual, a pixel comes out exact only if it is opaque or has nothing under it.
        replaces = bool((changed & (above < _OPAQUE) & (below != 0)).any())
        yield Patch(_png(above if replaces else above * changed), box.left, box.top, replaces)


def _regions(mask: Mask, gap: int, left: int = 0, top: int = 0) -> Iterator[Box]:
    """Boxes around all that is set, parted wherever `gap` rows or columns are empty."""
    rows, columns = _runs(np.any(mask, axis=1), gap), _runs(np.any(mask, axis=0), gap)
    for y, bottom in rows:
        for x, right in columns:
            if len(rows) == len(columns) == 1:
                yield Box(x, y, right, bottom).moved(left, top)
            else:
                yield from _regions(mask[y:bottom, x:right], gap, left + x, top + y)


def _runs(line: Mask | np.bool_, gap: int) -> list[tuple[int, int]]:
    places = np.flatnonzero(line)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if run.size]


def _inside(pixels: Pixels, box: Box) -> Pixels:
    return pixels[box.top : box.bottom, box.left : box.right]


def _png(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    file = io.BytesIO()
    Image.frombytes("RGBA", (width, height), pixels.astype("<u4").tobytes()).save(file, "PNG")
    return file.getvalue()
