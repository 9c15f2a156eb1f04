"""The base transform in the previewer: the template's own, with the user's changes over it."""

import json
import math
from collections.abc import Callable
from typing import NamedTuple

from webgal_py.motion.transform import DEFAULT, PAIRS, Fields, Transform
from webgal_py.script.values import to_json


class TransformField(NamedTuple):
    """One number of the transform, in the units that it is shown in."""

    label: str
    name: str
    low: float
    high: float
    step: float
    unit: str = ""
    shown_as: float = 1.0  # what a value of 1 reads


TRANSFORM_FIELDS = (
    TransformField("X", "x", -1280, 1280, 5),
    TransformField("Y", "y", -2880, 2880, 5),
    TransformField("Scale", "scale_y", 10, 600, 1, "%", 100),
    TransformField("Rotation", "rotation", -180, 180, 1, "°", math.degrees(1)),
    TransformField("Alpha", "alpha", 0, 100, 5, "%", 100),
)


class BaseTransform:
    """`own` gives the template's transform, with the chosen framing over it."""

    def __init__(self, own: Callable[[], Fields]) -> None:
        self._own = own
        self._changes: dict[str, float] = {}

    @property
    def base(self) -> Transform:
        return DEFAULT.updated({**self._own(), **self._changes})

    @property
    def argument(self) -> str:
        """What a line needs beyond `own`. It has no spaces to cut it."""
        written = transform_json(self.base, DEFAULT.updated(self._own()))
        return f" -transform={json.dumps(written, separators=(',', ':'))}" if written else ""

    def read(self, field: TransformField) -> float:
        return round(self.base.of(field.name) * field.shown_as, 1)

    def set(self, field: TransformField, shown: float) -> None:
        # A framing may start beyond the slider's end, and a step from there must not jump.
        low, high = min(field.low, self.read(field)), max(field.high, self.read(field))
        shown = min(max(round(shown / field.step) * field.step, low), high)
        value = round(shown / field.shown_as, 4)
        if field.name == "scale_y":  # Both axes grow, and a mirrored or stretched figure stays so.
            base = self.base
            ratio = base.scale_x / base.scale_y if base.scale_y else 1.0
            self._changes["scale_x"] = round(value * ratio, 4)
        self._changes[field.name] = value

    def step(self, field: TransformField, steps: int) -> None:
        self.set(field, self.read(field) + steps * field.step)

    def reset(self) -> None:
        self._changes.clear()


def transform_json(
    pose: Transform, usual: Transform, *, always_placed: bool = False
) -> dict[str, object]:
    """Where `pose` differs from `usual`, as a line or a template writes it."""
    pairs = {
        key: {"x": to_json(pose.of(x)), "y": to_json(pose.of(y))}
        for key, (x, y) in PAIRS.items()
        if always_placed or (pose.of(x), pose.of(y)) != (usual.of(x), usual.of(y))
    }
    others = (key for key in ("rotation", "alpha") if pose.of(key) != usual.of(key))
    return {**pairs, **{key: to_json(pose.of(key)) for key in others}}
