"""The base transform in the previewer: the template's own, with the user's changes over it."""

import json
import math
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
    TransformField("Y", "y", -1440, 1440, 5),
    TransformField("Scale", "scale_y", 10, 400, 1, "%", 100),
    TransformField("Rotation", "rotation", -180, 180, 1, "°", math.degrees(1)),
    TransformField("Alpha", "alpha", 0, 100, 5, "%", 100),
)


class Framing:
    def __init__(self, own: Fields) -> None:
        self.own = own
        self._changes: dict[str, float] = {}

    @property
    def base(self) -> Transform:
        return DEFAULT.updated({**self.own, **self._changes})

    @property
    def argument(self) -> str:
        """What a line needs beyond the template's own transform. It has no spaces to cut it."""
        own, base = DEFAULT.updated(self.own), self.base
        written: dict[str, object] = {
            key: {"x": to_json(base.of(x)), "y": to_json(base.of(y))}
            for key, (x, y) in PAIRS.items()
            if (base.of(x), base.of(y)) != (own.of(x), own.of(y))
        }
        written |= {
            k: to_json(base.of(k)) for k in ("rotation", "alpha") if base.of(k) != own.of(k)
        }
        return f" -transform={json.dumps(written, separators=(',', ':'))}" if written else ""

    def read(self, field: TransformField) -> float:
        return round(self.base.of(field.name) * field.shown_as, 1)

    def set(self, field: TransformField, shown: float) -> None:
        shown = min(max(round(shown / field.step) * field.step, field.low), field.high)
        value = round(shown / field.shown_as, 4)
        if field.name == "scale_y":  # Both axes grow, and a mirrored or stretched figure stays so.
            base = self.base
            ratio = base.scale_x / base.scale_y if base.scale_y else 1.0
            self._changes["scale_x"] = round(value * ratio, 4)
        self._changes[field.name] = value

    def step(self, field: TransformField, steps: int) -> None:
        self.set(field, self.read(field) + steps * field.step)

    def mirror(self) -> None:
        self._changes["scale_x"] = -self.base.scale_x

    def reset(self) -> None:
        self._changes.clear()
