"""The tree of flattened layers and folders, and which of them are alternatives."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PIL import Image, ImageChops

from webgal_py.compositor.box import Box, around
from webgal_py.tools.psd.raster import Pixels, Raster, by_strips, merged

RADIO, ALWAYS = "*", "!"  # PSDTool's marks, at the start of a name
_SIZE_RATIO = 3  # Alternatives are about equally large.


@dataclass(slots=True, eq=False)
class LayerNode:
    """A folder if it has children; else a layer, which is empty if it has no raster."""

    name: str
    visible: bool = True
    mark: str = ""
    raster: Raster | None = None
    children: list["LayerNode"] = field(default_factory=list)  # bottom first
    is_clipped: bool = False
    is_alternative: bool = False

    @property
    def layers(self) -> Iterator["LayerNode"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.layers

    @property
    def box(self) -> Box | None:
        return around(layer.raster.box for layer in self.layers if layer.raster)

    @property
    def rasters(self) -> list[Raster]:
        """What it draws when it is shown."""
        return [self.raster] if self.raster else shown(self.children)

    @property
    def is_fixed(self) -> bool:
        """Whether it holds nothing to switch."""
        return all(c.visible and not c.is_alternative and c.is_fixed for c in self.children)

    def merge(self) -> None:
        self.raster, self.children = merged(self.rasters), []


def shown(nodes: Sequence[LayerNode]) -> list[Raster]:
    return [raster for node in nodes if node.visible for raster in node.rasters]


def find_alternatives(nodes: Sequence[LayerNode], *, may_guess: bool) -> None:
    """Those marked so; with none marked, look-alikes of which one at most is visible."""
    found = [node for node in nodes if node.mark == RADIO]
    if may_guess and not found:
        free = [node for node in nodes if not (node.mark or node.is_clipped)]
        boxes = [box for node in free if (box := node.box)]
        alike = [a for a in boxes if sum(_are_alike(a, b) for b in boxes) > 1]
        if sum(node.visible for node in free) <= 1 and 2 * len(alike) > len(boxes):
            found = free
    for node in found:
        node.is_alternative = True
        if node.children and node.is_fixed:
            node.merge()


def _are_alike(a: Box, b: Box) -> bool:
    small, large = sorted((max(a.size), max(b.size)))
    across, down = a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom
    return large <= _SIZE_RATIO * small and math.hypot(across, down) / 2 <= large / 2


def mask_as_one(nodes: Sequence[LayerNode], share: Image.Image, box: Box) -> bool:
    """Apply a folder's mask or opacity to its layers, so that the lower ones do not show through.

    True if that cut something from a layer under another, which shows when that one is taken off.
    """
    was_cut = False

    def apply(nodes: Sequence[LayerNode], clear: Image.Image) -> None:
        """`clear` is how much the layers above let through; it is updated."""
        nonlocal was_cut
        above_alternatives = None
        for node in reversed(nodes):
            if node.is_alternative and above_alternatives is None:
                above_alternatives = clear.copy()
            seen_through = clear
            if not node.visible:
                alternatives = above_alternatives if node.is_alternative else None
                seen_through = (alternatives or clear).copy()
            apply(node.children, seen_through)
            if raster := node.raster:
                place = raster.box.within(box)
                wanted, left = share.crop(place), seen_through.crop(place)
                node.raster = raster.masked(by_strips(_share_under, wanted, left))
                plain = raster.masked(wanted)
                was_cut |= (plain and plain.image) != (node.raster and node.raster.image)
                gaps = ImageChops.invert(raster.image.getchannel("A"))
                seen_through.paste(ImageChops.multiply(left, gaps), place[:2])

    apply(nodes, Image.new("L", box.size, 255))
    return was_cut


def _share_under(share: Pixels, clear: Pixels) -> Pixels:
    passed = share * clear + 1e-7
    return (passed / (1 - share + passed)).astype("float32")
