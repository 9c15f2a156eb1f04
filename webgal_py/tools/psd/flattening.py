"""Applies masks, clipping and blend modes to a PSD's layers, leaving plain RGBA layers."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import cast

from psd_tools.api.layers import AdjustmentLayer, Group, Layer
from psd_tools.composite.blend import get_blend_func
from psd_tools.composite.utils import has_fill
from psd_tools.constants import BlendMode, Tag

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.tools.psd.document import PsdDocument
from webgal_py.tools.psd.effects import effects_of
from webgal_py.tools.psd.raster import Blend, Raster, as_normal, merged, painted_on, trimmed
from webgal_py.tools.psd.tree import ALWAYS, RADIO, LayerNode, find_alternatives, mask_as_one, shown

_PLAIN = (BlendMode.NORMAL, BlendMode.PASS_THROUGH)
_NAMED_AT_MOST = 12
_MERGE = "in a copy of the PSD, merge each with the layers that it changes"
# For each kind of loss: what became of the layers, and what to do about it.
_LOSSES = {
    "blend": ("blend modes are only imitated, over the layers that are visible now", _MERGE),
    "adjustment": ("adjustment layers are left out", _MERGE),
    "effect": (
        "layer effects are left out",
        'in a copy of the PSD, use "Rasterize Layer Style" on each',
    ),
    "fill": ("these layers have no stored pixels and are left out", "rasterize each in a copy"),
    "outside": ("these layers lie outside the canvas and are left out", "enlarge the canvas"),
    "folder": (
        "these folders are translucent, so their lower layers are cut away under the upper ones",
        "if that shows when you switch parts, move the opacity or mask to the layers themselves",
    ),
}


class LayerFlattener:
    def __init__(self, document: PsdDocument, on_layer: Callable[[], None]) -> None:
        self._document, self._on_layer = document, on_layer
        self._lost: dict[str, list[str]] = {kind: [] for kind in _LOSSES}

    def flatten(self) -> list[LayerNode]:
        psd = self._document.psd
        if len(psd):
            nodes = self._stack(psd, [])
            find_alternatives(nodes, may_guess=False)
            return nodes
        flat = self._document.flattened()
        return [LayerNode("picture", raster=trimmed(flat, self._document.canvas) if flat else None)]

    @property
    def warnings(self) -> Iterable[Diagnostic]:
        for kind, names in self._lost.items():
            if names:
                what, hint = _LOSSES[kind]
                more = len(names) - _NAMED_AT_MOST
                listed = ", ".join(names[:_NAMED_AT_MOST]) + f" and {more} more" * (more > 0)
                yield warning("psd-loss", f"{what}: {listed}", hint)

    def _stack(self, layers: Iterable[Layer], backdrop: list[Raster]) -> list[LayerNode]:
        nodes: list[LayerNode] = []
        for base, *clipped in _clipping_runs(layers):
            below = [*backdrop, *shown(nodes)]
            node = self._node(base, below)
            extras = [(layer, kept) for layer in clipped if (kept := self._clip(layer, node))]
            self._mask(base, node)
            self._imitate_blend(base, node, below)
            nodes.append(node)
            for layer, extra in extras:
                self._cut_to(node, extra)
                self._imitate_blend(layer, extra, [*below, *node.rasters])
                nodes.append(extra)
        # An empty layer is of use only as the alternative that shows nothing.
        return [node for node in nodes if node.mark == RADIO or node.box]

    def _node(self, layer: Layer, below: list[Raster]) -> LayerNode:
        """With its own pixels, or its children's; its masks and opacity are still to come."""
        name = self._document.name_of(layer).strip()
        first = unicodedata.normalize("NFKC", name[:1])  # Input methods give full-width marks.
        mark = first if first in (RADIO, ALWAYS) else ""
        node = LayerNode(name[len(mark) :], layer.visible or mark == ALWAYS, mark)
        if isinstance(layer, Group):
            sees_below = layer.blend_mode == BlendMode.PASS_THROUGH
            node.children = self._stack(layer, below if sees_below else [])
            find_alternatives(node.children, may_guess=True)
        elif isinstance(layer, AdjustmentLayer):
            self._note("adjustment", node, layer.kind)
        elif Tag.BRIGHTNESS_AND_CONTRAST in layer.tagged_blocks:  # as older versions store it
            self._note("adjustment", node, "brightnesscontrast")
        else:
            node.raster = self._document.pixels(layer)
            if node.raster is None and not layer.has_pixels() and has_fill(layer):
                self._note("fill", node)
            elif layer.has_pixels() and self._document.is_outside(layer):
                self._note("outside", node)
        if effects := effects_of(layer):
            self._note("effect", node, ", ".join(effects))
        self._on_layer()
        return node

    def _clip(self, layer: Layer, base: LayerNode) -> LayerNode | None:
        """Paint it onto the base for good, unless it is there to be switched."""
        node = self._node(layer, [])
        self._mask(layer, node)
        if not node.visible or node.mark == RADIO:
            return node
        if paint := merged(node.rasters):
            for part in base.layers:
                part.raster = part.raster and painted_on(part.raster, paint, _blend_of(layer))
        return None

    def _cut_to(self, base: LayerNode, node: LayerNode) -> None:
        shape = merged(base.rasters)
        node.is_clipped, node.visible = True, node.visible and base.visible
        for part in node.layers:
            part.raster = shape and part.raster and part.raster.masked(shape.alpha(part.raster.box))

    def _mask(self, layer: Layer, node: LayerNode) -> None:
        box = node.box
        if box is None or (share := self._document.coverage(layer, box)) is None:
            return
        if node.raster:
            node.raster = node.raster.masked(share)
            return
        if node.mark == RADIO and node.is_fixed:
            node.merge()
        if mask_as_one([node], share, box):
            self._note("folder", node)

    def _imitate_blend(self, layer: Layer, node: LayerNode, below: list[Raster]) -> None:
        if layer.blend_mode in _PLAIN or not node.box:
            return
        self._note("blend", node, layer.blend_mode.name.replace("_", " ").lower())
        if node.children and node.is_fixed:
            node.merge()
        for part in node.layers:
            part.raster = part.raster and as_normal(part.raster, below, _blend_of(layer))

    def _note(self, kind: str, node: LayerNode, detail: str = "") -> None:
        self._lost[kind].append(quoted(node.name) + f" ({detail})" * bool(detail))


def _clipping_runs(layers: Iterable[Layer]) -> list[list[Layer]]:
    """Each layer, followed by those that are clipped to it."""
    runs: list[list[Layer]] = []
    for layer in layers:
        if layer.clipping and runs:
            runs[-1].append(layer)
        else:
            runs.append([layer])
    return runs


def _blend_of(layer: Layer) -> Blend:
    return cast(Blend, get_blend_func(layer.blend_mode))
