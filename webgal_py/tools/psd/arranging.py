"""Names the parts and groups of a PSD, and writes them as components and presets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from PIL import Image

from webgal_py.project.files import fold
from webgal_py.tools.art.figure_text import Figure, needs_layers, new_figure, one_or_list
from webgal_py.tools.art.names import FileNames, Namespace, as_text, safe
from webgal_py.tools.psd.blending import BLEND_KEYS
from webgal_py.tools.psd.outline import Choice, Folder, Outline, Part, Placed, depths
from webgal_py.tools.psd.tree import LayerNode

Entry = dict[str, Any]  # a layer in figure.json
_GROUP_KEYS = ("when", "z", "blend", "opacity", "clip")


def arrange(
    nodes: Sequence[LayerNode], size: tuple[int, int]
) -> tuple[Figure, dict[str, Image.Image]]:
    """The content of figure.json, and the images by file."""
    arranger = _Arranger(nodes)
    return new_figure(size, arranger.components(), arranger.presets()), arranger.images


class _Arranger:
    def __init__(self, nodes: Sequence[LayerNode]) -> None:
        self.images: dict[str, Image.Image] = {}
        self._outline, self._depths = Outline(nodes), depths(nodes)
        highest_first = sorted(self._outline.item_of, key=lambda node: -self._depths[node])
        self._lowest = {self._outline.item_of[node]: self._depths[node] for node in highest_first}
        self._folders = list(self._outline.root.descend())
        self._files, self._taken = FileNames(), Namespace("default")
        self._names: dict[Part | Folder, str] = {}
        self._name_items()

    def components(self) -> dict[str, object]:
        """Bottom first."""
        found: list[tuple[int, str, object]] = []
        for folder in self._folders:
            for part in folder.parts.values():
                layers = one_or_list(self._entries(part))
                found.append((self._lowest[part], self._names[part], layers))
            if folder.variants:
                depth = min(self._lowest[variant] for variant in folder.variants.values())
                found.append((depth, self._names[folder], self._group(folder)))
        return {name: value for _, name, value in sorted(found, key=lambda each: each[0])}

    def presets(self) -> dict[str, list[str]]:
        """Whatever is visible in some pose is in `default`: its `when` hides it in the others."""
        tops = [self._outline.root, *(folder.posed for folder in self._folders if folder.posed)]
        worn = [part for top in tops for part in top.worn()]
        painted = (item for item in self._lowest if isinstance(item, Part) and item.layers)
        presets = {"default": self._listed(worn) or self._listed(list(painted))[:1]}
        for folder in (folder for folder in self._folders if folder not in tops):
            items, name = self._listed(folder.worn()), self._names[folder]
            if items and not folder.variants:
                presets[name] = items
            elif len(items) > 1:
                presets[self._taken.claim(f"{name}_all")] = items
        return presets

    def _name_items(self) -> None:
        """A name that is used in several folders gets the folder's in front."""
        root = self._outline.root
        wanted: list[tuple[Part | Folder, str]] = [(root, "")] if root.variants else []
        prefixes = {folder.posed: folder.label for folder in self._folders if folder.posed}
        for folder in self._folders:
            prefix = "" if folder is root else safe(prefixes.get(folder, folder.label))[:24]
            wanted += ((item, prefix) for item in folder.folders.values())
            wanted += ((item, prefix) for item in folder.parts.values())
            if folder.posed and folder.posed.variants:
                wanted.append((folder.posed, prefix))
        places = Counter(name for name, _ in {(fold(safe(i.label)), p) for i, p in wanted})
        for item, prefix in wanted:
            own = safe(item.label)
            is_qualified = prefix and places[fold(own)] > 1
            self._names[item] = self._taken.claim(
                as_text(f"{prefix}_{own}" if is_qualified else own)
            )
        for folder in self._folders:
            taken = Namespace("src")  # That key would make a part of the group.
            for variant in folder.variants.values():
                own = safe(variant.label)
                own += "_empty" * (needs_layers(own) and not variant.layers)
                self._names[variant] = f"{self._names[folder]}.{taken.claim(own)}"

    def _group(self, folder: Folder) -> dict[str, object]:
        """A key that all its layers share is written once."""
        variants = {self._own_name(v): self._entries(v) for v in folder.ordered_variants}
        entries = [entry for layers in variants.values() for entry in layers]
        shared = {}
        for key in (key for key in _GROUP_KEYS if len(entries) > 1 and key not in variants):
            if all(key in entry and entry[key] == entries[0][key] for entry in entries):
                for entry in entries:
                    shared[key] = entry.pop(key)
        return shared | {name: one_or_list(layers) for name, layers in variants.items()}

    def _entries(self, part: Part) -> list[Entry]:
        return [self._entry(part, placed) for placed in part.layers]

    def _entry(self, part: Part, placed: Placed) -> Entry:
        node, raster = placed.node, placed.node.raster
        assert raster
        steps = [
            *(self._own_name(c.variant) for c in placed.choices),
            *self._names[part].split("."),
        ]
        steps[-1] += f"_{safe(node.name)}" * (node.name != part.label)
        steps[-1] += "_flipx" * bool(placed.flipped)
        file = self._files.claim(*steps)
        self.images[file] = raster.image
        when = [name for choice in placed.choices for name in self._conditions(choice)]
        keys: dict[str, tuple[object, object]] = {  # each with the value that goes unwritten
            "when": (one_or_list(when), []),
            "flipped": (placed.flipped, None),
            "z": (self._depths[node], 0),
            "blend": (BLEND_KEYS[raster.blend], "normal"),
            "opacity": (round(node.opacity, 3), 1),
            "clip": (self._names[self._outline.item_of[placed.clip]] if placed.clip else "", ""),
        }
        unusual = {key: value for key, (value, usual) in keys.items() if value != usual}
        return {"src": file, "x": raster.box.left, "y": raster.box.top, **unusual}

    def _conditions(self, choice: Choice) -> list[str]:
        """Where its pose lacks some of the group's variants, one folder stands in for those."""
        folder, variant, beside = choice
        stand_in = next(v for v in (folder.chosen, *folder.ordered_variants) if v in beside)
        if variant is not stand_in or len(beside) == len(folder.variants):
            return [self._names[variant]]
        return [self._names[folder], *(f"!{self._names[v]}" for v in beside if v is not variant)]

    def _own_name(self, variant: Part) -> str:
        return self._names[variant].partition(".")[2]

    def _listed(self, parts: list[Part]) -> list[str]:
        return [self._names[part] for part in sorted(parts, key=self._lowest.__getitem__)]
