"""A figure's picture on the GPU: uploaded a little each frame, cross-blended when it changes."""

from dataclasses import dataclass

from webgal_py.compositor.box import Box, around
from webgal_py.compositor.picture import Picture, Size
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Quad
from webgal_py.stage.surfaces import Texture

_UPLOAD_BYTES_A_FRAME = 4 * 1024 * 1024


class Upload:
    """A picture and its texture. Tiles that it shares with `basis` are not sent again."""

    def __init__(self, picture: Picture, basis: "Upload | None") -> None:
        self.picture = picture
        self.texture = Texture(*Box(0, 0, *picture.size).reduced(picture.reduction).size)
        old = basis.picture.tiles if basis else {}
        shared = {place for place, tile in picture.tiles.items() if old.get(place) is tile}
        if basis and shared and old.keys() <= picture.tiles.keys():
            self.texture.copy(basis.texture)
        else:
            self.texture.surface.clear()
            shared = set()
        self.unsent = [place for place in picture.tiles if place not in shared]

    @property
    def extent(self) -> Size:
        """The texture's size in the picture's own pixels."""
        reduction = self.picture.reduction
        return self.texture.width * reduction, self.texture.height * reduction

    def send_some(self) -> None:
        sent = 0
        while self.unsent and sent < _UPLOAD_BYTES_A_FRAME:
            place = self.unsent.pop()
            self.texture.write(place, self.picture.tiles[place])
            sent += len(self.picture.tiles[place])


@dataclass(slots=True)
class _Blend:
    previous: Upload
    start: float
    duration: float

    def progress(self, now: float) -> float:
        return (now - self.start) / self.duration


class Skin:
    def __init__(self) -> None:
        self._shown: Upload | None = None
        self._coming: Upload | None = None
        self._blend: _Blend | None = None

    @property
    def picture(self) -> Picture | None:
        return self._shown.picture if self._shown else None

    @property
    def is_uploading(self) -> bool:
        return self._coming is not None

    @property
    def blends_until(self) -> float:
        return self._blend.start + self._blend.duration if self._blend else 0.0

    def update(self, wanted: Picture | None, blend: float, now: float) -> bool:
        """Work towards showing `wanted`. True if it has just taken its place."""
        if self._blend and now >= self.blends_until:
            self.finish_blend()
        if self._coming and self._coming.picture is not wanted:
            self._coming.texture.delete()
            self._coming = None
        if wanted is None or wanted is self.picture:
            return False
        self._coming = self._coming or Upload(wanted, self._shown)
        self._coming.send_some()
        if self._coming.unsent:
            return False
        old, self._shown, self._coming = self._shown, self._coming, None
        if old and old.picture.recipe == wanted.recipe:  # Only its sharpness changed.
            old.texture.delete()
        elif old:
            self._blend_from(old, blend, now)
        return True

    def take_over(self, other: "Skin", duration: float, now: float) -> None:
        """Cross-blend from what `other` shows, which leaves it empty."""
        if other._shown:
            self._blend_from(other._shown, duration, now)
            other._shown = None

    def finish_blend(self) -> None:
        if self._blend:
            self._blend.previous.texture.delete()
            self._blend = None

    def quad(self, matrix: Matrix, now: float) -> Quad | None:
        """Only the part of the canvas that holds anything is drawn."""
        if self._shown is None:
            return None
        picture, previous = self._shown.picture, self._blend.previous if self._blend else None
        bounds = around([picture.bounds, previous.picture.bounds if previous else None])
        if bounds is None:
            return None
        rect = Rect(*bounds).grown(2 * picture.reduction).clipped(Rect(0, 0, *picture.size))
        width, height = self._shown.extent
        quad = Quad(self._shown.texture, rect, rect.over(width, height), matrix)
        if not (self._blend and previous):
            return quad
        return quad._replace(
            previous=previous.texture,
            previous_uv_scale=(width / previous.extent[0], height / previous.extent[1]),
            progress=min(1.0, self._blend.progress(now)),
        )

    def close(self) -> None:
        self.finish_blend()
        for upload in (self._shown, self._coming):
            if upload:
                upload.texture.delete()
        self._shown = self._coming = None

    def _blend_from(self, old: Upload, duration: float, now: float) -> None:
        if self._blend and self._blend.progress(now) < 0.5:
            # The picture before `old` is still the one that mostly shows.
            old, self._blend.previous = self._blend.previous, old
        self.finish_blend()
        self._blend = _Blend(old, now, duration)
        if duration <= 0:
            self.finish_blend()
