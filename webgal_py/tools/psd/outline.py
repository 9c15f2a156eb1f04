"""Sorts a tree of layers into parts and groups. What several poses call by one name is one item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webgal_py.tools.art.figure_text import POSE
from webgal_py.tools.psd.marks import ALWAYS
from webgal_py.tools.psd.tree import LayerNode, walk

Key = tuple[str, int]  # a name, and how many of that name lie below it in its folder


class Choice(NamedTuple):
    """An alternative folder that a layer is in, and the alternatives beside that folder."""

    folder: "Folder"
    variant: "Part"
    beside: tuple["Part", ...]


class Placed(NamedTuple):
    node: LayerNode
    choices: tuple[Choice, ...]
    flipped: bool | None
    clip: LayerNode | None


@dataclass(slots=True, eq=False)
class Part:
    """Or a variant."""

    label: str
    is_on: bool
    layers: list[Placed] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Folder:
    """The folders of one name in all poses. Its alternatives are a group."""

    label: str
    is_on: bool = True
    parts: dict[Key, Part] = field(default_factory=dict)
    folders: dict[Key, "Folder"] = field(default_factory=dict)
    variants: dict[Key, Part] = field(default_factory=dict)
    chosen: Part | None = None
    posed: "Folder | None" = None  # what its alternative folders hold

    def descend(self) -> Iterator["Folder"]:
        yield self
        for folder in (*self.folders.values(), *filter(None, [self.posed])):
            yield from folder.descend()

    def worn(self) -> list[Part]:
        """What is on when it is."""
        parts = [*filter(None, [self.chosen]), *(p for p in self.parts.values() if p.is_on)]
        return parts + [p for f in self.folders.values() if f.is_on for p in f.worn()]

    @property
    def ordered_variants(self) -> list[Part]:
        """Those that are visible in some pose come first, for a group falls back on its first."""
        return sorted(self.variants.values(), key=lambda variant: not variant.is_on)


class Outline:
    def __init__(self, nodes: Sequence[LayerNode]) -> None:
        has_poses = any(node.is_alternative and node.children for node in nodes)
        self.root = Folder(POSE if has_poses else "look")
        self.item_of: dict[LayerNode, Part | Folder] = {}
        self._bases = {node.clip for node in walk(nodes)}
        self._add_all(nodes, self.root, Placed(LayerNode(""), (), None, None))

    def _add_all(self, nodes: Sequence[LayerNode], folder: Folder, outer: Placed) -> None:
        """The first pose to have an item says whether it is on, so the visible one goes first."""
        keys = _keys(nodes)
        options = [node for node in nodes if node.is_alternative]
        is_first = not folder.variants
        for node in options:
            variant = folder.variants.setdefault(keys[node], Part(node.name, False))
            self.item_of[node] = variant
            if node.visible and not (node.flipped and variant.is_on):
                variant.is_on = True
                folder.chosen = variant if is_first and not folder.chosen else folder.chosen
        beside = tuple(dict.fromkeys(folder.variants[keys[node]] for node in options))
        are_poses = folder is self.root or not all(node.is_fixed for node in options)
        for node in sorted(nodes, key=lambda n: (bool(n.flipped), n in options and not n.visible)):
            key, place = keys[node], _inside(outer, node)
            if node.is_alternative and node.children and are_poses:
                self._add_pose(Choice(folder, folder.variants[key], beside), place)
            elif node.is_alternative:
                folder.variants[key].layers += _layers_in(place)
            elif node.children:
                inner = folder.folders.setdefault(key, Folder(node.name, node.visible))
                self.item_of[node] = inner
                self._add_all(node.children, inner, place)
            else:
                part = folder.parts.setdefault(key, Part(node.name, node.visible))
                self.item_of[node] = part
                part.layers += _layers_in(place)

    def _add_pose(self, choice: Choice, place: Placed) -> None:
        """Its layers with `!` are the variant itself; the rest are items that need it."""
        rest = []
        for node in place.node.children:
            if node.mark == ALWAYS and not node.children and node not in self._bases:
                choice.variant.layers += _layers_in(_inside(place, node))
            else:
                rest.append(node)
        folder = choice.folder
        folder.posed = folder.posed or Folder(
            "look" if folder is self.root else f"{folder.label}_look"
        )
        self._add_all(rest, folder.posed, place._replace(choices=(*place.choices, choice)))


def _keys(nodes: Sequence[LayerNode]) -> dict[LayerNode, Key]:
    seen: Counter[object] = Counter()
    keys = {}
    for node in nodes:
        is_folder = bool(node.children) and not node.is_alternative
        kind = (node.name, bool(node.flipped), node.is_alternative, is_folder)
        keys[node] = (node.name, seen[kind])
        seen[kind] += 1
    return keys


def _inside(outer: Placed, node: LayerNode) -> Placed:
    flipped = outer.flipped if node.flipped is None else node.flipped
    return Placed(node, outer.choices, flipped, node.clip or outer.clip)


def _layers_in(place: Placed) -> list[Placed]:
    inner = [each for node in place.node.children for each in _layers_in(_inside(place, node))]
    return [place] if place.node.raster else inner


def depths(nodes: Sequence[LayerNode]) -> dict[LayerNode, int]:
    """Each layer's `z`. Neighbouring alternatives never show together, so they start at one."""
    found: dict[LayerNode, int] = {}

    def stack(nodes: Sequence[LayerNode], end: int) -> int:
        start, previous = end, None
        for node in nodes:
            is_twin = previous and previous.name == node.name and previous.flipped != node.flipped
            if not (is_twin or (previous and previous.is_alternative and node.is_alternative)):
                start = end
            found[node], previous = start, node
            end = max(end, stack(node.children, start) if node.children else start + 1)
        return end

    stack(nodes, 0)
    return found
