"""Where a target stands and how it is filtered."""

from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.script.values import to_json

# Some of a transform's fields, by their names below.
Fields = Mapping[str, float]


class Transform(NamedTuple):
    """Flat, so that each axis animates on its own. Lengths are stage pixels."""

    x: float = 0.0
    y: float = 0.0
    scale_x: float = 1.0
    scale_y: float = 1.0
    rotation: float = 0.0
    alpha: float = 1.0
    blur: float = 0.0
    brightness: float = 1.0
    contrast: float = 1.0
    saturation: float = 1.0
    gamma: float = 1.0
    color_red: float = 255.0
    color_green: float = 255.0
    color_blue: float = 255.0
    bloom: float = 0.0
    bloom_brightness: float = 1.0
    bloom_blur: float = 0.0
    bloom_threshold: float = 0.0
    bevel: float = 0.0
    bevel_thickness: float = 0.0
    bevel_rotation: float = 0.0
    bevel_softness: float = 0.0
    bevel_red: float = 255.0
    bevel_green: float = 255.0
    bevel_blue: float = 255.0
    shockwave_filter: float = 0.0
    radius_alpha_filter: float = 0.0
    old_film: float = 0.0
    dot_film: float = 0.0
    reflection_film: float = 0.0
    glitch_film: float = 0.0
    rgb_film: float = 0.0
    godray_film: float = 0.0

    def updated(self, fields: Fields) -> "Transform":
        return self._replace(**fields) if fields else self

    def zoomed(self, zoom: float) -> "Transform":
        """With its lengths in other units."""
        return self if zoom == 1 else self.updated({f: self.of(f) * zoom for f in _LENGTHS})

    def of(self, field: str) -> float:
        value: float = getattr(self, field)
        return value

    def to_json(self) -> dict[str, object]:
        pairs = {
            key: {"x": to_json(self.of(x)), "y": to_json(self.of(y))}
            for key, (x, y) in PAIRS.items()
        }
        return pairs | {key: to_json(self.of(field)) for key, field in SINGLES.items()}


def _camel_case(field: str) -> str:
    first, *others = field.split("_")
    return first + "".join(map(str.title, others))


DEFAULT = Transform()
_LENGTHS = ("x", "y", "blur", "bloom_blur", "bevel_thickness")
# JSON keys and the fields that they stand for.
PAIRS = {"position": ("x", "y"), "scale": ("scale_x", "scale_y")}
SINGLES = {_camel_case(field): field for field in Transform._fields[4:]}
