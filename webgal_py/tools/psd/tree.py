"""The tree of a PSD's layers and folders, and how to merge and mask its branches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from PIL import Image, ImageChops
from psd_tools.constants import BlendMode

from webgal_py.compositor.box import Box, around
from webgal_py.tools.psd.raster import Pixels, Raster, by_strips, merged, painted_on, stacked


@dataclass(slots=True, eq=False)
class LayerNode:
    """A folder if it has children; else a layer, which is empty if it has no raster."""

    name: str
    visible: bool = True
    mark: str = ""
    flipped: bool | None = None
    raster: Raster | None = None  # with the layer's blend mode, and before its opacity
    opacity: float = 1.0
    children: list["LayerNode"] = field(default_factory=list)  # bottom first
    folder_blend: BlendMode = BlendMode.PASS_THROUGH
    clip: "LayerNode | None" = None  # the one that gives it its shape
    is_alternative: bool = False

    @property
    def layers(self) -> Iterator["LayerNode"]:
        return (node for node in walk([self]) if not node.children)

    @property
    def box(self) -> Box | None:
        return around(layer.raster.box for layer in self.layers if layer.raster)

    @property
    def is_fixed(self) -> bool:
        """Whether it holds nothing to switch."""
        inner = walk(self.children)
        return all(n.visible and not n.is_alternative and n.flipped is None for n in inner)

    @property
    def has_blends(self) -> bool:
        return any(n.raster and n.raster.blend != BlendMode.NORMAL for n in self.layers) or any(
            n.folder_blend not in PLAIN for n in walk([self])
        )

    def rasters(self, *, clipped: bool = True) -> list[Raster]:
        """What it draws when it is shown."""
        own = self.raster and self.raster.faded(self.opacity)
        rasters = [own] if own else shown(self.children)
        if self.children and self.folder_blend != BlendMode.PASS_THROUGH:
            whole = merged(rasters)
            rasters = [whole._replace(blend=self.folder_blend)] if whole else []
        if not (clipped and self.clip):
            return rasters
        shape = shown([self.clip])
        cut = (r.masked(stacked(shape, r.box).getchannel("A")) for r in rasters)
        return [raster for raster in cut if raster]

    def merge(self) -> None:
        """Make one layer of a fixed folder, unless its layers blend with what is below it."""
        paint_clips_in(self)
        if self.folder_blend == BlendMode.PASS_THROUGH and self.has_blends:
            return
        rasters = self.rasters(clipped=False)
        self.raster = rasters[0] if len(rasters) == 1 else merged(rasters)
        self.children, self.folder_blend = [], BlendMode.PASS_THROUGH

    def paint_onto_base(self) -> None:
        """Leaves this clipping layer empty."""
        assert self.clip
        for paint in self.rasters(clipped=False):
            for layer in self.clip.layers:
                layer.raster = layer.raster and painted_on(layer.raster, paint)
        self.raster, self.children, self.clip = None, [], None


PLAIN = (BlendMode.NORMAL, BlendMode.PASS_THROUGH)


def walk(nodes: Iterable[LayerNode]) -> Iterator[LayerNode]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def shown(nodes: Iterable[LayerNode]) -> list[Raster]:
    return [r for node in nodes if node.visible and not node.flipped for r in node.rasters()]


def without_empty(nodes: Iterable[LayerNode]) -> list[LayerNode]:
    """An empty layer is of use only as the alternative that shows nothing."""
    kept = [node for node in nodes if node.is_alternative or node.box]
    return [node for node in kept if not node.clip or node.clip in kept]


def paint_clips_in(folder: LayerNode) -> None:
    """Those that are visible, and that are not there to be switched."""
    for node in folder.children:
        paint_clips_in(node)
        if node.clip and node.visible and not node.is_alternative and node.is_fixed:
            node.paint_onto_base()
    folder.children = without_empty(folder.children)


def mask_as_one(folder: LayerNode, share: Image.Image, box: Box) -> bool:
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
            if not node.visible or node.flipped or node.clip:
                alternatives = above_alternatives if node.is_alternative else None
                seen_through = (alternatives or clear).copy()
            apply(node.children, seen_through)
            if node.clip or not node.raster:  # A clipped layer fades with its base.
                continue
            raster, node.opacity = node.raster.faded(node.opacity), 1.0
            node.raster = raster
            if raster:
                place = raster.box.within(box)
                wanted, left = share.crop(place), seen_through.crop(place)
                node.raster = raster.masked(by_strips(_share_under, wanted, left))
                plain = raster.masked(wanted)
                was_cut |= (plain and plain.image) != (node.raster and node.raster.image)
                if raster.blend == BlendMode.NORMAL:
                    gaps = ImageChops.invert(raster.image.getchannel("A"))
                    seen_through.paste(ImageChops.multiply(left, gaps), place[:2])

    apply(folder.children, Image.new("L", box.size, 255))
    return was_cut


def _share_under(share: Pixels, clear: Pixels) -> Pixels:
    passed = share * clear + 1e-7
    return (passed / (1 - share + passed)).astype("float32")
