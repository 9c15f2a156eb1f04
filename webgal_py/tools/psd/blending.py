"""Which blend modes and clips become keys of a layer, and what is done with the others."""

from collections.abc import Callable, Sequence
from itertools import combinations

from PIL import Image, ImageChops
from psd_tools.constants import BlendMode

from webgal_py.compositor.box import Box
from webgal_py.tools.psd.raster import as_normal, stacked
from webgal_py.tools.psd.tree import PLAIN, LayerNode, shown, without_empty

BLEND_KEYS = {
    BlendMode.NORMAL: "normal",
    BlendMode.MULTIPLY: "multiply",
    BlendMode.SCREEN: "screen",
    BlendMode.OVERLAY: "overlay",
    BlendMode.DARKEN: "darken",
    BlendMode.LIGHTEN: "lighten",
    BlendMode.COLOR_DODGE: "color-dodge",
    BlendMode.COLOR_BURN: "color-burn",
    BlendMode.HARD_LIGHT: "hard-light",
    BlendMode.SOFT_LIGHT: "soft-light",
    BlendMode.DIFFERENCE: "difference",
    BlendMode.EXCLUSION: "exclusion",
    BlendMode.HUE: "hue",
    BlendMode.SATURATION: "saturation",
    BlendMode.COLOR: "color",
    BlendMode.LUMINOSITY: "luminosity",
    BlendMode.LINEAR_DODGE: "add",
}
_EDGE_SHARE = 0.05  # Up to this much of a layer's paint may be just on a smoothed edge.
_TRANSLUCENT = [0, *[255] * 247, *[0] * 8]


def settle_clips(nodes: Sequence[LayerNode], on_cut: Callable[[LayerNode], None]) -> None:
    """Keep `clip` where it can do the job. Else paint the layer in, or cut it to shape."""
    for node in nodes:
        if not (base := node.clip):
            continue
        is_group = all(child.is_alternative and not child.children for child in base.children)
        is_one_item = not base.children or (is_group and not base.is_alternative)
        run = [other for other in nodes[nodes.index(node) :] if other.clip is base]
        # What is painted in goes under those that stay layers, so the lower ones go with it.
        is_exact = is_one_item and all(_clips_exactly(o, base) for o in run if _is_plain_paint(o))
        # Painted into both a shadow and what it darkens, a colour would blend with itself.
        takes_paint = all(raster.blend == BlendMode.NORMAL for raster in shown(base.children))
        if not is_exact and takes_paint and _is_plain_paint(node):
            node.paint_onto_base()
        elif not is_one_item:
            if node.box and not base.is_fixed:
                on_cut(node)
            shape = base.rasters()
            for layer in node.layers:
                if raster := layer.raster:
                    layer.raster = raster.masked(stacked(shape, raster.box).getchannel("A"))
            node.visible, node.clip = node.visible and base.visible, None
            _prune(node)


def _prune(folder: LayerNode) -> None:
    for node in folder.children:
        _prune(node)
    folder.children = without_empty(folder.children)


def _is_plain_paint(node: LayerNode) -> bool:
    return node.visible and node.is_fixed and not node.is_alternative and node.flipped is None


def _clips_exactly(node: LayerNode, base: LayerNode) -> bool:
    """Photoshop keeps the base's transparency, while a layer with `clip` adds its own."""
    shape = base.rasters()
    return not base.has_blends and all(
        paint.blend in BLEND_KEYS
        and (cut := paint.masked(alpha := stacked(shape, paint.box).getchannel("A"))) is not None
        and cut.share_in(alpha.crop(cut.box.within(paint.box)).point(_TRANSLUCENT)) <= _EDGE_SHARE
        for paint in node.rasters(clipped=False)
    )


def settle_blends(
    nodes: Sequence[LayerNode],
    on_imitated: Callable[[LayerNode, BlendMode], None],
    inside: Sequence[LayerNode] = (),
    outside: Sequence[LayerNode] = (),
) -> None:
    """Leave only modes that `blend` has, on single layers; imitate the others by plain layers.

    Of what lies below, a layer blends with `inside`; a folder shields it from `outside`.
    """
    for index, node in enumerate(nodes):
        lower = [n for n in nodes[:index] if not (n.is_alternative and node.is_alternative)]
        below = [*inside, *lower]
        if node.folder_blend == BlendMode.PASS_THROUGH:
            settle_blends(node.children, on_imitated, below, outside)
        else:
            settle_blends(node.children, on_imitated, (), [*outside, *below])
        layers = [node]
        if node.folder_blend not in PLAIN:
            if _has_overlaps(node):  # Each will blend with the other, where the top one should win.
                on_imitated(node, node.folder_blend)
            layers = [n for n in node.layers if n.raster and n.raster.blend == BlendMode.NORMAL]
            for layer in layers:
                layer.raster = layer.raster and layer.raster._replace(blend=node.folder_blend)
        for layer in layers:
            _settle_blend(layer, below, outside, on_imitated)
        node.folder_blend = BlendMode.PASS_THROUGH


def _has_overlaps(folder: LayerNode) -> bool:
    """Whether layers in it that can show together lie on each other."""
    pairs = combinations(folder.children, 2)
    return any(map(_has_overlaps, folder.children)) or any(
        not (a.is_alternative and b.is_alternative) and a.box and b.box and a.box.overlap(b.box)
        for a, b in pairs
    )


def _settle_blend(
    layer: LayerNode,
    inside: Sequence[LayerNode],
    outside: Sequence[LayerNode],
    on_imitated: Callable[[LayerNode, BlendMode], None],
) -> None:
    raster = layer.raster
    if not raster or raster.blend == BlendMode.NORMAL:
        return
    if raster.blend in BLEND_KEYS and (layer.clip or not outside):
        return
    backdrop = _picture(inside, raster.box)
    if raster.blend in BLEND_KEYS:
        gaps = ImageChops.invert(backdrop.getchannel("A"))
        shielded = ImageChops.multiply(gaps, _picture(outside, raster.box).getchannel("A"))
        if raster.share_in(shielded) <= _EDGE_SHARE:
            return
    if raster.share_in(backdrop.getchannel("A")) or raster.blend not in BLEND_KEYS:
        on_imitated(layer, raster.blend)
    layer.raster = as_normal(raster, backdrop)


def _picture(nodes: Sequence[LayerNode], box: Box) -> Image.Image:
    return stacked(shown(node for node in nodes if (own := node.box) and own.overlap(box)), box)
