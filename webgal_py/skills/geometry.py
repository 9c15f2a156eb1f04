"""The fight's space, in metres and degrees: x right, y up, z away from the player."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from webgal_py.project import limits

# Sums of many small moves have rounding errors.
EPSILON = 1e-6
_BILLION = 10**9


class Vec(NamedTuple):
    """A point or a direction. As angles: pitch, yaw and roll; yaw 0 faces +z and 90 faces +x."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def plus(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def minus(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def times(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def turned(self, yaw: float) -> "Vec":
        """From the frame of one who faces `yaw`, where z is ahead, into the world's."""
        sine, cosine = sine_and_cosine(yaw)
        x, z = self.x * cosine + self.z * sine, self.z * cosine - self.x * sine
        return Vec(x + 0.0, self.y, z + 0.0)  # No -0, which a save would not keep.

    @property
    def xz_length(self) -> float:
        return math.hypot(self.x, self.z)

    def yaw(self, otherwise: float) -> float:
        if self.xz_length < EPSILON:
            return otherwise
        return round(math.degrees(math.atan2(self.x, self.z)), 9) % 360


ZERO, ONE = Vec(), Vec(1.0, 1.0, 1.0)


class Color(NamedTuple):
    """1 is full; more brightens."""

    red: float = 1.0
    green: float = 1.0
    blue: float = 1.0
    alpha: float = 1.0


Shape = Literal["circle", "sector", "capsule", "rectangle"]


class Area(NamedTuple):
    """On the ground. A capsule and a rectangle run forward from `centre`."""

    shape: Shape
    centre: Vec
    yaw: float
    size: float  # the radius; a rectangle's width
    extent: float = 0.0  # a sector's full angle; a capsule's or a rectangle's length

    def touches(self, point: Vec, radius: float) -> bool:
        x, _, z = point.minus(self.centre).turned(-self.yaw)
        return self._gap(abs(x), z) <= radius + EPSILON

    def _gap(self, aside: float, ahead: float) -> float:
        beyond = max(-ahead, ahead - self.extent, 0.0)
        if self.shape == "capsule":
            return math.hypot(aside, beyond) - self.size
        if self.shape == "rectangle":
            return math.hypot(max(aside - self.size / 2, 0.0), beyond)
        if self.shape == "circle" or math.degrees(math.atan2(aside, ahead)) <= self.extent / 2:
            return math.hypot(aside, ahead) - self.size
        edge = Vec(aside, 0.0, ahead).turned(-self.extent / 2)
        return math.hypot(edge.x, max(-edge.z, edge.z - self.size, 0.0))


@lru_cache(maxsize=256)
def sine_and_cosine(degrees: float) -> tuple[float, float]:
    """Rounded, so that right angles are exact and maths libraries agree."""
    radians = math.radians(degrees)
    return round(math.sin(radians), 12), round(math.cos(radians), 12)


@lru_cache(maxsize=256)
def bone_offset(bone: str) -> Vec:
    """The simulation knows no anchors, so that no result depends on the size of a picture."""
    name = bone.strip().lower()
    return Vec(0.0, 1.6 if name in ("head", "eyes") else 1.0 if name else 0.0, 0.0)


def advanced(value: float, before: float, after: float) -> float:
    """`value` plus what a total has gained, in whole billionths: so small gains add up exactly."""
    return _billionths(value, before, after) / _BILLION


def advanced_angle(degrees: float, before: float, after: float) -> float:
    return _billionths(degrees, before, after) % (360 * _BILLION) / _BILLION


def _billionths(value: float, before: float, after: float) -> int:
    return round(value * _BILLION) + round(after * _BILLION) - round(before * _BILLION)


def bounded(number: float) -> float:
    return max(-limits.MAGNITUDE, min(number, limits.MAGNITUDE))
