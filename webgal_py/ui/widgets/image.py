"""An image that belongs to the interface, loaded as the stage loads its own."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from webgal_py.compositor.picture import DisplaySize, PictureSpec, image_spec
from webgal_py.compositor.requester import PictureRequester
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.motion.transform import DEFAULT
from webgal_py.stage.figures.texture import FigureTexture
from webgal_py.stage.geometry import Rect, posed
from webgal_py.stage.surfaces import max_texture_edge
from webgal_py.story.state import Asset
from webgal_py.ui.widgets.brush import Brush


class UiImage:
    """It covers `area`, or fits inside it and stands on its bottom edge. None is the stage."""

    def __init__(
        self,
        brush: Brush,
        compositor: Compositor,
        report: Callable[[Diagnostic], None],
        folder: str,
        area: Rect | None,
        *,
        cover: bool = False,
    ) -> None:
        self._brush = brush
        self._new_requester = partial(PictureRequester, compositor, report)
        self._folder = folder
        self._area, self._covers, self._max_edge = area, cover, max_texture_edge()
        self._asset: Asset | None = None
        self._requester: PictureRequester | None = None
        self._texture = FigureTexture()

    @property
    def job(self) -> Future[Any] | None:
        return self._requester.job if self._requester else None

    @property
    def is_loading(self) -> bool:
        return self._texture.is_uploading or bool(
            self.job or (self._requester and self._requester.is_behind)
        )

    @property
    def has_picture(self) -> bool:
        return bool(self._texture.picture and not self._texture.picture.problems)

    @property
    def _size_in_pixels(self) -> DisplaySize:
        area, scale = self._area or self._brush.stage, self._brush.scale
        return DisplaySize(area.width * scale, area.height * scale, self._covers, self._max_edge)

    def need(self, asset: Asset) -> tuple[PictureSpec, DisplaySize]:
        """What it would ask for, to show that."""
        return image_spec(self._folder, asset.file), self._size_in_pixels

    def show(self, asset: Asset | None) -> None:
        """One image stays until the next is ready."""
        if asset == self._asset:
            return
        if self._requester:
            self._requester.stop()
        self._asset, self._requester = asset, self._new_requester() if asset else None
        if asset and self._requester:
            self._requester.want(image_spec(self._folder, asset.file), asset.origin)
        else:
            self._texture.close()

    def update(self, now: float) -> bool:
        if self._requester is None:
            return False
        self._requester.poll(self._size_in_pixels)
        return self._texture.update(self._requester.picture, 0.0, now)

    def draw(self, now: float, opacity: float = 1.0, area: Rect | None = None) -> None:
        """`area` moves it, for this frame."""
        if self._texture.picture is None:
            return
        area, size = area or self._area or self._brush.stage, self._texture.picture.size
        fit = DisplaySize(area.width, area.height, self._covers).scale_for(size)
        y = area.bottom - min(area.height, size[1] * fit) / 2
        if quad := self._texture.quad(
            posed(DEFAULT, size, fit, area.left + area.width / 2, y), now
        ):
            self._brush.picture(quad, opacity)
