"""Turns a tree of layers into components and presets.

An item that is put on goes on top, unless its group already has a place. So whatever is off and
lies under something else keeps its place in `default` through an empty variant.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webgal_py.project.files import fold
from webgal_py.tools.art.names import FileNames, Namespace, as_text, safe
from webgal_py.tools.psd.raster import Raster
from webgal_py.tools.psd.tree import LayerNode

EMPTY = "_empty.png"


class Arrangement(NamedTuple):
    components: dict[str, object]
    presets: dict[str, list[str]]
    images: dict[str, Raster | None]  # by file
    alternatives: dict[str, list[str]]  # for each set of them, its items; the visible one first
    hidden: list[str]  # other items that `default` leaves out
    worn: list[str]  # and those that it holds


@dataclass(slots=True, eq=False)
class _Slot:
    """One place in the stack, for a single layer or for a group's variants."""

    name: str
    raster: Raster | None = None
    variants: dict[str, Raster | None] = field(default_factory=dict)
    off: str = ""  # the item that empties it, once something needs that

    @property
    def rasters(self) -> list[Raster]:
        return [raster for raster in (self.raster, *self.variants.values()) if raster]


_Look = list[tuple[_Slot, str | None]]  # bottom first, each slot with its item if it is on


def arrange(nodes: Sequence[LayerNode]) -> Arrangement:
    return _Arranger(nodes).finish()


class _Arranger:
    def __init__(self, nodes: Sequence[LayerNode]) -> None:
        self._names = Namespace("default")
        self._uses = Counter(fold(safe(node.name)) for node in _named(nodes))
        self._presets: dict[str, list[str]] = {}
        self._alternatives: dict[str, list[str]] = {}
        has_alternatives = any(node.is_alternative for node in nodes)
        self._look = self._stack(nodes, self._names.claim("look") if has_alternatives else "")

    def finish(self) -> Arrangement:
        default = []
        for index, (slot, item) in enumerate(self._look):
            above = (raster for other, _ in self._look[index + 1 :] for raster in other.rasters)
            if item:
                default.append(item)
            elif any(own.touches(raster) for raster in above for own in slot.rasters):
                default.append(self._off(slot))
        first = self._look[0][0]
        presets = {"default": default or [self._off(first)], **self._presets}
        components: dict[str, object] = {}
        images: dict[str, Raster | None] = {}

        files = FileNames()

        def part(name: str, raster: Raster | None) -> dict[str, object]:
            file = files.claim(*name.split("/")) if raster else EMPTY
            images[file] = raster
            x, y = raster.box[:2] if raster else (0, 0)
            return {"src": file, "x": x, "y": y}

        for slot, _ in self._look:
            if slot.variants:
                variants = slot.variants.items()
                components[slot.name] = {v: part(f"{slot.name}/{v}", r) for v, r in variants}
            elif slot.off:
                group = slot.off.removesuffix(".off")
                components[group] = {"on": part(slot.name, slot.raster), "off": part("", None)}
                presets[slot.name] = [f"{group}.on"]
            else:
                components[slot.name] = part(slot.name, slot.raster)
        singles = [(slot.name, item) for slot, item in self._look if not slot.variants]
        hidden = [name for name, item in singles if not item]
        worn = [name for name, item in singles if item]
        return Arrangement(components, presets, images, self._alternatives, hidden, worn)

    def _stack(self, nodes: Sequence[LayerNode], folder: str) -> _Look:
        options = [node for node in nodes if node.is_alternative]
        variants = Namespace("src")  # That key would make a part of the group.
        names = {node: variants.claim(safe(node.name)) for node in options}
        if options:
            visible_first = sorted(options, key=lambda node: not node.visible)
            self._alternatives[folder] = [f"{folder}.{names[node]}" for node in visible_first]
        is_group = _fit_one_slot(options, nodes)
        look: _Look = []
        looks: dict[LayerNode, _Look] = {}
        for node in nodes:
            if not (is_group and node.is_alternative):
                looks[node] = self._node(node, folder)
                look += [(slot, item if node.visible else None) for slot, item in looks[node]]
            elif node is options[0]:
                slot = _Slot(folder, variants={names[o]: o.raster for o in options})
                item = next((f"{folder}.{names[o]}" for o in options if o.visible), None)
                look.append((slot, item))
        for chosen in () if is_group else options:
            items = [
                item if option is chosen else self._off(slot)
                for option in options
                for slot, item in looks[option]
            ]
            # A preset may not be empty, so one that shows nothing says so.
            listed = [item for item in items if item] or [self._off(looks[chosen][0][0])]
            self._presets[f"{folder}.{names[chosen]}"] = listed
        return look

    def _node(self, node: LayerNode, folder: str) -> _Look:
        """How it looks when it is on."""
        own = safe(node.name)
        is_qualified = folder and (node.is_alternative or self._uses[fold(own)] > 1)
        name = self._names.claim(as_text(safe(f"{folder[:24]}_{own}") if is_qualified else own))
        if not node.children:
            return [(_Slot(name, node.raster), name)]
        look = self._stack(node.children, name)
        items = [item for _, item in look if item]
        options = sum(child.is_alternative for child in node.children)
        if items and not node.is_alternative and options < len(node.children):
            self._presets[self._names.claim(f"{name}_all") if options else name] = items
        return look

    def _off(self, slot: _Slot) -> str:
        if not slot.off and slot.variants:
            empty = next((name for name, raster in slot.variants.items() if raster is None), None)
            empty = empty or Namespace(*slot.variants).claim("none")
            slot.variants[empty], slot.off = None, f"{slot.name}.{empty}"
        elif not slot.off:
            slot.off = f"{self._names.claim(f'{slot.name}_slot')}.off"
        return slot.off


def _fit_one_slot(options: Sequence[LayerNode], nodes: Sequence[LayerNode]) -> bool:
    """Whether they can be a group. If not, each is a preset that takes the others off."""
    if not options or any(node.children for node in options):
        return False
    are_neighbours = nodes.index(options[-1]) - nodes.index(options[0]) == len(options) - 1
    return are_neighbours and sum(node.visible for node in options) <= 1


def _named(nodes: Sequence[LayerNode]) -> Iterator[LayerNode]:
    """Those that go by their own name, rather than by their folder's and theirs."""
    for node in nodes:
        if not node.is_alternative:
            yield node
        yield from _named(node.children)
