"""The images of effects and bullets. Each has its own, as an animated one has its own frame."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import Future
from typing import Any

from webgal_py.compositor.picture import DisplaySize
from webgal_py.stage.figures.kinds.image import ImageRenderer
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.story.library import Library
from webgal_py.story.state import ImageFile, Origin

_MOST_SPARES = 16


class EffectImages:
    """A spare of each that is coming loads ahead, so that a hit shows from its first frame."""

    def __init__(self, library: Library, new_image: Callable[[], ImageRenderer]) -> None:
        self._library, self._new_image = library, new_image
        self._in_use: dict[tuple[Hashable, str], ImageRenderer] = {}
        self._spares: dict[str, ImageRenderer] = {}

    @property
    def jobs(self) -> list[Future[Any]]:
        return [job for image in self._all for job in image.jobs]

    @property
    def is_loading(self) -> bool:
        return any(image.is_loading for image in self._all)

    @property
    def _all(self) -> list[ImageRenderer]:
        return [*self._in_use.values(), *self._spares.values()]

    def get(self, key: Hashable, asset: str) -> ImageRenderer | None:
        return self._in_use.get((key, asset))

    def expect(self, assets: Iterable[str]) -> None:
        coming = list(dict.fromkeys(assets))[:_MOST_SPARES]
        for asset in self._spares.keys() - set(coming):
            self._spares.pop(asset).close()
        for asset in coming:
            if asset not in self._spares and (image := self._load(asset)):
                self._spares[asset] = image

    def update(
        self, ages: Mapping[tuple[Hashable, str], float], fit: DisplaySize, *, exact: bool
    ) -> bool:
        """`ages` is by key and asset, since a key may be used again. True if a picture changed."""
        for gone in self._in_use.keys() - ages.keys():
            self._in_use.pop(gone).close()
        changed = False
        for (key, asset), age in ages.items():
            if image := self.get(key, asset) or self._take(asset):
                self._in_use[key, asset] = image
                changed |= image.fetch(fit, 0.0, 0.0)
                changed |= image.animate(FrameContext(age, exact, False, None, True))
        for spare in self._spares.values():
            spare.fetch(fit, 0.0, 0.0)
            spare.animate(FrameContext(0.0, exact, False, None, True))
        return changed

    def close(self) -> None:
        for image in self._all:
            image.close()
        self._in_use, self._spares = {}, {}

    def _take(self, asset: str) -> ImageRenderer | None:
        image = self._load(asset)
        if image and asset in self._spares:
            image, self._spares[asset] = self._spares[asset], image
        return image

    def _load(self, asset: str) -> ImageRenderer | None:
        path = self._library.skills.picture(asset)
        if path is None:
            return None
        image = self._new_image()
        image.show(ImageFile(path), Origin())
        return image
