"""One `-transition` on screen: what was there and what comes are drawn apart, then mixed."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from webgal_py.compositor.picture import DisplaySize, image_spec
from webgal_py.compositor.requester import PictureRequester
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.motion.transform import Transform
from webgal_py.motion.transition import FADE, FOLDER, IMAGE
from webgal_py.stage.figures.texture import FigureTexture
from webgal_py.stage.figures.upload import UploadedPicture
from webgal_py.stage.filters.passes import passes_for
from webgal_py.stage.filters.pipeline import Filters
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import Painter, Quad, layer_quad
from webgal_py.stage.surfaces import Surface
from webgal_py.story.cues import Reveal

Layers = Sequence[tuple[Quad, Transform]]
_CELL_REACH = 56.0  # how far `pixelate` draws outside a figure


class RunningTransition:
    def __init__(
        self, cue: Reveal, compositor: Compositor, report: Callable[[Diagnostic], None]
    ) -> None:
        self.start: float | None = None  # It waits for its pictures.
        self.replaced: list[int] = []  # the serials of the figures that give way
        self.previous: UploadedPicture | None = None  # or the figure's own picture that does
        self._transition = cue.transition
        self._requester, self._mask = PictureRequester(compositor, report), FigureTexture()
        if cue.transition.kind == IMAGE:
            self._requester.want(image_spec(FOLDER, cue.transition.image), cue.origin)

    @property
    def end(self) -> float:
        return 0.0 if self.start is None else self.start + self._transition.duration

    @property
    def job(self) -> Future[Any] | None:
        return self._requester.job

    @property
    def is_loading(self) -> bool:
        return self._requester.is_behind or self._mask.is_uploading

    def load(self, view: DisplaySize, now: float) -> None:
        if self._requester.is_behind:
            self._requester.poll(view._replace(cover=True))
        self._mask.update(self._requester.picture, 0.0, now)
        if not self._requester.is_behind:
            self._requester.stop()  # Its sharpness need not follow the window.

    def draw(
        self,
        sides: tuple[Layers, Layers],
        blend: str,
        drawing: tuple[Painter, Filters, Surface],
        now: float,
        *,
        spans_stage: bool,
    ) -> None:
        """`sides` is what was there and what comes. It crosses the stage, or only those."""
        (painter, filters, surface), stage = drawing, drawing[2].stage
        layers = [*sides[0], *sides[1]]
        frame = stage if spans_stage else _around(layers).clipped(stage)
        if min(frame.width, frame.height) < 1e-3:
            return
        textures = []
        for name, side in zip(("before", "after"), sides, strict=True):
            textures.append(texture := filters.layer(name, surface))
            for quad, pose in side:
                filters.draw(quad, pose, "normal", texture.surface._replace(stage=stage))
        kind, uniforms = self._shading(now)
        if kind == "iris" and not sides[1]:  # Else it would make a hole in whoever leaves.
            kind = "iris-closing"
        uniforms |= {"frame": frame, "pixel_size": 1 / surface.scale, "opacity": 1.0, "before": 1}
        spreads = any(passes_for(pose, stage) for _, pose in layers)
        area = stage if spreads else frame.grown(_CELL_REACH).clipped(stage)
        textures[0].bind(1)
        textures[1].bind()
        surface.bind()
        uv = layer_quad(textures[1], area, stage).uv
        painter.shade(
            ("transition", kind.upper().replace("-", "_")), area, uv, uniforms, blend=blend
        )

    def close(self) -> None:
        self._requester.stop()
        self._mask.close()
        if self.previous:
            self.previous.texture.delete()

    def _shading(self, now: float) -> tuple[str, dict[str, object]]:
        """The kind and its uniforms; it binds the mask. One that could not be read gives a fade."""
        kind, duration, ease, softness, _ = self._transition
        share = min(1.0, (now - (self.start or 0.0)) / duration) if duration else 1.0
        progress = min(max(ease(max(0.0, share)), 0.0), 1.0)
        uniforms: dict[str, object] = {"progress": progress, "softness": softness}
        if kind != IMAGE:
            return kind, uniforms
        mask = self._mask.shown
        if mask is None or mask.picture.problems:
            return FADE, uniforms
        mask.texture.bind(2)
        scale = tuple(a / b for a, b in zip(mask.picture.size, mask.extent.size, strict=True))
        return kind, uniforms | {"mask": 2, "mask_uv_scale": scale}


def _around(layers: Layers) -> Rect:
    boxes = [quad.matrix.bounds(quad.rect) for quad, _ in layers] or [Rect(0, 0, 0, 0)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
