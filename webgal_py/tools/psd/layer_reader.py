"""Reads a PSD's layers into a tree, and notes what a character cannot keep of them."""

from collections.abc import Callable, Iterable

from psd_tools.api.layers import AdjustmentLayer, Group, Layer
from psd_tools.composite.utils import has_fill
from psd_tools.constants import BlendMode, Tag

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.tools.psd.blending import settle_blends, settle_clips
from webgal_py.tools.psd.document import PsdDocument
from webgal_py.tools.psd.effects import effects_of
from webgal_py.tools.psd.marks import ALWAYS, RADIO, find_alternatives, pair_flipped, read_marks
from webgal_py.tools.psd.raster import trimmed
from webgal_py.tools.psd.tree import PLAIN, LayerNode, mask_as_one, paint_clips_in, without_empty

_NAMED_AT_MOST = 12
_MERGE = "in a copy of the PSD, merge each with the layers that it changes"
# For each kind of loss: what became of the layers, and what to do about it.
_LOSSES = {
    "blend": ("these blend modes are only imitated, over the layers that are visible now", _MERGE),
    "clip": (
        "these layers are clipped to a folder, and keep the shape of what is visible in it now",
        "clip each to one layer, or to a folder that holds only layers with *",
    ),
    "adjustment": ("adjustment layers are left out", _MERGE),
    "effect": (
        "layer effects are left out",
        'in a copy of the PSD, use "Rasterize Layer Style" on each',
    ),
    "fill": ("these layers have no stored pixels and are left out", "rasterize each in a copy"),
    "outside": ("these layers lie outside the canvas and are left out", "enlarge the canvas"),
    "flip": ("these layers are for a picture turned upside down, and are left out", "use :flipx"),
    "folder": (
        "these folders are translucent, so their lower layers are cut away under the upper ones",
        "if that shows when you switch parts, move the opacity or mask to the layers themselves",
    ),
}


class LayerReader:
    def __init__(self, document: PsdDocument, on_layer: Callable[[], None]) -> None:
        self._document, self._on_layer = document, on_layer
        self._lost: dict[str, list[str]] = {kind: [] for kind in _LOSSES}
        names = map(document.name_of, document.layers)
        self._uses_marks = any(read_marks(name).mark == RADIO for name in names)

    def read(self) -> list[LayerNode]:
        """Bottom first."""
        if not self._document.layers:
            flat = self._document.flattened()
            raster = trimmed(flat, self._document.canvas) if flat else None
            return [LayerNode("picture", raster=raster)]
        nodes = self._stack(self._document.psd, is_top=True)
        settle_blends(nodes, self._note_imitation)
        return without_empty(nodes)

    @property
    def warnings(self) -> Iterable[Diagnostic]:
        for kind, names in self._lost.items():
            if names:
                what, hint = _LOSSES[kind]
                more = len(names) - _NAMED_AT_MOST
                listed = ", ".join(names[:_NAMED_AT_MOST]) + f" and {more} more" * (more > 0)
                yield warning("psd-loss", f"{what}: {listed}", hint)

    def _stack(self, layers: Iterable[Layer], *, is_top: bool = False) -> list[LayerNode]:
        nodes: list[LayerNode] = []
        base = None
        for layer in layers:
            node = self._node(layer)
            if layer.clipping and base:
                node.clip = base
            else:
                base = node
            nodes.append(node)
        pair_flipped(nodes)
        find_alternatives(nodes, may_guess=not (is_top or self._uses_marks))
        options = [node for node in nodes if node.is_alternative and node.children]
        # Folders such as *calm and *sad are one picture each. Poses keep their layers apart.
        if not is_top and all(node.is_fixed for node in options):
            for node in options:
                node.merge()
        settle_clips(nodes, lambda node: self._note("clip", node))
        return without_empty(nodes)

    def _node(self, layer: Layer) -> LayerNode:
        name, mark, flips = read_marks(self._document.name_of(layer))
        self._on_layer()
        if flips and "x" not in flips:
            node = LayerNode(self._document.name_of(layer))
            self._note("flip", node)
            return node
        node = LayerNode(name, layer.visible or mark == ALWAYS, mark, True if flips else None)
        if isinstance(layer, Group):
            self._read_folder(layer, node)
        elif isinstance(layer, AdjustmentLayer):
            self._note("adjustment", node, layer.kind)
        elif Tag.BRIGHTNESS_AND_CONTRAST in layer.tagged_blocks:  # as older versions store it
            self._note("adjustment", node, "brightnesscontrast")
        else:
            self._read_pixels(layer, node)
        if effects := effects_of(layer):
            self._note("effect", node, ", ".join(effects))
        return node

    def _read_pixels(self, layer: Layer, node: LayerNode) -> None:
        if raster := self._document.pixels(layer):
            blend = BlendMode.NORMAL if layer.blend_mode in PLAIN else layer.blend_mode
            node.raster, node.opacity = raster._replace(blend=blend), _opacity_of(layer)
            if share := self._document.coverage(layer, raster.box):
                node.raster = node.raster.masked(share)
        elif not layer.has_pixels() and has_fill(layer):
            self._note("fill", node)
        elif layer.has_pixels() and self._document.is_outside(layer):
            self._note("outside", node)

    def _read_folder(self, layer: Group, node: LayerNode) -> None:
        node.children = self._stack(layer)
        if not (box := node.box):
            return
        node.folder_blend = layer.blend_mode
        share = self._document.coverage(layer, box, _opacity_of(layer))
        is_one_picture = node.has_blends or node.mark == RADIO
        if node.is_fixed and (node.folder_blend not in PLAIN or (share and is_one_picture)):
            node.merge()
        if share and node.raster:
            node.raster = node.raster.masked(share.crop(node.raster.box.within(box)))
        elif share:
            paint_clips_in(node)
            if mask_as_one(node, share, box):
                self._note("folder", node)

    def _note_imitation(self, node: LayerNode, blend: BlendMode) -> None:
        self._note("blend", node, blend.name.replace("_", " ").lower())

    def _note(self, kind: str, node: LayerNode, detail: str = "") -> None:
        self._lost[kind].append(quoted(node.name) + f" ({detail})" * bool(detail))


def _opacity_of(layer: Layer) -> float:
    return layer.opacity * layer.fill_opacity / 255**2
