"""The pictures of a contact sheet: each look, cropped to where it differs from its neighbours."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from webgal_py.character.items import Items, apply_items, parts_of
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.composition import Composition
from webgal_py.compositor.picture import DisplaySize, Picture, Size, character_spec
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.tools.preview.selection import is_addition

_ROUGH = DisplaySize(800, 800)  # fine enough to find where looks differ
_NOISE = [0] * 12 + [255] * 244  # Lossy files differ a little everywhere.
_CONTEXT = 1.3
_WHOLE_FROM = 0.4  # of the canvas's longer edge
_CLOSEST = 0.14  # of the canvas's shorter edge: a mouth needs some face around it


class Series(NamedTuple):
    """Looks that are shown side by side, in one crop."""

    title: str
    looks: dict[str, Items]  # by label
    against: Items | None = None  # None shows the whole figure
    shares_crop: bool = True


class SheetPicture(NamedTuple):
    label: str
    image: Image.Image  # premultiplied
    is_whole: bool  # False if a part could not be read


def series_of(template: CharacterTemplate, base: Items) -> list[Series]:
    """The presets, each group's variants on `base`, and the parts that no preset shows."""
    added = {
        preset: apply_items(template, base, (f"+{preset}",))
        for preset in template.presets
        if is_addition(template, preset)
    }
    whole: dict[str, Items] = {
        name.removeprefix("."): (name,) for name in template.presets if name not in added
    }
    if template.is_webgal and not template.presets:
        return [Series("All parts", {template.name: base})]
    series = [
        Series("Presets", whole),
        Series("Presets to add", {f"+{name}": look for name, look in added.items()}, base),
    ]
    for group in dict.fromkeys(template.group_of.values()):
        variants = template.variants(group)
        look = _look_for(template, base, set(variants))
        looks = {name: apply_items(template, look, (f"+{name}",)) for name in variants}
        series.append(Series(group, looks, look))
    shown = {part for preset in template.presets for part in parts_of(template, [preset])}
    loose = [part for part in template.parts if part not in shown and part not in template.group_of]
    looks = {part: apply_items(template, base, (f"+{part}",)) for part in loose}
    series.append(Series("Other parts", looks, base, shares_crop=False))
    return [each for each in series if each.looks]


def _look_for(template: CharacterTemplate, base: Items, variants: set[str]) -> Items:
    """A look that has a place for these among its layers, if there is one."""
    looks = (base, *((preset,) for preset in template.presets))
    return next((look for look in looks if variants & set(parts_of(template, look))), base)


class SheetPictureMaker:
    def __init__(
        self, game: Game, template: CharacterTemplate, report: Callable[[Diagnostic], None]
    ) -> None:
        self._game, self._template, self._report = game, template, report
        self._last: dict[int, Picture] = {}  # Each picture is painted only where it differs.

    def pictures(self, series: Series, cell: Size) -> Iterator[SheetPicture]:
        looks = list(series.looks.values())
        shared = self._crop(looks, series.against, cell) if series.shares_crop else None
        for label, items in series.looks.items():
            crop = shared or self._crop([items], series.against, cell)
            picture = self._paint(items, DisplaySize(*cell).reduction_for(crop.size))
            for problem in picture.problems:
                self._report(problem)
            image = _piece(picture, crop.reduced(picture.reduction))
            yield SheetPicture(
                label, image.resize(cell, Image.Resampling.LANCZOS), not picture.problems
            )

    def is_close_up(self, series: Series) -> bool:
        """An outfit is better seen on the whole figure than with its head cut off."""
        if not series.shares_crop:
            return True
        changed = self._changed(list(series.looks.values()), series.against)
        return changed is not None and max(changed.size) < _WHOLE_FROM * max(self._template.canvas)

    def _changed(self, looks: Sequence[Items], against: Items | None) -> Box | None:
        if against is None:
            return None
        reduction = _ROUGH.reduction_for(self._template.canvas)
        first = self._paint(looks[0] if len(looks) > 1 else against, reduction)
        return around(_difference(first, self._paint(look, reduction)) for look in looks)

    def _crop(self, looks: Sequence[Items], against: Items | None, cell: Size) -> Box:
        canvas = self._template.canvas
        reduction, box = _ROUGH.reduction_for(canvas), self._changed(looks, against)
        whole = around(self._paint(look, reduction).bounds for look in looks) or Box(0, 0, *canvas)
        farthest = max(whole.size[0] / cell[0], whole.size[1] / cell[1]) * 1.06
        if box is None:
            return _shaped(whole, cell, farthest)
        zoom = max(box.size[0] / cell[0], box.size[1] / cell[1]) * _CONTEXT
        zoom = max(zoom, min(canvas) * _CLOSEST / cell[0])
        return _shaped(box, cell, zoom) if zoom < farthest else _shaped(whole, cell, farthest)

    def _paint(self, items: Items, reduction: int) -> Picture:
        spec = character_spec(self._template, items)
        painting = Composition(self._game, spec)
        picture = painting.picture(reduction, self._last.get(reduction))
        if not picture.problems:
            self._last[reduction] = picture
        return picture


def _shaped(box: Box, cell: Size, zoom: float) -> Box:
    """Around the middle of `box`, in the cell's shape."""
    width, height = (max(1, round(edge * zoom)) for edge in cell)
    left, top = (box.left + box.right - width) // 2, (box.top + box.bottom - height) // 2
    return Box(0, 0, width, height).moved(left, top)


def _piece(picture: Picture, area: Box) -> Image.Image:
    image = Image.new("RGBa", area.size)
    for place, tile in picture.tiles.items():
        if place.overlap(area):
            image.paste(Image.frombytes("RGBa", place.size, tile), place.within(area))
    return image


def _difference(first: Picture, second: Picture) -> Box | None:
    boxes = []
    for place in {*first.tiles, *second.tiles}:
        tiles = [picture.tiles.get(place) for picture in (first, second)]
        if tiles[0] != tiles[1]:
            empty = bytes(4 * place.size[0] * place.size[1])
            images = (Image.frombytes("RGBA", place.size, tile or empty) for tile in tiles)
            if found := ImageChops.difference(*images).point(_NOISE * 4).getbbox(alpha_only=False):
                boxes.append(Box(*found).moved(place.left, place.top).enlarged(first.reduction))
    return around(boxes)
