"""What is asked of the compositor, and what it gives."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from webgal_py.character.items import Items
from webgal_py.character.layers import layers_of
from webgal_py.character.template import CharacterTemplate, Layer, Region
from webgal_py.compositor.box import Box, around
from webgal_py.diagnostics import Diagnostic

Size = tuple[int, int]
_MAX_REDUCTION = 16


class Portrait(NamedTuple):
    """Which part of the canvas a portrait shows: `region`, or else a square found by measuring."""

    region: Region | None
    head: tuple[float, float] | None
    layers: tuple[Layer, ...]  # to measure; a blink does not change them


class PictureSpec(NamedTuple):
    """Layers on a canvas. With no canvas it is a plain image: one layer, at its own size."""

    folder: str
    layers: tuple[Layer, ...]
    canvas: Size | None = None
    model: str = ""  # the kind of model that the one layer names, if it is no image
    # In WebGAL's form, parts may stick out of the canvas, and a broken one is only left out.
    is_webgal: bool = False
    fits_parts: bool = False  # The canvas reaches as far right and down as the parts do.
    flipped_about: tuple[Layer, ...] = ()  # It is shown mirrored about the middle of these.
    portrait: Portrait | None = None

    @property
    def size(self) -> Size | None:
        """None where only its files can tell."""
        return None if self.fits_parts or self.portrait else self.canvas


def image_spec(folder: str, name: str) -> PictureSpec:
    return PictureSpec(folder, (Layer(name),))


def character_spec(
    template: CharacterTemplate, items: Items, *, flipped: bool = False, portrait: bool = False
) -> PictureSpec:
    layers, head = layers_of(template, items, flipped=flipped), template.anchors.get("head")
    # The usual look gives the middle, or her body would shift whenever she raised an arm.
    usual = (layers_of(template, template.default or items) or layers) if flipped else ()
    return PictureSpec(
        template.folder,
        layers,
        template.canvas,
        is_webgal=template.is_webgal,
        fits_parts=not template.has_canvas,
        flipped_about=usual,
        portrait=Portrait(template.avatar, head, layers) if portrait else None,
    )


class DisplaySize(NamedTuple):
    """The box on screen, in pixels, that a picture will be fitted to or will cover."""

    width: float
    height: float
    cover: bool = False
    max_edge: int = 8192  # of a texture
    scale: float | None = (
        None  # With this, a picture is not fitted but shown so many times its size.
    )

    def scale_for(self, size: Size) -> float:
        if self.scale is not None:
            return self.scale
        return (max if self.cover else min)(self.width / size[0], self.height / size[1])

    def reduction_for(self, size: Size) -> int:
        """By what whole factor a picture can shrink and still have a texel for every pixel."""
        spare = int(1.001 / max(self.scale_for(size), 1 / _MAX_REDUCTION))
        return max(1, spare, math.ceil(max(size) / self.max_edge))


class MediaKind(Enum):
    """What a picture's file turned out to hold. Of a moving one, the picture is the first frame."""

    STILL = auto()
    ANIMATION = auto()
    VIDEO = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """A finished bitmap, in tiles that it shares with the pictures that it differs little from."""

    spec: PictureSpec
    size: Size  # before reduction
    reduction: int
    tiles: Mapping[Box, bytes]  # premultiplied RGBA, in reduced pixels; empty ones are left out
    boxes: tuple[Box | None, ...]  # what each layer covers
    problems: tuple[Diagnostic, ...] = ()  # layers that are missing from it
    painted: int = 0  # canvas pixels that had to be composed for it
    kind: MediaKind = MediaKind.STILL
    overhang: Box | None = None  # around the canvas and whatever sticks out of it
    corner: tuple[int, int] = (0, 0)  # where on the canvas a portrait starts
    mirror_x: float | None = None  # Its pixels are not mirrored; whoever draws it does that.

    @property
    def area(self) -> Box:
        """All that the bitmap covers."""
        return self.overhang or Box(0, 0, *self.size)

    @property
    def bounds(self) -> Box | None:
        return around(self.boxes)


def failed(spec: PictureSpec, problem: Diagnostic) -> Picture:
    return Picture(spec, (1, 1), 1, {}, (None,), (problem,))
