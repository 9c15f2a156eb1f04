"""Bodies and patches as a `figure.json` with a preset for each image, and its files."""

from collections.abc import Iterable
from typing import Any

from webgal_py.tools.art.figure_text import POSE, Figure, needs_layers, new_figure, one_or_list
from webgal_py.tools.art.names import FileNames, Namespace
from webgal_py.tools.split.naming import STEPS, WholeImage
from webgal_py.tools.split.patches import Patch
from webgal_py.tools.split.sharing import Pieces, SplitImage

_MOVEMENTS = {"eyes": "blink", "mouth": "talk"}
_AT_REST = "still"


def arrange(pieces: Pieces, canvas: tuple[int, int]) -> tuple[Figure, dict[str, bytes]]:
    return _Arrangement(pieces).figure(canvas)


class _Arrangement:
    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        stems = (look.image.preset.partition(".")[0] for look in pieces.looks)
        self._names = Namespace("default", *stems)
        self._file_names = FileNames()
        self._files: dict[bytes, str] = {}
        self._components: dict[str, Any] = {}
        self._has_poses = len(pieces.bodies) > 1

    def figure(self, canvas: tuple[int, int]) -> tuple[Figure, dict[str, bytes]]:
        looks = self._pieces.looks
        presets = self._add_faces(self._add_bodies())
        movements = {key: self._add_steps(part, presets) for part, key in _MOVEMENTS.items()}
        named = {look.image.preset: presets[look.image] for look in looks}
        figure = new_figure(canvas, self._components, {"default": [looks[0].image.preset], **named})
        figure |= {key: steps for key, steps in movements.items() if steps}
        return figure, {file: data for data, file in self._files.items()}

    def _add_bodies(self) -> dict[WholeImage, str]:
        name, variants = self._names.claim(POSE if self._has_poses else "body"), Namespace()
        items = {}
        for image, body in self._pieces.bodies.items():
            if self._has_poses:
                variant = _variant(variants, image, is_empty=body is None)
                layers = self._layers(filter(None, [body]), [], name, variant)
                self._components.setdefault(name, {})[variant] = one_or_list(layers)
                items[image] = f"{name}.{variant}"
            else:
                self._components[name] = one_or_list(self._layers(filter(None, [body]), [], name))
                items[image] = name
        return items

    def _add_faces(self, bodies: dict[WholeImage, str]) -> dict[WholeImage, list[str]]:
        """Gives each image's items. A blink or a mouth has its owner's, so far."""
        name, variants = self._names.claim("face"), Namespace()
        group = self._components[name] = {}
        items: dict[WholeImage, list[str]] = {}
        by_file = {look.image.file: look.image for look in self._pieces.looks}
        for image, body, patches in self._pieces.looks:
            if image.owner:
                items[image] = [*items[by_file[image.owner]]]
                continue
            variant = _variant(variants, image, is_empty=not patches)
            when = [bodies[body]] if self._has_poses else []
            group[variant] = one_or_list(self._layers(patches, when, name, variant))
            items[image] = [bodies[body], f"{name}.{variant}"]
        return items

    def _add_steps(self, part: str, items: dict[WholeImage, list[str]]) -> list[str]:
        """Gives the steps of the blink or the talk, and adds to each image's items."""
        looks = [look for look in self._pieces.looks if look.image.step]
        steps = {
            step[1]: owned
            for step in STEPS
            if step[0] == part and (owned := [look for look in looks if look.image.step == step])
        }
        if not steps:
            return []
        name = self._names.claim(part)
        group: dict[str, object] = {_AT_REST: []}
        worn = {look.image: step for step, owned in steps.items() for look in owned}
        for step, owned in steps.items():
            layers = [e for look in owned for e in self._step(look, items[look.image], name)]
            group[step] = one_or_list(layers)
        self._components[name] = group
        for image, listed in items.items():
            listed.append(f"{name}.{worn.get(image, _AT_REST)}")
        return [f"{name}.{step}" for step in steps]

    def _step(self, look: SplitImage, items: list[str], group: str) -> list[dict[str, object]]:
        when = items[:2] if self._has_poses else items[1:2]
        return self._layers(look.patches, when, group, look.image.short_name)

    def _layers(
        self, patches: Iterable[Patch], when: list[str], *path: str
    ) -> list[dict[str, object]]:
        layers = []
        for patch in patches:
            if patch.data not in self._files:
                file = self._file_names.claim(*path)
                self._files[patch.data] = file.removesuffix(".png") + patch.suffix
            layer: dict[str, object] = {"src": self._files[patch.data], "x": patch.x, "y": patch.y}
            if patch.replaces:
                layer["blend"] = "replace"
            if when:
                layer["when"] = one_or_list(when)
            layers.append(layer)
        return layers


def _variant(variants: Namespace, image: WholeImage, *, is_empty: bool) -> str:
    return variants.claim(image.short_name + "_" * (is_empty and needs_layers(image.short_name)))
