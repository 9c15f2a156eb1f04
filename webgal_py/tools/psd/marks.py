"""PSDTool's marks in layer names (`*`, `!`, `:flipx`), and alternatives in a file without them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from webgal_py.compositor.box import Box
from webgal_py.tools.psd.tree import LayerNode

RADIO, ALWAYS = "*", "!"
_FLIPS = re.compile(r"(?:[:：]flip(?:xy|x|y))+$")
_SIZE_RATIO = 3  # Alternatives are about equally large.


class MarkedName(NamedTuple):
    name: str
    mark: str
    flips: list[str]  # the ways of mirroring that the layer is for: "x", "y", "xy"


def read_marks(text: str) -> MarkedName:
    text = text.strip()
    first = unicodedata.normalize("NFKC", text[:1])  # Input methods give full-width marks.
    is_marked = first == RADIO or (first == ALWAYS and not re.fullmatch("[!！?？]+", text))
    mark = first if is_marked else ""
    flips = _FLIPS.search(text)
    name = text[len(mark) : flips.start() if flips else None].strip()
    return MarkedName(name, mark, re.findall("flip([xy]+)", flips[0]) if flips else [])


def pair_flipped(nodes: Sequence[LayerNode]) -> None:
    """`collar:flipx` stands in for `collar`, and is switched with it."""
    usual = {node.name: node for node in reversed(nodes) if not node.flipped}
    for twin in nodes:
        if twin.flipped and (node := usual.get(twin.name)):
            node.flipped, twin.visible, twin.mark = False, node.visible, node.mark


def find_alternatives(nodes: Sequence[LayerNode], *, may_guess: bool) -> None:
    """Those marked so; or, by a guess, look-alikes of which one at most is visible."""
    found = [node for node in nodes if node.mark == RADIO]
    if may_guess:
        free = [node for node in nodes if node.box and not (node.mark or node.clip)]
        boxes = [box for node in free if not node.flipped and (box := node.box)]
        alike = [a for a in boxes if sum(_are_alike(a, b) for b in boxes) > 1]
        visible = sum(node.visible and not node.flipped for node in free)
        found = free if visible <= 1 and 2 * len(alike) > len(boxes) else []
    for node in found:
        node.is_alternative = True
    # Of several that are visible, the top one counts.
    for node in [node for node in found if node.visible and not node.flipped][:-1]:
        node.visible = False


def _are_alike(a: Box, b: Box) -> bool:
    small, large = sorted((max(a.size), max(b.size)))
    across, down = a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom
    return large <= _SIZE_RATIO * small and math.hypot(across, down) / 2 <= large / 2
