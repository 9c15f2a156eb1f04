"""One element's background, border, shadows and mask, as an image."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import cycle, product

from PIL import Image, ImageChops, ImageFilter

from webgal_py.ui.colors import tinted
from webgal_py.ui.template.css.style import CssShadow, Paint, PaintLayers, Pair, Url
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.gradients import draw_gradient
from webgal_py.ui.template.pictures import Bitmap
from webgal_py.ui.template.shapes import fitted, rounded

Pixels = tuple[int, int]
_FARTHEST_SHADOW = 120.0  # for each of its offset, blur and spread


def shows_anything(element: Element) -> bool:
    style = element.style
    has_fill = any(style.background.paints) or (style.background_color or element.text.color)[3]
    colors = (color or element.text.color for color in style.border_color)
    has_border = any(w and color[3] for w, color in zip(element.borders, colors, strict=True))
    has_more = has_border or style.border_image or style.box_shadows
    return style.display != "none" and bool((has_fill and not style.fills_text) or has_more)


class BoxImage:
    """`image` has `margin` pixels round the box, for shadows and for smooth slanted edges."""

    def __init__(
        self, element: Element, size: Pixels, scale: float, bitmap: Callable[[Url], Bitmap | None]
    ) -> None:
        self._element, self._size, self._scale, self._bitmap = element, size, scale, bitmap
        style, em = element.style, element.text.em
        radii = [
            (x.of(em, size[0] / scale) * scale, y.of(em, size[1] / scale) * scale)
            for x, y in style.radius
        ]
        self._radii = fitted(radii, *size)
        self._borders = [max(1, round(w * scale)) if w else 0 for w in element.borders]
        self.body = self._masked(self._body())
        # A mask cuts off all that lies outside the box.
        casts = [] if any(style.mask.paints) else [c for c in style.box_shadows if not c.inset]
        reaches = (max(abs(x), abs(y)) + 1.2 * b + s for x, y, b, s in map(self._measures, casts))
        self.margin = 1 + max(0, math.ceil(max(reaches, default=0)))
        self.image = self._over_shadows(casts)

    def _body(self) -> Image.Image:
        style, size = self._element.style, self._size
        image = Image.new("RGBA", size)
        if not style.fills_text:
            image = Image.new("RGBA", size, style.background_color or self._element.text.color)
            image = reduce(Image.alpha_composite, [*self._layers(style.background)][::-1], image)
        for cast in reversed([cast for cast in style.box_shadows if cast.inset]):
            hole = self._shadow_shape(cast, size, 0, -1)
            shade = tinted(ImageChops.invert(hole), cast.color or self._element.text.color)
            image = Image.alpha_composite(image, shade)
        frame = self._nine_slices(style.border_image) if style.border_image else None
        if frame is None and any(self._borders):
            image = Image.alpha_composite(image, self._border())
        if any(x and y for x, y in self._radii):
            _cut(image, rounded(size, (0, 0, *size), self._radii))
        return Image.alpha_composite(image, frame) if frame else image

    def _masked(self, image: Image.Image) -> Image.Image:
        style = self._element.style
        if masks := [layer.getchannel("A") for layer in self._layers(style.mask)]:
            join = ImageChops.multiply if style.masks_intersect else ImageChops.screen
            _cut(image, reduce(join, masks))
        return image

    def _layers(self, layers: PaintLayers) -> Iterator[Image.Image]:
        lists = (cycle(layers.sizes), cycle(layers.positions), cycle(layers.repeats))
        for paint, fit, position, repeats in zip(layers.paints, *lists, strict=False):
            bitmap = self._bitmap(paint) if isinstance(paint, Url) else None
            if paint is None or (isinstance(paint, Url) and bitmap is None):
                continue
            size, em, scale = self._tile_size(fit, bitmap), self._element.text.em, self._scale
            spare = [(self._size[axis] - size[axis]) / scale for axis in (0, 1)]
            x, y = (round(position[axis].of(em, spare[axis]) * scale) for axis in (0, 1))
            tile = self._tile(paint, bitmap, size)
            yield tile if (size, x, y) == (self._size, 0, 0) else self._tiled(tile, x, y, repeats)

    def _tile_size(self, fit: Pair | str, bitmap: Bitmap | None) -> Pixels:
        scale = self._scale
        box = (self._size[0] / scale, self._size[1] / scale)
        own = bitmap.size if bitmap else box
        if isinstance(fit, str):
            factors = [(max if fit == "cover" else min)(box[0] / own[0], box[1] / own[1])] * 2
        else:
            given = {n: self._element.px(fit[n], box[n]) / own[n] for n in (0, 1) if fit[n]}
            factors = [given.get(n, given.get(1 - n, 1.0) if bitmap else 1.0) for n in (0, 1)]
        width, height = (round(min(max(own[n] * factors[n], 0), 4096) * scale) for n in (0, 1))
        return max(1, width), max(1, height)

    def _tile(self, paint: Paint, bitmap: Bitmap | None, size: Pixels) -> Image.Image:
        if not isinstance(paint, Url):
            return draw_gradient(paint, size, self._element.text.em, self._scale)
        assert bitmap
        return bitmap.image.resize(size, Image.Resampling.BILINEAR).convert("RGBA")

    def _tiled(self, tile: Image.Image, x: int, y: int, repeats: tuple[bool, bool]) -> Image.Image:
        width, height = self._size
        row, layer = Image.new("RGBA", (width, tile.height)), Image.new("RGBA", self._size)
        for left in range(x % tile.width - tile.width, width, tile.width) if repeats[0] else [x]:
            row.paste(tile, (left, 0))
        for top in range(y % row.height - row.height, height, row.height) if repeats[1] else [y]:
            layer.paste(row, (0, top))
        return layer

    def _border(self) -> Image.Image:
        (width, height), (top, right, bottom, left) = self._size, self._borders
        colors = [c or self._element.text.color for c in self._element.style.border_color]
        shown = [side for side in (1, 3, 0, 2) if self._borders[side]]
        image = Image.new("RGBA", self._size, colors[shown[-1]])
        strips = (
            (0, 0, width, top),
            (width - right, 0, width, height),
            (0, height - bottom, width, height),
            (0, 0, left, height),
        )
        for side in shown:
            image.paste(colors[side], strips[side])
        insets = ((left, top), (right, top), (right, bottom), (left, bottom))
        radii = [(x - a, y - b) for (x, y), (a, b) in zip(self._radii, insets, strict=True)]
        inside = rounded(self._size, (left, top, width - right, height - bottom), radii)
        _cut(image, ImageChops.invert(inside))
        return image

    def _nine_slices(self, paint: Paint) -> Image.Image | None:
        style, size, scale = self._element.style, self._size, self._scale
        if not isinstance(paint, Url):
            source, own = self._tile(paint, None, size), (size[0] / scale, size[1] / scale)
        elif bitmap := self._bitmap(paint):
            source, own = bitmap.image, bitmap.size
        else:
            return None
        widths = self._borders
        if style.border_image_width:
            widths = [round(self._element.px(w) * scale) for w in style.border_image_width]
        cuts, places = [], []
        for axis, sides in enumerate(((3, 1), (0, 2))):
            whole, density = source.size[axis], source.size[axis] / own[axis]
            first, last = (
                math.ceil(style.border_slice[n].of(0, own[axis]) * density) for n in sides
            )
            first, last = min(max(first, 0), whole), min(max(last, 0), whole)
            cuts.append([(0, first), (first, whole - last), (whole - last, whole)])
            first, last = (min(max(widths[n], 0), size[axis] // 2) for n in sides)
            places.append([(0, first), (first, size[axis] - last), (size[axis] - last, size[axis])])
        image = Image.new("RGBA", size)
        for column, row in product(range(3), repeat=2):
            spans = (cuts[0][column], cuts[1][row], places[0][column], places[1][row])
            is_drawn = style.border_image_fills or (column, row) != (1, 1)
            if is_drawn and all(start < end for start, end in spans):
                (a, c), (b, d), (left, right), (top, bottom) = spans
                piece = source.crop((a, b, c, d))
                piece = piece.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
                image.paste(piece.convert("RGBA"), (left, top))
        return image

    def _over_shadows(self, casts: list[CssShadow]) -> Image.Image:
        margin, (width, height) = self.margin, self._size
        image = Image.new("RGBA", (width + 2 * margin, height + 2 * margin))
        if not casts:
            image.paste(self.body, (margin, margin))
            return image
        for cast in reversed(casts):
            shape = self._shadow_shape(cast, image.size, margin, 1)
            image.alpha_composite(tinted(shape, cast.color or self._element.text.color))
        box = (margin, margin, margin + width, margin + height)
        _cut(image, ImageChops.invert(rounded(image.size, box, self._radii)))
        image.alpha_composite(self.body, (margin, margin))
        return image

    def _shadow_shape(
        self, cast: CssShadow, size: Pixels, margin: int, outwards: int
    ) -> Image.Image:
        x, y, blur, spread = self._measures(cast)
        spread, room = spread * outwards, max(0, blur)  # The blur must see past the image's edge.
        left, top = room + margin + x - spread, room + margin + y - spread
        box = (left, top, left + self._size[0] + 2 * spread, top + self._size[1] + 2 * spread)
        radii = [(a + spread, b + spread) if a and b else (0.0, 0.0) for a, b in self._radii]
        shape = rounded((size[0] + 2 * room, size[1] + 2 * room), box, radii)
        if blur > 0:
            shape = shape.filter(ImageFilter.GaussianBlur(blur / 2))
        return shape.crop((room, room, room + size[0], room + size[1]))

    def _measures(self, cast: CssShadow) -> list[int]:
        lengths = map(self._element.px, (cast.x, cast.y, cast.blur, cast.spread))
        return [
            round(min(max(n, -_FARTHEST_SHADOW), _FARTHEST_SHADOW) * self._scale) for n in lengths
        ]


def _cut(image: Image.Image, mask: Image.Image) -> None:
    image.putalpha(ImageChops.multiply(image.getchannel("A"), mask))
