"""Composes layers, tile by tile.

Small tiles keep each Pillow call short, so the frame thread is never held up. A picture starts
from the last one of the same character, and paints only where their layers differ.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from PIL import Image

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.parts import DecodedPart, load_part
from webgal_py.compositor.picture import Picture, PictureSpec, Size
from webgal_py.compositor.tiles import cells_of, for_screen
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.game import Game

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

    def flat(self) -> Image.Image:
        """At the canvas's size, with straight alpha."""
        whole = Image.new("RGBA", self.canvas())
        for area, image in self._paint(cells_of(Box(0, 0, *whole.size), 1)).items():
            whole.alpha_composite(image, area[:2])  # It clears the colour of clear pixels.
        return whole

    def picture(self, reduction: int, basis: Picture | None) -> Picture:
        canvas = self.canvas()
        whole = self._with_overhang(Box(0, 0, *canvas))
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
        boxes = tuple(self._boxes[layer] for layer in self._spec.layers)
        pixels = sum(area.size[0] * area.size[1] for area in painted)
        return Picture(
            self._spec, canvas, reduction, tiles, boxes, self.problems, pixels, overhang=whole
        )

    def _with_overhang(self, canvas: Box) -> Box:
        if not self._spec.is_webgal:
            return canvas
        left, top, right, bottom = around([canvas, *self._measured(self._boxes)]) or canvas
        longest = limits.CANVAS_EDGE  # of a texture
        return Box(max(left, right - longest), max(top, bottom - longest), right, bottom)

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
            if layer not in self._boxes:
                self._part(layer, None)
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
            for area in wanted:
                is_touched = part and part.box and area.overlap(part.box)
                if part and is_touched and (image := part.over(images.get(area), area)):
                    images[area] = image
        return images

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
        if part.is_solid:
            self._solid.add(layer)
        return part
