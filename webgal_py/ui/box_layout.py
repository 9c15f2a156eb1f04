"""Where the built-in text box and what goes with it stand, on a stage of any shape."""

from typing import NamedTuple

from webgal_py.stage.geometry import Rect

_WIDEST = 2560.0  # Longer rows are hard to read, so on a wider stage the box stays in the middle.


class BoxLayout(NamedTuple):
    area: Rect
    text_area: Rect
    text_scale: float = 1.0


def box_room(stage: Rect) -> Rect:
    """The part of the stage's width that the box, the avatar and the control bar share."""
    return stage.centered(min(stage.width, _WIDEST), stage.height)


def box_layout(stage: Rect, *, has_avatar: bool = False) -> BoxLayout:
    left, _, right, bottom = box_room(stage)
    if stage.is_upright:  # Twice the rows, at half the length. The avatar stands on the box.
        box = Rect(left + 50, bottom - 690, right - 50, bottom - 130)
        return BoxLayout(box, Rect(box.left + 70, box.top + 58, box.right - 70, box.bottom - 60))
    before, after = (480, 80) if has_avatar else (220, 220)
    box = Rect(left + before, bottom - 404, right - after, bottom - 68)
    return BoxLayout(box, Rect(box.left + 90, box.top + 58, box.right - 120, box.bottom - 20))


def film_layout(stage: Rect) -> BoxLayout:
    room = box_room(stage)
    height, margin = (330, 110) if stage.is_upright else (173, 160)
    top = stage.bottom - height
    text_area = Rect(room.left + margin, top + 8, room.right - margin, stage.bottom - 8)
    return BoxLayout(stage.grown(4)._replace(top=top), text_area, 0.9)


def avatar_area(stage: Rect) -> Rect:
    if stage.is_upright:
        box = box_layout(stage).area
        return Rect(box.right - 490, box.top - 450, box.right - 40, box.top)
    left = box_room(stage).left
    return Rect(left + 20, stage.bottom - 450, left + 470, stage.bottom)


def portrait_area(stage: Rect) -> Rect:
    """Of the frame around a character's face."""
    box = box_layout(stage, has_avatar=True).area
    if stage.is_upright:
        return Rect(box.right - 336, box.top - 360, box.right, box.top - 24)
    return box._replace(left=box.left - 360, right=box.left - 24)


def choice_area(stage: Rect) -> Rect:
    """Above the box."""
    return stage._replace(top=50, bottom=box_layout(stage).area.top - 56)


def page_layout(stage: Rect, below: float) -> BoxLayout:
    """Of `textMode:page`. On a wide stage, the left margin holds the speakers' names."""
    box = box_layout(stage).area
    if stage.is_upright:
        page = box._replace(top=max(130, below + 20))
        return BoxLayout(page, page.grown(-70))
    page = Rect(box.left - 140, max(40, below + 20), box.right + 140, box.bottom)
    return BoxLayout(page, Rect(page.left + 410, page.top + 80, page.right - 210, box.bottom - 50))
