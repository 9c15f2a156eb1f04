"""Part images as a `figure.json`, with a guess at their order and at `default`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL import Image

from webgal_py.tools.art.figure_text import POSE, Figure, needs_layers, new_figure, one_or_list
from webgal_py.tools.art.names import FileNames, Namespace, as_text
from webgal_py.tools.parts.grouping import PartName, name_parts
from webgal_py.tools.parts.kinds import OPTIONAL, Kind, kind_of, usual_variant
from webgal_py.tools.parts.reading import PartImage, Size, area_of

_Z_STEP = 10  # It leaves the author room to put a part between two.
_GROUP_KEYS = ("z", "blend")


class Arrangement(NamedTuple):
    figure: Figure
    images: dict[str, Image.Image]
    order: list[str]  # parts and groups, back to front
    unknown: list[str]  # those whose names gave no clue
    multiplied: list[str]


@dataclass(slots=True)
class _Component:
    name: str
    kind: Kind
    number: int
    is_group: bool
    # Each variant's image for each pose. A part is the variant "", and any pose is "".
    variants: dict[str, dict[str, PartImage]] = field(default_factory=dict)

    @property
    def area(self) -> int:
        return max(area_of(part) for poses in self.variants.values() for part in poses.values())


def arrange(parts: Sequence[PartImage], canvas: Size) -> Arrangement:
    names = name_parts([part.path for part in parts])
    poses = list(dict.fromkeys(name.pose for name in names.values() if name.pose))
    components = _components([(names[part.path], part) for part in parts], has_poses=bool(poses))
    is_numbered = any(name.number is not None for name in names.values())
    unknown = [each.name for each in components if each.kind is Kind.UNKNOWN and not is_numbered]
    components = _in_order(components)
    pose_names = {pose: pose + "_" * needs_layers(pose) for pose in poses}
    entries: dict[str, object] = {POSE: {n: [] for n in pose_names.values()}} if poses else {}
    default = [f"{POSE}.{usual_variant(Kind.BODY, list(pose_names.values()))}"] if poses else []
    images: dict[str, Image.Image] = {}
    files = FileNames()

    def layers(by_pose: dict[str, PartImage], *path: str, **more: object) -> Any:
        listed = []
        for pose, (_, image, x, y) in by_pose.items():
            if image:
                images[file := files.claim(*filter(None, (pose, *path)))] = image
                others = [f"!{POSE}.{pose_names[other]}" for other in by_pose if other]
                when = f"{POSE}.{pose_names[pose]}" if pose else others
                listed.append(
                    {"src": file, "x": x, "y": y, **more, **({"when": when} if when else {})}
                )
        return one_or_list(listed)

    for index, each in enumerate(components):
        keys = {"z": index * _Z_STEP, **({"blend": "multiply"} if each.kind is Kind.SHADOW else {})}
        if each.is_group:
            variants = {v: layers(by_pose, each.name, v) for v, by_pose in each.variants.items()}
            entries[each.name] = keys | variants
        else:
            entries[each.name] = layers(each.variants[""], each.name, **keys)
        default += _usual_item(each)
    figure = new_figure(canvas, entries, {"default": default or [_first_item(components[0])]})
    multiplied = [each.name for each in components if each.kind is Kind.SHADOW]
    return Arrangement(figure, images, [each.name for each in components], unknown, multiplied)


def _components(parts: list[tuple[PartName, PartImage]], *, has_poses: bool) -> list[_Component]:
    names = Namespace("default", *[POSE] * has_poses)
    found: dict[object, _Component] = {}
    # One pose may have a single `eyes`, where another has several.
    groups = {name.component for name, _ in parts if name.variant}
    for name, part in parts:
        is_group, key = name.component in groups, object()
        same = found.get(name.component)
        if not (same and (is_group or name.pose not in same.variants[""])):
            kind, claimed = kind_of(name.component), names.claim(as_text(name.component))
            fresh = _Component(claimed, kind, name.number or 0, is_group)
            found[key if same else name.component] = same = fresh
        variant = name.variant or "normal" * is_group
        variant += "_" * (variant in _GROUP_KEYS or (needs_layers(variant) and not part.image))
        if name.pose in same.variants.get(variant, ()):
            variant = Namespace(*same.variants).claim(variant)
        same.variants.setdefault(variant, {})[name.pose] = part
    return list(found.values())


def _in_order(components: list[_Component]) -> list[_Component]:
    """By their numbers, else by their names, else the larger behind."""
    unknown = [each for each in components if each.kind is Kind.UNKNOWN]
    if unknown and not any(each.kind is Kind.BODY for each in components):
        largest = max(components, key=lambda each: each.area)
        largest.kind = Kind.BODY if largest in unknown else largest.kind
    # Paint programs count their layers from the front, and people from the back.
    numbers = [each.number for each in components]
    body = min(components, key=lambda each: (each.kind is not Kind.BODY, -each.area))
    direction = -1 if 2 * body.number > min(numbers) + max(numbers) else 1
    return sorted(components, key=lambda each: (direction * each.number, each.kind, -each.area))


def _usual_item(component: _Component) -> list[str]:
    if not component.is_group:
        is_worn = component.kind not in OPTIONAL or usual_variant(component.kind, [component.name])
        return [component.name] if is_worn else []
    variant = usual_variant(component.kind, list(component.variants))
    return [f"{component.name}.{variant}"] if variant else []


def _first_item(component: _Component) -> str:
    return ".".join(filter(None, (component.name, next(iter(component.variants)))))
