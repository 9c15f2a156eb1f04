"""Where the control bar can stand without crossing the text box's border."""

from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.stage.geometry import Rect
from webgal_py.ui.box_layout import box_room

_GAP, _SIDE_GAP = 10.0, 20.0
_NARROWEST = 1500.0  # In less, the longest language's words would be too small to read.


class BoxOutline(NamedTuple):
    """Of one box that shows."""

    outer: Rect
    inner: Rect  # inside its border
    corners: tuple[float, float] = (0.0, 0.0)  # the radii at the bottom left and the bottom right


def usual(stage: Rect) -> Rect:
    left, _, right, bottom = box_room(stage)
    if stage.is_upright:
        return Rect(left + 50, bottom - 96, right - 50, bottom - 36)
    return Rect(left + 40, bottom - 56, right - 220, bottom - 6)


def room_for_bar(boxes: Sequence[BoxOutline], stage: Rect) -> Rect:
    """Below the boxes, else along the bottom inside them, else at the top of the stage."""
    inside = usual(stage)
    met = [box for box in boxes if _meet(box.outer, inside.grown(_GAP), stage)]
    for _, inner, (left, right) in met:
        bottom = min(inside.bottom, inner.bottom - _GAP)
        inside = Rect(
            max(inside.left, inner.left + max(_SIDE_GAP, left)),
            bottom - inside.height,
            min(inside.right, inner.right - max(_SIDE_GAP, right)),
            bottom,
        )
    is_clear = all(
        inside.top >= box.inner.top + _GAP and inside.bottom <= box.inner.bottom
        for box in boxes
        if _meet(box.outer, inside, stage)
    )
    if is_clear and _is_wide_enough(inside, stage):
        return inside
    if stage.is_upright:  # Below the badge of auto and skip, or right of it.
        return usual(stage).moved(0, 130 - usual(stage).top)
    return Rect(560, 24, stage.right - 40, 24 + inside.height)


def room_beside(avatar: Rect, room: Rect, stage: Rect) -> Rect:
    """Less what the avatar takes of it, if enough is left."""
    rest = room._replace(left=max(room.left, avatar.right + _GAP))
    return rest if _meet(avatar, room, stage) and _is_wide_enough(rest, stage) else room


def room_above(box: Rect, stage: Rect) -> Rect:
    return usual(stage).moved(0, box.top - _GAP - usual(stage).bottom)


def _is_wide_enough(room: Rect, stage: Rect) -> bool:
    return room.width >= min(_NARROWEST, 0.8 * stage.width)


def _meet(box: Rect, other: Rect, stage: Rect) -> bool:
    shared = box.clipped(other).clipped(stage)
    return shared.width > 0 and shared.height > 0
