"""Reads the `components` of our own form of `figure.json`: parts, groups and their layers."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from webgal_py.character.schema import LayerEntry
from webgal_py.character.template import Layer, PartLayer
from webgal_py.diagnostics import GameError, quoted, suggest
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem

Model = TypeVar("Model", bound=BaseModel)
Parts = dict[str, tuple[PartLayer, ...]]

HINTS = {
    "Version": 'write "Version": 1',
    "canvas": 'a canvas looks like {"width": 1600, "height": 3000}',
    "components": 'a part looks like "body": {"src": "body.png", "x": 0, "y": 0}',
    "presets": 'a preset looks like "winter": ["body", "coat"]',
    "anchors": 'an anchor looks like "head": [800, 500]',
    "avatar": 'write "avatar": {"x": 300, "y": 100, "width": 400, "height": 400}',
    "color": 'write "color": "#e86"',
    "framings": 'a framing looks like "near": {"scale": {"x": 2, "y": 2}}',
    "": 'a template needs "Version", "canvas" and "components"',
}
_SIZE_KEYS = {"scale", "width", "height"}


def read_components(
    source: JsonFile, components: Mapping[str, object]
) -> tuple[Parts, dict[str, str]]:
    """The layers of each part and variant, and the group of each variant."""
    parts: Parts = {}
    group_of: dict[str, str] = {}
    for key, component in components.items():
        for path, value, defaults in _parts_in(source, ("components", key), component):
            item = ".".join(map(str, path[1:]))
            if item in parts:
                raise broken(source, path, f"{quoted(item)} is defined twice", "rename one")
            parts[item] = tuple(_layers_in(source, path, value, defaults))
            if item != key:
                group_of[item] = key
    return _with_masks(source, parts, group_of), group_of


def is_variant(key: str, value: object) -> bool:
    """Any other key of a group is a default for its layers."""
    if isinstance(value, list):
        has_layers = any(isinstance(each, dict) for each in value)
        return has_layers or (not value and key not in ("when", "blink", "talk"))
    return isinstance(value, dict)


def validated(model: type[Model], source: JsonFile, value: object, path: JsonPath) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        inner, message = first_problem(error)
        path = (*path, *inner)
        hint = HINTS.get(str(path[0]) if path else "", HINTS[""])
        raise broken(source, path, message, hint) from None


def broken(source: JsonFile, path: JsonPath, message: str, hint: str) -> GameError:
    return source.fault("bad-template", path, message, hint)


def _parts_in(
    source: JsonFile, path: JsonPath, component: object
) -> list[tuple[JsonPath, object, dict[str, Any]]]:
    if not isinstance(component, dict) or isinstance(component.get("src"), str):
        return [(path, component, {})]
    variants = {key: value for key, value in component.items() if is_variant(key, value)}
    if not variants:
        raise broken(source, path, 'needs a "src" that names its image', HINTS["components"])
    defaults = {key: value for key, value in component.items() if key not in variants}
    # Tried by themselves, so that a fault in them is told where it stands.
    sized = {"width": 1, "height": 1} if {"width", "height"} & defaults.keys() else {}
    validated(LayerEntry, source, {"src": "-", **sized, **defaults}, path)
    return [((*path, variant), value, defaults) for variant, value in variants.items()]


def _layers_in(
    source: JsonFile, path: JsonPath, value: object, defaults: dict[str, Any]
) -> Iterator[PartLayer]:
    listed = enumerate(value) if isinstance(value, list) else ()
    entries = [((*path, index), entry) for index, entry in listed]
    for place, entry in entries if isinstance(value, list) else [(path, value)]:
        if defaults and isinstance(entry, dict):
            other_size = {"width", "height"} if "scale" in entry else {"scale"}
            replaced = other_size if _SIZE_KEYS & entry.keys() else set()
            entry = {k: v for k, v in defaults.items() if k not in replaced} | entry
        yield _part_layer(validated(LayerEntry, source, entry, place), place)


def _part_layer(entry: LayerEntry, path: JsonPath) -> PartLayer:
    size = (entry.width, entry.height) if entry.width and entry.height else None
    across, down = (max(0, own) or entry.scale or 1.0 for own in (entry.scaleX, entry.scaleY))
    layer = Layer(
        entry.src,
        entry.x,
        entry.y,
        (across, down),
        size,
        entry.rotation,
        blend=entry.blend,
        opacity=entry.opacity,
        clip=entry.clip,
    )
    blink, talk = (None if items is None else tuple(items) for items in (entry.blink, entry.talk))
    return PartLayer(layer, path, tuple(entry.when), entry.flipped, entry.z, blink, talk)


def _with_masks(source: JsonFile, parts: Parts, group_of: dict[str, str]) -> Parts:
    """Tell each layer which clips it gives their shape. One clipped to its own part gives none."""
    clipped = {e.layer.clip: e.path for layers in parts.values() for e in layers if e.layer.clip}
    if not clipped:
        return parts
    names = {*parts, *group_of.values()}
    for name in clipped.keys() - names:
        hint = suggest(name, sorted(names), "name a part or a group, not a preset")
        message = f"there is no part or group {quoted(name)}"
        raise source.fault("unknown-item", (*clipped[name], "clip"), message, hint)
    needs: dict[str, set[str]] = {name: set() for name in clipped}

    def marked(part: str, each: PartLayer) -> PartLayer:
        owners = dict.fromkeys((part, group_of.get(part, part)))
        masks = () if each.layer.clip in owners else tuple(n for n in owners if n in clipped)
        for name in masks if each.layer.clip else ():
            needs[name].add(each.layer.clip)
        return each._replace(layer=each.layer._replace(masks=masks))

    parts = {part: tuple(marked(part, each) for each in layers) for part, layers in parts.items()}
    _check_clip_chains(source, needs, clipped)
    return parts


def _check_clip_chains(
    source: JsonFile, needs: dict[str, set[str]], places: dict[str, JsonPath]
) -> None:
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            depths[name] = 1 + max((depths[inner] for inner in needs[name]), default=0)
            if depths[name] > limits.CLIP_DEPTH:
                message = f"more than {limits.CLIP_DEPTH} parts are each clipped to the next"
                raise broken(source, (*places[name], "clip"), message, "clip them all to one")
    except CycleError as error:
        ring = error.args[1][::-1][:10]
        message = f"parts are clipped to each other: {' -> '.join(ring)}"
        raise broken(source, (*places[ring[0]], "clip"), message, "take one clip out") from None
