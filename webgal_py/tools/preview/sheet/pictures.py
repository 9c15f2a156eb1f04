"""The pictures of a contact sheet: each look, cropped to where it differs from its neighbours."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from webgal_py.character.items import Items
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.box import Box, around
from webgal_py.compositor.composition import Composition
from webgal_py.compositor.picture import DisplaySize, Picture, Size, character_spec
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.tools.preview.sheet.series import Series

_ROUGH = DisplaySize(800, 800)  # fine enough to find where looks differ
_NOISE = [0] * 12 + [255] * 244  # Lossy files differ a little everywhere.
_CONTEXT, _MARGIN = 1.3, 0.03
_MOST_CONTEXT = 0.06  # of the canvas's longer edge
_WITH_HEAD_FROM, _WHOLE_FROM = 0.3, 0.62  # of the canvas's longer edge
_CLOSEST = 0.24  # of the canvas's shorter edge: a mouth needs some face around it


class SheetPicture(NamedTuple):
    label: str
    image: Image.Image  # premultiplied
    is_whole: bool  # False if a part could not be read


class SheetPictureMaker:
    def __init__(
        self, game: Game, template: CharacterTemplate, report: Callable[[Diagnostic], None]
    ) -> None:
        self._game, self._template, self._report = game, template, report
        self._last: dict[int, Picture] = {}  # Each picture is painted only where it differs.

    def pictures(self, series: Series, cell: Size) -> Iterator[SheetPicture]:
        looks = list(series.looks.values())
        shared = self._crop(series, looks, cell) if series.shares_crop else None
        for label, items in series.looks.items():
            crop = shared or self._crop(series, [items], cell)
            picture = self._paint(series, items, DisplaySize(*cell).reduction_for(crop.size))
            for problem in picture.problems:
                self._report(problem)
            image = _piece(picture, crop.reduced(picture.reduction))
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if series.flipped else image
            yield SheetPicture(
                label, image.resize(cell, Image.Resampling.LANCZOS), not picture.problems
            )

    def is_close_up(self, series: Series) -> bool:
        """An outfit is better seen on the whole figure than with its head cut off."""
        if not series.shares_crop:
            return True
        changed = self._changed(series, list(series.looks.values()))
        return changed is not None and max(changed.size) < _WHOLE_FROM * max(self._template.canvas)

    def _changed(self, series: Series, looks: Sequence[Items]) -> Box | None:
        if series.against is None:
            return None
        reduction = _ROUGH.reduction_for(self._template.canvas)
        first = self._paint(series, looks[0] if len(looks) > 1 else series.against, reduction)
        pictures = (self._paint(series, look, reduction) for look in looks)
        box = around(_difference(first, picture) for picture in pictures)
        if box and first.bounds and box.size[1] > _WITH_HEAD_FROM * max(self._template.canvas):
            return box._replace(top=min(box.top, first.bounds.top))  # Arms need a head over them.
        return box

    def _crop(self, series: Series, looks: Sequence[Items], cell: Size) -> Box:
        canvas = self._template.canvas
        reduction, box = _ROUGH.reduction_for(canvas), self._changed(series, looks)
        whole = around(self._paint(series, look, reduction).bounds for look in looks) or Box(
            0, 0, *canvas
        )
        farthest = max(whole.size[0] / cell[0], whole.size[1] / cell[1]) * 1.06
        if box is None:
            return _shaped(whole, cell, farthest)
        zoom = max(box.size[0] / cell[0], box.size[1] / cell[1])
        zoom = min(zoom * _CONTEXT, zoom + max(canvas) * _MOST_CONTEXT / cell[0])
        zoom = max(zoom, min(canvas) * _CLOSEST / cell[0])
        if zoom >= farthest:
            return _shaped(whole, cell, farthest)
        return _on_figure(_shaped(box, cell, zoom), whole)

    def _paint(self, series: Series, items: Items, reduction: int) -> Picture:
        spec = character_spec(self._template, items, flipped=series.flipped)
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


def _on_figure(crop: Box, figure: Box) -> Box:
    """Moved so that it does not show empty space on one side while it cuts her on the other."""
    margin = round(min(crop.size) * _MARGIN)

    def shift(start: int, end: int, low: int, high: int) -> int:
        room_before, room_after = low - margin - start, high + margin - end
        if room_before > room_after:  # It is larger than she is.
            return (room_before + room_after) // 2
        return max(0, room_before) + min(0, room_after)

    return crop.moved(shift(*crop[0::2], *figure[0::2]), shift(*crop[1::2], *figure[1::2]))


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
