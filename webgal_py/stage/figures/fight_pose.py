"""What a fight lays over a figure, on top of its own animations."""

from collections.abc import Callable
from typing import NamedTuple

from webgal_py.motion.transform import Transform


class FightPose(NamedTuple):
    over: Callable[[Transform], Transform]
    depth: float = 0.0  # of two with one zIndex, the deeper is behind
    is_additive: bool = False
