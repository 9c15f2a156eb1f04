"""From the fight's metres to the stage's layout units.

The simulation knows no pictures, so each of its points is moved by as much as the nearest real
figure, or its anchor, differs from where the simulation takes it to be.
"""

from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.skills.geometry import Vec, bone_offset
from webgal_py.stage.geometry import USUAL_STAGE, Matrix, Rect
from webgal_py.story.fight.figures import PIXELS_A_METRE

Point = tuple[float, float]
PIXELS_A_METRE_OF_DEPTH = 40.0
_TALL = 1.8  # metres, of a figure that has no anchors
_LOWEST_GROUND = 110.0  # above the stage's bottom


def metre_across(stage: Rect) -> float:
    return PIXELS_A_METRE * (stage.width / USUAL_STAGE.width)


def shift_of(way: Vec, stage: Rect) -> Point:
    return way.x * metre_across(stage), -way.y * PIXELS_A_METRE - way.z * PIXELS_A_METRE_OF_DEPTH


def nearness(depth: float) -> float:
    return 1 / max(0.2, 1 + 0.05 * depth)


class DrawnFigure(NamedTuple):
    """A combatant's figure as it is drawn, before the camera."""

    position: Vec
    drawn: Rect  # the part of its picture that holds anything, in the picture's pixels
    matrix: Matrix
    upright: Matrix  # the same, with no animation, roll or pitch
    anchors: Mapping[str, Point]
    stage: Rect

    @property
    def standing(self) -> "DrawnFigure":
        """For what must not swing about with it: bars, the ground, and what it has let go of."""
        return self._replace(matrix=self.upright)

    @property
    def bounds(self) -> Rect:
        return self.matrix.bounds(self.drawn)

    def bone(self, name: str) -> Point:
        if name in self.anchors:
            return self.matrix.point(*self.anchors[name])
        drawn, height = self.drawn, bone_offset(name).y / _TALL
        x, y = self.matrix.point(
            (drawn.left + drawn.right) / 2, drawn.bottom - drawn.height * height
        )
        # A figure that is framed from the waist up still needs a ground and a middle that show.
        lowest = self.stage.height * (1 - height / 2) - _LOWEST_GROUND
        lowest += shift_of(self.position, self.stage)[1]
        return x, min(y, lowest)

    def error(self, bone: str) -> Point:
        (x, y), (nominal_x, nominal_y) = (
            self.bone(bone),
            _nominal(self.position.plus(bone_offset(bone)), self.stage),
        )
        return x - nominal_x, y - nominal_y


class Projection:
    def __init__(self, stage: Rect) -> None:
        self.stage = stage
        self.bodies: dict[str, DrawnFigure] = {}  # Those who have left stay, for their bullets.
        self.homes: dict[str, Vec] = {}  # where the script put each who is on stage

    def point(
        self, position: Vec, actor: str = "", bone: str = "", *, follows: bool = False
    ) -> Point:
        (x, y), body = _nominal(position, self.stage), self.bodies.get(actor)
        if body:
            across, down = (body if follows else body.standing).error(bone)
        else:
            across, down = self._ground_error(position)
        return x + across, y + down

    def on_the_way(
        self, position: Vec, start: tuple[str, str], end: tuple[str, str], share: float
    ) -> Point:
        """Between two bones."""
        (x, y), (to_x, to_y) = self.point(position, *start), self.point(position, *end)
        return x + (to_x - x) * share, y + (to_y - y) * share

    def _ground_error(self, position: Vec) -> Point:
        """By the homes of those on stage, so that neither a dash nor a load moves the ground."""
        total = across = down = 0.0
        for name in [name for name in self.homes if name in self.bodies] or self.bodies:
            body = self.bodies[name]
            weight = 1 / (0.01 + self.homes.get(name, body.position).minus(position).xz_length ** 2)
            x, y = body.standing.error("")
            total, across, down = total + weight, across + x * weight, down + y * weight
        return (across / total, down / total) if total else (0.0, -_LOWEST_GROUND)


def _nominal(position: Vec, stage: Rect) -> Point:
    x, y = shift_of(position, stage)
    return stage.width / 2 + x, stage.height + y
