"""Rectangles of whole pixels."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def overlap(self, other: "Box") -> "Box | None":
        if self.top >= other.bottom or other.top >= self.bottom:  # as with most tiles of a part
            return None
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def within(self, outer: "Box") -> "Box":
        """The same rectangle, measured from the corner of `outer`."""
        return self.moved(-outer.left, -outer.top)

    def reduced(self, factor: int) -> "Box":
        """The pixels that it touches once the picture is `factor` times smaller."""
        left, top, right, bottom = self
        return Box(left // factor, top // factor, -(-right // factor), -(-bottom // factor))

    def enlarged(self, factor: int) -> "Box":
        return Box(*(edge * factor for edge in self))

    def cells(self, edge: int) -> Iterator["Box"]:
        for top in range(self.top, self.bottom, edge):
            for left in range(self.left, self.right, edge):
                yield Box(left, top, min(left + edge, self.right), min(top + edge, self.bottom))


def around(boxes: Iterable[Box | None]) -> Box | None:
    """The smallest box that holds them all."""
    real = [box for box in boxes if box]
    if not real:
        return None
    lefts, tops, rights, bottoms = zip(*real, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
