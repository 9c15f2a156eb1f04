"""Orders the rows of one connected graph, so that few edges cross."""

from bisect import bisect_right, insort
from dataclasses import dataclass, field

_SWEEPS = 12
# Larger graphs get fewer sweeps, so that the work stays bounded.
_SLOT_SWEEPS = 12_000


@dataclass(eq=False, slots=True)
class RowSlot:
    """A node, or a lane where edges pass through a row."""

    row: int
    is_node: bool
    column: float = 0.0
    above: list["RowSlot"] = field(default_factory=list)
    below: list["RowSlot"] = field(default_factory=list)

    @property
    def place(self) -> tuple[float, int]:
        return self.column, self.row


SlotRow = list[RowSlot]


def untangled_rows(slots: list[RowSlot]) -> list[SlotRow]:
    """Sort each row by where its neighbours are, down and up in turn, and keep the best."""
    rows: list[SlotRow] = [[] for _ in range(1 + max(slot.row for slot in slots))]
    for slot in slots:
        rows[slot.row].append(slot)
    for row in rows:
        _number(row)
    best, fewest = [list(row) for row in rows], _crossings(rows)
    for sweep in range(min(_SWEEPS, max(2, _SLOT_SWEEPS // len(slots)))):
        if not fewest:
            break
        is_down = sweep % 2 == 0
        for row in rows[1:] if is_down else reversed(rows[:-1]):
            _sort(row, is_down=is_down)
        for row in rows:
            _swap_neighbours(row, on_a_tie=sweep % 4 >= 2)
        if (crossings := _crossings(rows)) < fewest:
            best, fewest = [list(row) for row in rows], crossings
    return best


def _sort(row: SlotRow, *, is_down: bool) -> None:
    """A slot with no neighbours on that side keeps its place."""
    sides = {slot: slot.above if is_down else slot.below for slot in row}
    means = {slot: sum(n.column for n in side) / len(side) for slot, side in sides.items() if side}
    moved = iter(sorted(means, key=means.__getitem__))
    row[:] = [next(moved) if slot in means else slot for slot in row]
    _number(row)


def _swap_neighbours(row: SlotRow, *, on_a_tie: bool) -> None:
    """Swapping where it gains nothing can open the way for a later gain."""
    for index in range(len(row) - 1):
        left, right = row[index : index + 2]
        kept = _crossed(left.above, right.above) + _crossed(left.below, right.below)
        swapped = _crossed(right.above, left.above) + _crossed(right.below, left.below)
        if swapped < kept or (on_a_tie and swapped == kept > 0):
            row[index : index + 2] = right, left
    _number(row)


def _crossed(of_left: list[RowSlot], of_right: list[RowSlot]) -> int:
    columns = sorted(slot.column for slot in of_left)
    return sum(len(columns) - bisect_right(columns, slot.column) for slot in of_right)


def _crossings(rows: list[SlotRow]) -> int:
    total = 0
    for row in rows:
        ends: list[float] = []
        for slot in row:
            for column in sorted(lower.column for lower in slot.below):
                total += len(ends) - bisect_right(ends, column)
                insort(ends, column)
    return total


def _number(row: SlotRow) -> None:
    for index, slot in enumerate(row):
        slot.column = index
