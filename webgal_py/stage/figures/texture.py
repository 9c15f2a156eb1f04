"""A figure's picture on the GPU: uploaded a little each frame, cross-blended when it changes."""

from collections.abc import Callable
from dataclasses import dataclass

from webgal_py.compositor.box import around
from webgal_py.compositor.picture import MediaKind, Picture, Size
from webgal_py.stage.figures.upload import UploadedPicture
from webgal_py.stage.geometry import Matrix
from webgal_py.stage.painter import Quad

# Pictures of two sizes have no pixels to pair, so one fades out while the other fades in.
_FADE_MS = 300.0


@dataclass(slots=True)
class _Blend:
    previous: UploadedPicture
    start: float
    duration: float

    def progress(self, now: float) -> float:
        return min(1.0, (now - self.start) / self.duration)


class FigureTexture:
    def __init__(self) -> None:
        self.shown: UploadedPicture | None = None
        self._coming: UploadedPicture | None = None
        self._blend: _Blend | None = None

    @property
    def picture(self) -> Picture | None:
        return self.shown.picture if self.shown else None

    @property
    def is_uploading(self) -> bool:
        return self._coming is not None

    @property
    def blends_until(self) -> float:
        return self._blend.start + self._blend.duration if self._blend else 0.0

    @property
    def _fades(self) -> bool:
        old, new = self._blend and self._blend.previous, self.shown
        if not (old and new):
            return False
        before, after = (
            (u.picture.size, u.picture.area, u.extent[:2], u.picture.mirror_x) for u in (old, new)
        )
        return before != after

    def update(self, wanted: Picture | None, blend: float, now: float) -> bool:
        """Work towards showing `wanted`. True if it has just taken its place."""
        if self._blend and now >= self.blends_until:
            self.finish_blend()
        if self._coming and self._coming.picture is not wanted:
            self._coming.texture.delete()
            self._coming = None
        if wanted is None or wanted is self.picture:
            return False
        if (
            self.shown
            and wanted.kind is not MediaKind.STILL
            and self.shown.picture.spec == wanted.spec
        ):
            self.shown.picture = wanted  # Its next frame brings the new sharpness.
            return False
        self._coming = self._coming or UploadedPicture(wanted, self.shown)
        self._coming.send_some()
        if self._coming.unsent:
            return False
        old, self.shown, self._coming = self.shown, self._coming, None
        if old and old.picture.spec == wanted.spec:  # Only its sharpness changed.
            old.texture.delete()
        elif old:
            self._blend_from(old, blend, now)
        return True

    def take_over(self, other: "FigureTexture", duration: float, now: float) -> None:
        """Cross-blend from what `other` shows, which leaves it empty."""
        if other.shown:
            self._blend_from(other.shown, duration, now)
            other.shown = None

    def take_previous(self) -> UploadedPicture | None:
        """End the blend, and hand over the picture that it was from."""
        blend, self._blend = self._blend, None
        return blend.previous if blend else None

    def finish_blend(self) -> None:
        if self._blend:
            self._blend.previous.texture.delete()
            self._blend = None

    def quad(self, matrix: Matrix, now: float) -> Quad | None:
        if self.shown is None:
            return None
        if self._blend is None or self._fades:
            return self.shown.quad(self.shown.drawn.bounds, matrix)
        previous, (width, height) = self._blend.previous, self.shown.extent.size
        quad = self.shown.quad(around([self.shown.drawn.bounds, previous.drawn.bounds]), matrix)
        return quad and quad._replace(
            previous=previous.texture,
            previous_uv_scale=(width / previous.extent.size[0], height / previous.extent.size[1]),
            progress=self._blend.progress(now),
        )

    def layers(self, place: Callable[[Size], Matrix], now: float) -> list[tuple[Quad, float]]:
        """All that it shows, back to front, with opacities. `place` puts a size on the stage."""
        if self.shown is None:
            return []
        layers = [(self.quad(place(self.shown.picture.size), now), 1.0)]
        if self._blend and self._fades:
            old, progress = self._blend.previous, self._blend.progress(now)
            parting = old.quad(old.drawn.bounds, place(old.picture.size))
            layers = [(parting, 1 - progress**3), (layers[0][0], progress)]
        return [(quad, opacity) for quad, opacity in layers if quad]

    def close(self) -> None:
        self.finish_blend()
        for upload in (self.shown, self._coming):
            if upload:
                upload.texture.delete()
        self.shown = self._coming = None

    def _blend_from(self, old: UploadedPicture, duration: float, now: float) -> None:
        if self._blend and self._blend.progress(now) < 0.5:
            # The picture before `old` is still the one that mostly shows.
            old, self._blend.previous = self._blend.previous, old
        self.finish_blend()
        self._blend = _Blend(old, now, duration)
        if self._fades:
            self._blend.duration = _FADE_MS
        if duration <= 0:
            self.finish_blend()
