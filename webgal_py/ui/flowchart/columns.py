"""Spaces ordered rows out: first as a tidy tree, then with joins drawn between their parents."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from webgal_py.ui.flowchart.rows import RowSlot, SlotRow

_GRID = 64  # Binary fractions, so that gaps come out exact.
# Where wishes conflict, more rounds would only push the chart ever wider.
_SETTLINGS = 2
# In a crowded row, lanes stay straight and childless nodes give way.
_LANE_WEIGHT, _LOOSE_WEIGHT = 8.0, 0.1

WantedColumn = tuple[float, float]  # a column, and how much it matters


class _SubtreeExtent(NamedTuple):
    """How far a subtree reaches to each side of its top, in each row from the deepest up."""

    left: list[float]
    right: list[float]


def space_out(rows: list[SlotRow]) -> None:
    _as_tree(rows)
    for _ in range(_SETTLINGS):
        for upper, row in pairwise(rows):
            leads = {slot: slot.column - _middle(slot.below) for slot in upper if slot.below}
            _space(row, _following(leads))
        for row in reversed(rows):
            _space(row, _over_children)


def _as_tree(rows: list[SlotRow]) -> None:
    """Pack subtrees side by side, as near as their outlines allow."""
    children = _tree_of(rows)
    outlines: dict[RowSlot, _SubtreeExtent] = {}
    for row in reversed(rows):
        for slot in row:
            outline = _packed(children[slot], outlines)
            outline.left.append(-_reach(slot))
            outline.right.append(_reach(slot))
            outlines[slot] = outline
    _packed(rows[0], outlines)
    for row in rows:
        for slot in row:
            for child in children[slot]:
                child.column += slot.column


def _tree_of(rows: list[SlotRow]) -> dict[RowSlot, SlotRow]:
    """Hang each slot from one parent, or from a slot near it where that would cross a branch."""
    children: dict[RowSlot, SlotRow] = {slot: [] for row in rows for slot in row}
    for upper, row in pairwise(rows):
        index_of = {slot: index for index, slot in enumerate(upper)}
        choices = []
        for slot in row:
            alike = [parent for parent in slot.above if parent.is_node == slot.is_node]
            indices = sorted(index_of[parent] for parent in alike or slot.above)
            choices.append(indices[len(indices) // 2])
        for slot, index in zip(row, sorted(choices), strict=True):
            children[upper[index]].append(slot)
    return children


def _packed(siblings: SlotRow, outlines: dict[RowSlot, _SubtreeExtent]) -> _SubtreeExtent:
    """Give them columns about their middle. Their outlines are used up."""
    if not siblings:
        return _SubtreeExtent([], [])
    siblings[0].column = 0.0
    left, right = outlines.pop(siblings[0])
    for slot in siblings[1:]:
        own = outlines.pop(slot)
        at = slot.column = max(a - b for a, b in zip(right[::-1], own.left[::-1], strict=False))
        left = [at + x for x in own.left[: -len(left)]] + left
        right = right[: -len(own.right)] + [at + x for x in own.right]
    if middle := _middle(siblings):
        for slot in siblings:
            slot.column -= middle
        left, right = [x - middle for x in left], [x - middle for x in right]
    return _SubtreeExtent(left, right)


def _reach(slot: RowSlot) -> float:
    return 0.5 if slot.is_node else 0.25


def _middle(slots: SlotRow) -> float:
    """Lanes count only where there is no node, so that the story's trunk stays straight."""
    columns = [slot.column for slot in [slot for slot in slots if slot.is_node] or slots]
    return (min(columns) + max(columns)) / 2


def _following(leads: dict[RowSlot, float]) -> Callable[[RowSlot], WantedColumn]:
    """Siblings move as one to get under their parent, so the room made among them is kept."""

    def wanted_column(slot: RowSlot) -> WantedColumn:
        lanes = [upper for upper in slot.above if not upper.is_node]
        if lanes and not slot.is_node:
            return _middle(lanes), _LANE_WEIGHT
        shifts = [leads[upper] for upper in slot.above if upper.is_node]
        if not shifts or len(shifts) > 1:
            return _middle(slot.above), 1.0
        return slot.column + shifts[0], 1.0

    return wanted_column


def _over_children(slot: RowSlot) -> WantedColumn:
    if not slot.is_node:
        lanes = [lower for lower in slot.below if not lower.is_node]
        return _middle(lanes or [slot]), _LANE_WEIGHT
    own = [lower for lower in slot.below if lower.is_node and len(lower.above) == 1]
    return (_middle(slot.below), 1.0) if own else (slot.column, _LOOSE_WEIGHT)


def _space(row: SlotRow, wanted_column: Callable[[RowSlot], WantedColumn]) -> None:
    """Come as near to the wishes as the order and the gaps allow: slots that press move as one."""
    offsets = list(accumulate((_reach(a) + _reach(b) for a, b in pairwise(row)), initial=0.0))
    blocks: list[tuple[float, float, int]] = []  # each one's column, weight and size
    for slot, offset in zip(row, offsets, strict=True):
        column, weight = wanted_column(slot)
        column, size = column - offset, 1
        while blocks and blocks[-1][0] > column:
            other_column, other_weight, other_size = blocks.pop()
            column = (column * weight + other_column * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        blocks.append((column, weight, size))
    columns = (round(column * _GRID) / _GRID for column, _, size in blocks for _ in range(size))
    for slot, column, offset in zip(row, columns, offsets, strict=True):
        slot.column = column + offset
