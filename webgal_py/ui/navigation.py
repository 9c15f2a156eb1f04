"""Where an arrow key leads, among rectangles."""

from collections.abc import Mapping
from typing import TypeVar

from webgal_py.stage.geometry import Rect

Key = TypeVar("Key")


def neighbour(start: Key, areas: Mapping[Key, Rect], across: int, down: int) -> Key:
    """The nearest in that direction. Past the last, the farthest the other way."""

    def span(key: Key, vertical: bool) -> tuple[float, float]:
        area = areas[key]
        return (area.top, area.bottom) if vertical else (area.left, area.right)

    def ahead(key: Key) -> float:
        moved = sum(span(key, bool(down))) - sum(span(start, bool(down)))
        return moved / 2 * (across + down)

    def cost(key: Key) -> float:
        (low, high), (first, last) = span(key, not down), span(start, not down)
        apart = max(0.0, low - last, first - high)
        return ahead(key) + 3 * apart + abs(low + high - first - last) / 20

    reach = (span(start, bool(down))[1] - span(start, bool(down))[0]) / 2
    others = [key for key in areas if abs(ahead(key)) > reach]
    if across:  # Sideways, it stays in its row where it can.
        top, bottom = span(start, True)
        others = [k for k in others if areas[k].top < bottom and top < areas[k].bottom] or others
    return min([key for key in others if ahead(key) > 0] or others or [start], key=cost)


def reaches_all(start: Key, areas: Mapping[Key, Rect]) -> bool:
    """One that lies inside another may be nobody's neighbour."""
    reached = [start]
    for key in reached:
        beside = {neighbour(key, areas, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        reached += beside.difference(reached)
    return len(reached) == len(areas)
