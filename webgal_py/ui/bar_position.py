"""Where the control bar can stand without crossing the text box's border."""

from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.stage.geometry import STAGE, Rect

USUAL = Rect(40, 1384, 2340, 1434)
_AT_THE_TOP = Rect(560, 24, 2520, 24 + USUAL.height)  # right of the badge of auto and skip
_GAP, _SIDE_GAP = 10.0, 20.0
_NARROWEST = 1500.0  # In less, the longest language's words would be too small to read.


class BoxOutline(NamedTuple):
    """Of one box that shows."""

    outer: Rect
    inner: Rect  # inside its border
    corners: tuple[float, float] = (0.0, 0.0)  # the radii at the bottom left and the bottom right


def room_for_bar(boxes: Sequence[BoxOutline]) -> Rect:
    """Below the boxes, else along the bottom inside them, else at the top of the stage."""
    met = [box for box in boxes if _meet(box.outer, USUAL.grown(_GAP))]
    inside = USUAL
    for _, inner, (left, right) in met:
        bottom = min(inside.bottom, inner.bottom - _GAP)
        inside = Rect(
            max(inside.left, inner.left + max(_SIDE_GAP, left)),
            bottom - USUAL.height,
            min(inside.right, inner.right - max(_SIDE_GAP, right)),
            bottom,
        )
    is_clear = all(
        inside.top >= box.inner.top + _GAP and inside.bottom <= box.inner.bottom
        for box in boxes
        if _meet(box.outer, inside)
    )
    return inside if is_clear and inside.width >= _NARROWEST else _AT_THE_TOP


def room_beside(avatar: Rect, room: Rect) -> Rect:
    """Less what the avatar takes of it, if enough is left."""
    rest = room._replace(left=max(room.left, avatar.right + _GAP))
    return rest if _meet(avatar, room) and rest.width >= _NARROWEST else room


def room_above(box: Rect) -> Rect:
    return USUAL._replace(top=box.top - _GAP - USUAL.height, bottom=box.top - _GAP)


def _meet(box: Rect, other: Rect) -> bool:
    shared = box.clipped(other).clipped(STAGE)
    return shared.width > 0 and shared.height > 0
