"""Lays a directed graph out in rows, from top to bottom.

An edge gets a slot of its own in each row that it passes, so it can never run through a node.
"""

from collections.abc import Sequence, Set
from graphlib import TopologicalSorter
from itertools import pairwise

from webgal_py.ui.flowchart.columns import space_out
from webgal_py.ui.flowchart.rows import RowSlot, untangled_rows

Link = tuple[int, int]
NodePosition = tuple[float, int]  # a column and a row


class NodeRows:
    """Each node's row. That is cheap to find, and tells how much work the rest will be."""

    def __init__(self, count: int, links: Sequence[Link], roots: Set[int]) -> None:
        self.links = links
        above: dict[int, list[int]] = {node: [] for node in range(count)}
        for upper, lower in _without_cycles(count, links, roots):
            above[lower].append(upper)
        self.rows = [0] * count
        for node in TopologicalSorter(above).static_order():
            self.rows[node] = max((self.rows[upper] + 1 for upper in above[node]), default=0)
        self.bend_count = sum(len(self.rows_between(link)) for link in links)

    def rows_between(self, link: Link) -> range:
        start, end = self.rows[link[0]], self.rows[link[1]]
        return range(start + 1, end) if start <= end else range(start - 1, end, -1)


def lay_out(layers: NodeRows) -> tuple[list[NodePosition], list[tuple[NodePosition, ...]]]:
    """Where each node stands, and where each link bends."""
    nodes = [RowSlot(row, is_node=True) for row in layers.rows]
    # Links to one target merge into one lane, which keeps a shared bad end or a hub narrow.
    lanes: dict[tuple[int, int], RowSlot] = {}
    ways = []
    for source, target in layers.links:
        way = [
            lanes.setdefault((target, row), RowSlot(row, is_node=False))
            for row in layers.rows_between((source, target))
        ]
        ways.append(way)
        for one, other in pairwise((nodes[source], *way, nodes[target])):
            upper, lower = (one, other) if one.row < other.row else (other, one)
            if upper is not lower and lower not in upper.below:
                upper.below.append(lower)
                lower.above.append(upper)
    left = 0.0
    for part in _connected_parts(nodes):
        space_out(untangled_rows(part))
        shift = left - min(slot.column for slot in part)
        for slot in part:
            slot.column += shift
        left = max(slot.column for slot in part) + 1
    return [slot.place for slot in nodes], [tuple(slot.place for slot in way) for way in ways]


def _without_cycles(count: int, links: Sequence[Link], roots: Set[int]) -> list[Link]:
    """The links as (upper, lower). Those that lead back, as to a root, are turned round."""
    turned = [(b, a) if b in roots and a not in roots else (a, b) for a, b in links if a != b]
    onward: list[list[int]] = [[] for _ in range(count)]
    for source, target in turned:
        onward[source].append(target)
    reached = {target for _, target in turned}
    # In a depth-first walk, only a link that closes a cycle leads to a node that finishes later.
    finished: dict[int, int] = {}
    seen: set[int] = set()
    for start in sorted(range(count), key=lambda node: (node not in roots, node in reached)):
        trail = [] if start in seen else [(start, iter(onward[start]))]
        seen.add(start)
        while trail:
            node, targets = trail[-1]
            step = next((target for target in targets if target not in seen), None)
            if step is None:
                finished[node] = len(finished)
                trail.pop()
            else:
                seen.add(step)
                trail.append((step, iter(onward[step])))
    return [(a, b) if finished[a] > finished[b] else (b, a) for a, b in turned]


def _connected_parts(nodes: list[RowSlot]) -> list[list[RowSlot]]:
    """Each part's slots in depth-first order, in which a tree has no crossings."""
    parts = []
    seen: set[RowSlot] = set()
    for root in (node for node in nodes if node.row == 0 and node not in seen):
        part, waiting = [], [root]
        while waiting:
            slot = waiting.pop()
            if slot not in seen:
                seen.add(slot)
                part.append(slot)
                waiting += [*reversed(slot.above), *reversed(slot.below)]
        parts.append(part)
    return parts
