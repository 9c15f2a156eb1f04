"""Composes layers, tile by tile.

Small tiles keep each Pillow call short, so the frame thread is never held up. A picture starts
from the last one of the same character, and paints only where their layers differ.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from PIL import Image, ImageChops

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.measuring import mirror_x, portrait_box
from webgal_py.compositor.parts import DecodedPart, load_part
from webgal_py.compositor.picture import Picture, PictureSpec, Size
from webgal_py.compositor.tiles import cells_of, for_screen
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.game import Game

Masks = dict[Box, Image.Image]
_NOWHERE = Box(0, 0, 0, 0)


class Composition:
    """One character being composed. A part that cannot be read is noted and left out."""

    def __init__(self, game: Game, spec: PictureSpec) -> None:
        self._game = game
        self._spec = spec
        self._extents: dict[Layer, Box | None] = {}
        self._boxes: dict[Layer, Box | None] = {}
        self._solid: set[Layer] = set()
        self._problems: dict[Layer, Diagnostic] = {}

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        return tuple(self._problems.values())

    def canvas(self) -> Size:
        """Where the template gives none, this reads the parts."""
        assert self._spec.canvas
        if self._spec.fits_parts and (parts := around(self._measured(self._extents))):
            width, height = (min(max(1, edge), limits.CANVAS_EDGE) for edge in parts[2:])
            return width, height
        return self._spec.canvas

    def frame(self) -> Box:
        """What the picture stands for: the canvas, or the portrait's part of it."""
        portrait = self._spec.portrait
        return (
            portrait_box(self._game, self._spec, portrait)
            if portrait
            else Box(0, 0, *self.canvas())
        )

    def flat(self) -> Image.Image:
        """At the canvas's size, with straight alpha."""
        whole = Image.new("RGBA", self.canvas())
        for area, image in self._paint(cells_of(Box(0, 0, *whole.size), 1)).items():
            whole.alpha_composite(image, area[:2])  # It clears the colour of clear pixels.
        return whole

    def picture(self, reduction: int, basis: Picture | None) -> Picture:
        frame = self.frame()
        whole = self._with_overhang(frame)
        cells = cells_of(whole, reduction)
        basis = basis if basis and basis.area == whole else None
        tiles = dict(basis.tiles) if basis else {}
        areas = self._changed(basis, cells) if basis else {cell: cell for cell in cells}
        painted = self._paint(areas.values())
        for cell, area in areas.items():
            place = cell.reduced(reduction)
            if area not in painted and place not in tiles:
                continue
            tile = for_screen(painted.get(area) or Image.new("RGBA", area.size), reduction)
            if area != cell:
                patch, old = tile, tiles.get(place)
                tile = (
                    Image.frombytes("RGBa", place.size, old)
                    if old
                    else Image.new("RGBa", place.size)
                )
                tile.paste(patch, area.reduced(reduction).within(place))
            tiles[place] = tile.tobytes()
        boxes = tuple(self._box_of(layer) for layer in self._spec.layers)
        pixels = sum(area.size[0] * area.size[1] for area in painted)
        return Picture(
            self._spec,
            frame.size,
            reduction,
            tiles,
            boxes,
            self.problems,
            pixels,
            overhang=whole,
            corner=frame[:2],
            mirror_x=self._mirror_x(frame),
        )

    def _mirror_x(self, frame: Box) -> float | None:
        if self._spec.portrait and self._spec.flipped_about:
            return (frame.left + frame.right) / 2
        return mirror_x(self._game, self._spec)

    def _with_overhang(self, canvas: Box) -> Box:
        if self._spec.portrait or not self._spec.is_webgal:
            return canvas
        left, top, right, bottom = around([canvas, *self._measured(self._boxes)]) or canvas
        longest = limits.CANVAS_EDGE  # of a texture
        return Box(max(left, right - longest), max(top, bottom - longest), right, bottom)

    def _box_of(self, layer: Layer) -> Box | None:
        if layer not in self._boxes:
            self._part(layer, _NOWHERE)
        return self._boxes[layer]

    def _measured(self, boxes: Mapping[Layer, Box | None]) -> list[Box | None]:
        for layer in self._spec.layers:
            if layer not in self._extents:
                self._part(layer, _NOWHERE)
        return [boxes[layer] for layer in self._spec.layers]

    def _changed(self, basis: Picture, cells: list[Box]) -> dict[Box, Box]:
        """For each cell that differs from `basis`, the part of it that does."""
        old, new = basis.spec.layers, self._spec.layers
        self._boxes.update(zip(old, basis.boxes, strict=True))
        for layer in new:
            self._box_of(layer)
        # Outside the layers that came or went, both stacks are the same, if their order is.
        kept = set(old) & set(new)
        if [layer for layer in old if layer in kept] != [layer for layer in new if layer in kept]:
            kept = set()
        dirty = [box for layer in {*old, *new} - kept if (box := self._boxes[layer])]
        areas = {cell: around(cell.overlap(box) for box in dirty) for cell in cells}
        factor = basis.reduction
        return {
            cell: area.reduced(factor).enlarged(factor).overlap(cell) or cell
            for cell, area in areas.items()
            if area
        }

    def _paint(self, areas: Iterable[Box]) -> dict[Box, Image.Image]:
        """The areas that any layer touches. Only one part at a time is held in memory."""
        wanted = list(areas)
        reach = around(wanted)
        images: dict[Box, Image.Image] = {}
        for layer in self._showing_in(reach):
            known = self._boxes.get(layer, reach)
            if not (known and reach and known.overlap(reach)):
                continue
            part = self._part(layer, reach)
            if not (part and part.box):
                continue
            touched = {area: shared for area in wanted if (shared := area.overlap(part.box))}
            masks = self._masks(layer.clip, list(touched.values()), {}) if layer.clip else {}
            for area, shared in touched.items():
                below = images.pop(area, None)
                if image := part.over(below, area, layer.blend, masks.get(shared)):
                    images[area] = image
        return images

    def _masks(self, name: str, areas: list[Box], known: dict[str, Masks]) -> Masks:
        """The alpha of all that is drawn for that part or group, in each of the areas."""
        if name not in known:
            masks = {area: Image.new("L", area.size) for area in areas}
            reach = around(areas)
            for layer in (each for each in self._spec.layers if reach and name in each.masks):
                part = self._part(layer, reach)
                inner = self._masks(layer.clip, areas, known) if layer.clip else {}
                for area, mask in masks.items():
                    if part and part.box and (shared := area.overlap(part.box)):
                        alpha, place = part.piece(shared).getchannel("A"), shared.within(area)
                        if inner:
                            alpha = ImageChops.multiply(alpha, inner[area].crop(place))
                        if mask.getbbox():
                            alpha = ImageChops.screen(alpha, mask.crop(place))
                        mask.paste(alpha, place)
            known[name] = masks
        return known[name]

    def _showing_in(self, area: Box | None) -> tuple[Layer, ...]:
        """Where a new solid part fills the area, the known layers under it need no painting."""
        layers = self._spec.layers
        for index in reversed(range(len(layers))):
            box = self._boxes.get(layers[index])
            if area and box and layers[index] in self._solid and box.overlap(area) == area:
                return layers[index:]
        return layers

    def _part(self, layer: Layer, area: Box | None) -> DecodedPart | None:
        try:
            part = load_part(self._game, self._spec, layer, area)
        except GameError as error:
            problem = error.diagnostic
            is_harmless = self._spec.is_webgal
            self._problems[layer] = replace(problem, severity="warning") if is_harmless else problem
            self._boxes[layer] = self._extents[layer] = None
            return None
        self._boxes[layer], self._extents[layer] = part.box, part.extent
        if part.is_solid and layer.blend == "normal" and not layer.clip:
            self._solid.add(layer)
        return part
