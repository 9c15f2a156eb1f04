"""Reads `figure/<name>/figure.json` into a template, or says exactly what is wrong with it."""

import posixpath
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from webgal_py.character.components import HINTS, broken, read_components, validated
from webgal_py.character.schema import FigureFile
from webgal_py.character.template import CharacterTemplate, Region
from webgal_py.character.webgal_template import is_webgal_form, read_webgal_template
from webgal_py.diagnostics import Diagnostic, quoted
from webgal_py.motion.formats import MotionReader
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath


def read_template(source: JsonFile, name: str) -> tuple[CharacterTemplate, list[Diagnostic]]:
    """The template, in whichever form it has, and warnings of what was left out of it."""
    if is_webgal_form(source.value):
        return read_webgal_template(source, name)
    written = validated(FigureFile, source, source.value, ())
    motion = MotionReader(source)
    parts, group_of = read_components(source, written.components)
    template = CharacterTemplate(
        name,
        posixpath.dirname(source.file),
        (written.canvas.width, written.canvas.height),
        parts,
        {preset: tuple(items) for preset, items in written.presets.items()},
        default=("default",) if "default" in written.presets or "default" in parts else None,
        speakers=(name, posixpath.basename(name), *written.speakers),
        group_of=group_of,
        transform=motion.transform(written.transform, ("transform",)),
        blink=tuple(written.blink),
        talk=tuple(written.talk),
        anchors={anchor: (x, y) for anchor, (x, y) in written.anchors.items()},
        color=written.color,
        avatar=Region(**written.avatar.model_dump()) if written.avatar else None,
        framings={n: motion.transform(f, ("framings", n)) for n, f in written.framings.items()},
    )
    _check_names(source, template)
    return replace(template, presets=_bounded_presets(source, template)), motion.warnings


def _check_names(source: JsonFile, template: CharacterTemplate) -> None:
    groups = set(template.group_of.values())
    for preset, items in template.presets.items():
        path = ("presets", preset)
        if preset in template.parts or preset in groups:
            message = f"{quoted(preset)} is both a component and a preset"
            raise broken(source, path, message, "rename one")
        if not items:
            raise broken(source, path, "this preset is empty", HINTS["presets"])
        _check_items(source, template, path, items)
    _check_items(source, template, ("blink",), template.blink)
    _check_items(source, template, ("talk",), template.talk)
    for layer in template.layers:
        _check_items(source, template, (*layer.path, "blink"), layer.blink or ())
        _check_items(source, template, (*layer.path, "talk"), layer.talk or ())
        for condition in layer.when:
            if (name := condition.removeprefix("!")) not in groups:
                _check_items(source, template, (*layer.path, "when"), (name,))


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
        raise broken(source, ("presets", cycle[0]), message, "take one of them out") from None
    layers: dict[str, int] = {}
    for preset in (name for name in innermost_first if name in presets):
        items = presets[preset]
        layers[preset] = sum(layers.get(item, 1) for item in items)
        if layers[preset] > limits.LAYERS:
            message = f"expands to more than {limits.LAYERS:,} layers"
            raise broken(source, ("presets", preset), message, "look for repeated presets")
        if len(items) == 1:  # A long chain of aliases must not be walked for every layer.
            presets[preset] = presets.get(items[0], items)
    return presets
