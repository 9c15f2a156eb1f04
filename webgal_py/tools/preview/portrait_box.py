"""Moves and resizes the part of the canvas that is the character's portrait."""

from webgal_py.compositor.box import Box
from webgal_py.compositor.composition import Composition
from webgal_py.compositor.picture import character_spec
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.tools.preview.editing.edits import AVATAR
from webgal_py.tools.preview.selection import Selection

Point = tuple[float, float]
_SMALLEST = 8


class PortraitBox:
    def __init__(self, game: Game, selection: Selection) -> None:
        self._game, self._selection = game, selection
        self._measured: tuple[object, Box] = (None, Box(0, 0, 1, 1))  # and the look that gave it

    @property
    def box(self) -> Box:
        """As play would have it for this look."""
        look = self._selection.look
        if self._measured[0] is not look:
            spec = character_spec(look.template, look.items, flipped=look.flipped, portrait=True)
            self._measured = look, Composition(self._game, spec).frame()
        return self._measured[1]

    @property
    def corners(self) -> list[Point]:
        """Each is as far from the list's end as its opposite is from the start."""
        box = self.box
        return [(x, y) for y in (box.top, box.bottom) for x in (box.left, box.right)]

    def place(self, box: Box, *, continues: bool = False) -> None:
        """At least a corner of it stays on the canvas."""
        (width, height), (right, bottom) = box.size, self._selection.template.canvas
        x, y = min(max(box.left, 1 - width), right - 1), min(max(box.top, 1 - height), bottom - 1)
        region = {"x": x, "y": y, "width": width, "height": height}
        self._selection.draft.change({AVATAR: region}, continues=continues)

    def grow(self, pixels: int) -> None:
        """On each side."""
        box = self.box
        width, height = _resized(box, box.size[0] + 2 * pixels)
        x, y = (box.left + box.right - width) // 2, (box.top + box.bottom - height) // 2
        self.place(Box(0, 0, width, height).moved(x, y))

    def reset(self) -> None:
        self._selection.draft.change({AVATAR: None})


def stretched(box: Box, corner: int, across: float, down: float) -> Box:
    """With one of its `corners` pulled that far. It keeps its shape and the opposite corner."""
    is_right, is_bottom = corner % 2, corner // 2
    width, height = box.size
    wider, taller = (across if is_right else -across), (down if is_bottom else -down)
    width, height = _resized(box, width + (wider + taller * width / height) / 2)
    x, y = (
        box.left if is_right else box.right - width,
        box.top if is_bottom else box.bottom - height,
    )
    return Box(0, 0, width, height).moved(x, y)


def _resized(box: Box, width: float) -> tuple[int, int]:
    scale = max(width / box.size[0], _SMALLEST / min(box.size))
    scale = min(scale, limits.CANVAS_EDGE / max(box.size))
    return max(1, round(box.size[0] * scale)), max(1, round(box.size[1] * scale))
