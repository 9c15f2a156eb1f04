"""`Stage_Width` and `Stage_Height`: the stage's size, and the units that it is drawn in."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from webgal_py.diagnostics import quoted

KEYS = ("Stage_Width", "Stage_Height")
SHORTEST_EDGE, LONGEST_EDGE, MOST_OBLONG = 100, 16384, 4
_LONG, _SHORT = 2560.0, 1440.0


class StageSize(NamedTuple):
    """In stage pixels, which are what a scene's positions and lengths count.

    All drawing is in layout units: the stage, scaled until it just holds 2560 x 1440, or
    1440 x 2560 if it is upright. So text and menus look the same at any resolution.
    """

    width: float = _LONG
    height: float = _SHORT

    @property
    def zoom(self) -> float:
        """Layout units to one stage pixel."""
        return max(_LONG / max(self), _SHORT / min(self))

    @property
    def layout(self) -> tuple[float, float]:
        """The width and height in layout units."""
        return round(self.width * self.zoom, 6), round(self.height * self.zoom, 6)

    def fitted(self, long_edge: int, short_edge: int) -> tuple[int, int]:
        """The largest picture of this shape within that size, which turns with the stage."""
        scale = min(long_edge / max(self), short_edge / min(self))
        return round(self.width * scale), round(self.height * scale)

    @property
    def picture_size(self) -> tuple[int, int]:
        """Of a new window, a shot or a video: even numbers, and 1280 x 720 on the usual stage."""
        width, height = (2 * round(edge * 360 / min(self)) for edge in self)
        return width, height


def stage_size_of(config: Mapping[str, str]) -> StageSize:
    """One bad value gives the usual stage, rather than a shape that nobody meant."""
    return _parsed(*map(config.get, KEYS))


def size_faults(width: str | None, height: str | None) -> Iterator[tuple[str, str, str]]:
    """The key, the message and the hint for each thing that is wrong with these values."""
    outcome = "so the stage is 2560 by 1440"
    bad = [
        (k, text) for k, text in zip(KEYS, (width, height), strict=True) if text and not _edge(text)
    ]
    for key, text in bad:
        hint = (
            f"give each a whole number from {SHORTEST_EDGE} to {LONGEST_EDGE}, "
            'such as "Stage_Width:1920;" and "Stage_Height:1080;"'
        )
        yield key, f"{key} cannot be {quoted(text)}, {outcome}", hint
    size = _written(width, height)
    if not bad and max(size) > MOST_OBLONG * min(size):
        message = f"{size.width:.0f} by {size.height:.0f} is too long and thin, {outcome}"
        hint = f"set both {' and '.join(KEYS)}; one may be up to {MOST_OBLONG} times the other"
        yield KEYS[1] if height else KEYS[0], message, hint


@lru_cache(maxsize=16)
def _parsed(width: str | None, height: str | None) -> StageSize:
    return StageSize() if any(size_faults(width, height)) else _written(width, height)


def _written(width: str | None, height: str | None) -> StageSize:
    return StageSize(_edge(width or "") or _LONG, _edge(height or "") or _SHORT)


def _edge(text: str) -> float | None:
    number = re.fullmatch(r"(\d{1,5})(?:\.0*)?", text)
    return float(number[1]) if number and SHORTEST_EDGE <= int(number[1]) <= LONGEST_EDGE else None
