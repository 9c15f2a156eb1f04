"""Reads `figure/<name>/figure.json` into a Template, or says exactly what is wrong with it."""

import posixpath
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from webgal_py.character.schema import FigureFile, PartEntry
from webgal_py.character.template import CharacterTemplate, Layer
from webgal_py.character.webgal_template import is_webgal_form, read_webgal_template
from webgal_py.diagnostics import Diagnostic, GameError, quoted
from webgal_py.motion.formats import MotionReader
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem

Model = TypeVar("Model", bound=BaseModel)

_HINTS = {
    "Version": 'write "Version": 1',
    "canvas": 'a canvas looks like {"width": 1600, "height": 3000}',
    "components": 'a part looks like "body": {"src": "body.png", "x": 0, "y": 0}',
    "presets": 'a preset looks like "winter": ["body", "coat"]',
    "anchors": 'an anchor looks like "head": [800, 500]',
    "": 'a template needs "Version", "canvas" and "components"',
}


def read_template(source: JsonFile, name: str) -> tuple[CharacterTemplate, list[Diagnostic]]:
    """The template, in whichever form it has, and warnings of what was left out of it."""
    if is_webgal_form(source.value):
        return read_webgal_template(source, name)
    written = _validated(FigureFile, source, source.value, ())
    motion = MotionReader(source)
    parts: dict[str, Layer] = {}
    paths: dict[str, JsonPath] = {}
    group_of: dict[str, str] = {}
    for key, component in written.components.items():
        for path, value in _parts_of(source, key, component):
            item = ".".join(map(str, path[1:]))
            if item in parts:
                raise _broken(source, path, f"{quoted(item)} is defined twice", "rename one")
            parts[item], paths[item] = _layer(_validated(PartEntry, source, value, path)), path
            if item != key:
                group_of[item] = key
    template = CharacterTemplate(
        name,
        posixpath.dirname(source.file),
        (written.canvas.width, written.canvas.height),
        parts,
        paths,
        {preset: tuple(items) for preset, items in written.presets.items()},
        default=("default",) if "default" in written.presets or "default" in parts else None,
        speakers=(name, posixpath.basename(name), *written.speakers),
        group_of=group_of,
        transform=motion.transform(written.transform, ("transform",)),
        blink=tuple(written.blink),
        talk=tuple(written.talk),
        anchors={anchor: (x, y) for anchor, (x, y) in written.anchors.items()},
    )
    _check_names(source, template)
    return replace(template, presets=_bounded_presets(source, template)), motion.warnings


def _parts_of(
    source: JsonFile, key: str, component: dict[str, object]
) -> list[tuple[JsonPath, object]]:
    path = ("components", key)
    if isinstance(component.get("src"), str):
        return [(path, component)]
    if not any(isinstance(variant, dict) for variant in component.values()):
        raise _broken(source, path, 'needs a "src" that names its image', _HINTS["components"])
    return [((*path, variant), value) for variant, value in component.items()]


def _layer(part: PartEntry) -> Layer:
    size = (part.width, part.height) if part.width and part.height else None
    scale = part.scale or 1.0
    return Layer(part.src, part.x, part.y, (scale, scale), size)


def _check_names(source: JsonFile, template: CharacterTemplate) -> None:
    groups = set(template.group_of.values())
    for preset, items in template.presets.items():
        path = ("presets", preset)
        if preset in template.parts or preset in groups:
            message = f"{quoted(preset)} is both a component and a preset"
            raise _broken(source, path, message, "rename one")
        if not items:
            raise _broken(source, path, "this preset is empty", _HINTS["presets"])
        _check_items(source, template, path, items)
    _check_items(source, template, ("blink",), template.blink)
    _check_items(source, template, ("talk",), template.talk)


def _check_items(
    source: JsonFile, template: CharacterTemplate, path: JsonPath, items: tuple[str, ...]
) -> None:
    for index, item in enumerate(items):
        if not template.knows(item):
            message = f"{template.name} has no part or preset {quoted(item)}"
            raise source.fault("unknown-item", (*path, index), message, template.hint_for(item))


def _bounded_presets(source: JsonFile, template: CharacterTemplate) -> dict[str, tuple[str, ...]]:
    """The presets, once they are known to end. Layers are counted, never expanded."""
    presets = dict(template.presets)
    try:
        innermost_first = list(TopologicalSorter(presets).static_order())
    except CycleError as error:
        ring = error.args[1][:0:-1]
        start = ring.index(next(preset for preset in presets if preset in set(ring)))
        cycle = [*ring[start:], *ring[: start + 1]]
        shown = " -> ".join(cycle if len(cycle) < 20 else [*cycle[:9], "...", *cycle[-9:]])
        message = f"presets include each other: {shown}"
        raise _broken(source, ("presets", cycle[0]), message, "take one of them out") from None
    layers: dict[str, int] = {}
    for preset in (name for name in innermost_first if name in presets):
        items = presets[preset]
        layers[preset] = sum(layers.get(item, 1) for item in items)
        if layers[preset] > limits.LAYERS:
            message = f"expands to more than {limits.LAYERS:,} layers"
            raise _broken(source, ("presets", preset), message, "look for repeated presets")
        if len(items) == 1:  # A long chain of aliases must not be walked for every layer.
            presets[preset] = presets.get(items[0], items)
    return presets


def _validated(model: type[Model], source: JsonFile, value: object, path: JsonPath) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        inner, message = first_problem(error)
        path = (*path, *inner)
        hint = _HINTS.get(str(path[0]) if path else "", _HINTS[""])
        raise _broken(source, path, message, hint) from None


def _broken(source: JsonFile, path: JsonPath, message: str, hint: str) -> GameError:
    return source.fault("bad-template", path, message, hint)
