"""Paints each decorated box once, and draws it from its texture after that."""

from collections import OrderedDict
from typing import NamedTuple

from PIL import Image

from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.stage.painter import Quad
from webgal_py.stage.surfaces import Texture
from webgal_py.ui.colors import Rgba, faded
from webgal_py.ui.template.box_image import BoxImage, shows_anything
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.pictures import Pictures
from webgal_py.ui.widgets.brush import Brush

_PIXELS_KEPT = 24_000_000
_BOXES_KEPT = 96
_THUMBNAIL = (32, 16)
_WHOLE = Rect(0, 0, 1, 1)


class _Painted(NamedTuple):
    texture: Texture
    margin: int
    thumbnail: Image.Image


class BoxTextures:
    def __init__(self, brush: Brush, pictures: Pictures) -> None:
        self.brush = brush
        self.pictures = pictures
        self._painted: OrderedDict[object, _Painted] = OrderedDict()

    def draw(self, element: Element, area: Rect, opacity: float, matrix: Matrix = IDENTITY) -> None:
        """The element's own opacity is the caller's to apply."""
        if opacity <= 0 or not _shows(element, area):
            return
        if matrix == IDENTITY and (flat := _flat_color(element)):
            red, green, blue = (level * flat[3] / 255**2 for level in flat[:3])
            fill = (red, green, blue, flat[3] / 255)
            self.brush.fill(area, fill, opacity)
            return
        texture, margin, _ = self._paint(element, area)
        reach = margin / self.brush.scale
        self.stamp(texture, area.left - reach, area.top - reach, opacity, matrix)

    def stamp(self, texture: Texture, x: float, y: float, opacity: float, matrix: Matrix) -> None:
        brush = self.brush
        if matrix._replace(x0=0.0, y0=0.0) == IDENTITY:
            brush.stamp(texture, x + matrix.x0, y + matrix.y0, opacity)
            return
        width, height = brush.size_of(texture)
        x, y = brush.pixels(x) / brush.scale, brush.pixels(y) / brush.scale
        brush.picture(Quad(texture, Rect(x, y, x + width, y + height), _WHOLE, matrix), opacity)

    def color_at(self, element: Element, area: Rect, x: float, y: float, opacity: float) -> Rgba:
        """Roughly what the element puts at a point of the stage."""
        if not (_shows(element, area) and area.holds(x, y)):
            return 0, 0, 0, 0
        if flat := _flat_color(element):
            return faded(flat, opacity)
        image = self._paint(element, area).thumbnail
        column = min(image.width - 1, int((x - area.left) / area.width * image.width))
        row = min(image.height - 1, int((y - area.top) / area.height * image.height))
        red, green, blue, alpha = image.crop((column, row, column + 1, row + 1)).tobytes()
        return faded((red, green, blue, alpha), opacity)

    def clear(self) -> None:
        while self._painted:
            self._painted.popitem()[1].texture.delete()

    def _paint(self, element: Element, area: Rect) -> _Painted:
        brush, kept = self.brush, self._painted
        size = (max(1, brush.pixels(area.width)), max(1, brush.pixels(area.height)))
        key = (element.style, element.text.em, element.text.color, size, brush.scale)
        if key not in kept:
            while len(kept) >= _BOXES_KEPT or self._pixels_kept() > _PIXELS_KEPT * brush.scale**2:
                kept.popitem(last=False)[1].texture.delete()
            painting = BoxImage(element, size, brush.scale, self.pictures.get)
            image = painting.image.convert("RGBa")
            coarse = painting.body.resize((128, 64), Image.Resampling.NEAREST)
            texture = Texture(image.width, image.height, image.tobytes())
            kept[key] = _Painted(
                texture, painting.margin, coarse.resize(_THUMBNAIL, Image.Resampling.BOX)
            )
        kept.move_to_end(key)
        return kept[key]

    def _pixels_kept(self) -> int:
        return sum(texture.width * texture.height for texture, _, _ in self._painted.values())


def _shows(element: Element, area: Rect) -> bool:
    return area.width > 0 and area.height > 0 and shows_anything(element)


def _flat_color(element: Element) -> Rgba | None:
    """A plain rectangle, such as a veil over the whole stage, needs no texture."""
    style = element.style
    is_round = any(any(x) and any(y) for x, y in style.radius)
    paints = (*style.background.paints, *style.mask.paints, style.border_image)
    if is_round or any(paints) or any(element.borders) or style.box_shadows:
        return None
    return style.background_color or element.text.color
