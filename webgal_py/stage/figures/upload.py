"""A picture on the GPU. Tiles that are there already are never sent again."""

from dataclasses import replace

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Picture, Size
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Quad
from webgal_py.stage.surfaces import Surface, Texture

_UPLOAD_BYTES_A_FRAME = 4 * 1024 * 1024


class UploadedPicture:
    def __init__(self, picture: Picture, basis: "UploadedPicture | None") -> None:
        self.picture = picture
        self.drawn = picture  # what the texture holds: the picture, or a moment of its life
        self.texture = Texture(*_texels(picture).size)
        # What the texture covers, in the picture's own pixels.
        self.extent = _texels(picture).enlarged(picture.reduction)
        old = basis.drawn.tiles if basis and basis.extent == self.extent else {}
        shared = {place for place, tile in picture.tiles.items() if old.get(place) is tile}
        if basis and shared and old.keys() <= picture.tiles.keys():
            self.texture.copy(basis.texture.surface)
        else:
            self.texture.surface.clear()
            shared = set()
        self.unsent = [place for place in picture.tiles if place not in shared]

    def send_some(self) -> None:
        sent = 0
        while self.unsent and sent < _UPLOAD_BYTES_A_FRAME:
            place = self.unsent.pop()
            self.texture.write(place.within(_texels(self.picture)), self.picture.tiles[place])
            sent += len(self.picture.tiles[place])

    def redraw(self, picture: Picture) -> bool:
        """Hold another picture of the same size. True if any pixel changed."""
        old, new = self.drawn.tiles, picture.tiles
        if picture.reduction != self.drawn.reduction:
            self._resize(_texels(picture).size)
            self.texture.surface.clear()
            self.extent, old = _texels(picture).enlarged(picture.reduction), {}
        changed = [place for place in {*old, *new} if old.get(place) != new.get(place)]
        for place in changed:
            tile = new.get(place) or bytes(len(old[place]))
            self.texture.write(place.within(_texels(picture)), tile)
        self.drawn = picture
        return bool(changed)

    def stretch(self, size: Size, pixels: bytes) -> None:
        """Hold premultiplied RGBA of any size, stretched over the whole picture."""
        self._resize(size)
        self.texture.write(Box(0, 0, *size), pixels)
        self.extent = self.picture.area
        self.drawn = replace(self.picture, tiles={}, boxes=(self.extent,))

    def surface_for(self, area: Box, bounds: Box, size: Size) -> Surface:
        """Hold only that area, at that size, to be drawn to. `bounds` is what will be covered."""
        self._resize(size)
        self.extent, self.drawn = area, replace(self.picture, boxes=(bounds,))
        return self.texture.surface

    def quad(self, bounds: Box | None, matrix: Matrix) -> Quad | None:
        """Only the part of the canvas that holds anything is drawn."""
        if bounds is None:
            return None
        rect = Rect(*bounds).grown(2 * self.picture.reduction).clipped(Rect(*self.picture.area))
        rect = rect.clipped(Rect(*self.extent))
        in_texture = rect.moved(-self.extent.left, -self.extent.top).over(*self.extent.size)
        return Quad(self.texture, rect, in_texture, matrix.after(from_canvas(self.picture)))

    def _resize(self, size: Size) -> None:
        if size != (self.texture.width, self.texture.height):
            self.texture.delete()
            self.texture = Texture(*size)


def from_canvas(picture: Picture) -> Matrix:
    """From the canvas to the picture's own rectangle: flipped, and moved if it is a portrait."""
    (left, top), mirror_x = picture.corner, picture.mirror_x
    if mirror_x is None:
        return Matrix(x0=-left, y0=-top)
    return Matrix(xx=-1, x0=2 * mirror_x - left, y0=-top)


def _texels(picture: Picture) -> Box:
    return picture.area.reduced(picture.reduction)
