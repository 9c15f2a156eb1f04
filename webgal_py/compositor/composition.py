"""Composes layers, tile by tile.

Parts are decoded side by side, and then tiles are painted side by side. Small tiles keep each
Pillow call short, so the frame thread is never held up. A picture starts from the last one of the
same character, and paints only where their layers differ.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from typing import NamedTuple, TypeVar

from PIL import Image, ImageChops

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.measuring import mirror_x, portrait_box
from webgal_py.compositor.parts import DecodedPart, load_part
from webgal_py.compositor.picture import Picture, PictureSpec, Size
from webgal_py.compositor.tiles import cells_of, for_screen
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.media.parallel import in_parallel
from webgal_py.project import limits
from webgal_py.project.game import Game

T = TypeVar("T")
Masks = dict[Box, Image.Image]
_NOWHERE = Box(0, 0, 0, 0)
_BATCH_PIXELS = 8_000_000  # of the parts that are held at once, however many a look has


class _Ready(NamedTuple):
    """A layer with all that painting it takes."""

    blend: str
    part: DecodedPart
    shared: dict[Box, Box]  # for each area that it touches, where it does
    masks: Masks


class Composition:
    """One character being composed. A part that cannot be read is noted and left out."""

    def __init__(
        self, game: Game, spec: PictureSpec, is_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        """A look of many large parts raises CancelledError once it is not wanted any more."""
        self._game = game
        self._spec = spec
        self._is_wanted = is_wanted
        self._extents: dict[Layer, Box | None] = {}
        self._boxes: dict[Layer, Box | None] = {}
        self._solid: set[Layer] = set()
        self._problems: dict[Layer, Diagnostic] = {}

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        return tuple(filter(None, map(self._problems.get, dict.fromkeys(self._spec.layers))))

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
        cells = cells_of(Box(0, 0, *whole.size), 1)
        for area, image in self._paint(cells, lambda image: image).items():
            whole.alpha_composite(image, area[:2])  # It clears the colour of clear pixels.
        return whole

    def picture(self, reduction: int, basis: Picture | None) -> Picture:
        frame = self.frame()
        whole = self._with_overhang(frame)
        cells = cells_of(whole, reduction)
        basis = basis if basis and basis.area == whole else None
        tiles = dict(basis.tiles) if basis else {}
        areas = self._changed(basis, cells) if basis else {cell: cell for cell in cells}
        painted = self._paint(list(areas.values()), lambda image: for_screen(image, reduction))
        for cell, area in areas.items():
            place = cell.reduced(reduction)
            if area not in painted and place not in tiles:
                continue
            tile = painted.get(area) or Image.new("RGBa", area.reduced(reduction).size)
            if area != cell:
                patch, old = tile, tiles.get(place)
                tile = (
                    Image.frombytes("RGBa", place.size, old)
                    if old
                    else Image.new("RGBa", place.size)
                )
                tile.paste(patch, area.reduced(reduction).within(place))
            tiles[place] = tile.tobytes()
        boxes = tuple(self._measured(self._boxes))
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

    def _measured(self, boxes: dict[Layer, Box | None]) -> list[Box | None]:
        unknown = deque(layer for layer in self._spec.layers if layer not in boxes)
        while unknown:
            self._batch(unknown, _NOWHERE, lambda layer, part: None)
        return [boxes[layer] for layer in self._spec.layers]

    def _changed(self, basis: Picture, cells: list[Box]) -> dict[Box, Box]:
        """For each cell that differs from `basis`, the part of it that does."""
        old, new = basis.spec.layers, self._spec.layers
        self._boxes.update(zip(old, basis.boxes, strict=True))
        self._measured(self._boxes)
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

    def _paint(
        self, areas: list[Box], finish: Callable[[Image.Image], Image.Image]
    ) -> dict[Box, Image.Image]:
        """The areas that any layer touches."""
        if not (reach := around(areas)):
            return {}
        known = ((layer, self._boxes.get(layer, reach)) for layer in self._showing_in(reach))
        waiting = deque(layer for layer, box in known if box and box.overlap(reach))
        images: dict[Box, Image.Image] = {}

        def prepare(layer: Layer, part: DecodedPart) -> _Ready:
            shared = {area: box for area in areas if part.box and (box := area.overlap(part.box))}
            masks = self._masks(layer.clip, list(shared.values()), {}) if layer.clip else {}
            return _Ready(layer.blend, part, shared, masks)

        def paint(area: Box) -> None:
            image = images.pop(area, None)
            for blend, part, shared, masks in batch:
                if area in shared:
                    image = part.over(image, area, blend, masks.get(shared[area]))
            if image:
                images[area] = image if waiting else finish(image)

        while waiting:
            batch = self._batch(waiting, reach, prepare)
            in_parallel(paint, areas)
            batch.clear()
        return images

    def _batch(
        self, waiting: deque[Layer], area: Box, use: Callable[[Layer, DecodedPart], T]
    ) -> list[T]:
        """Take as many layers as may be held at once, and use the parts that can be read."""
        pixels: list[int] = []

        def layers() -> Iterator[Layer]:
            while waiting and sum(pixels) < _BATCH_PIXELS:
                yield waiting.popleft()

        def read(layer: Layer) -> T | None:
            if part := self._part(layer, area):
                pixels.append(part.image.width * part.image.height)
            return use(layer, part) if part else None

        results = in_parallel(read, layers())
        if waiting and not self._is_wanted():
            raise CancelledError
        return [result for result in results if result]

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
