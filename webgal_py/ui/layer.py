"""The interface of everything that the screen draws over the stage."""

import math
from collections.abc import Collection
from concurrent.futures import Future
from typing import Any

from webgal_py.story.runner import Batch
from webgal_py.ui.widgets.image import UiImage


class ScreenLayer:
    """A layer overrides what it needs. By default it only keeps its `images` loading."""

    images: Collection[UiImage] = ()

    @property
    def jobs(self) -> list[Future[Any]]:
        return [image.job for image in self.images if image.job]

    @property
    def is_loading(self) -> bool:
        return any(image.is_loading for image in self.images)

    @property
    def moves_until(self) -> float:
        return math.inf

    def show(self, batch: Batch, now: float) -> None:
        """Follow the story to its next batch."""

    def jump(self, batch: Batch, now: float) -> None:
        """Called before `show` where the batch does not follow from the last."""

    def update(self, now: float, *, wait: bool) -> bool:
        """True if the picture changed other than by an animation. `wait` is for headless tools."""
        return sum(image.update(now) for image in self.images) > 0

    def draw(self, now: float) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Snap animations to their ends, as a click does."""

    def pause(self) -> None:
        """A menu has opened."""

    def resume(self, now: float, paused_for: float) -> None:
        """The last menu has closed."""

    def close(self) -> None:
        """Free what it holds."""


class Cover(ScreenLayer):
    """An intro or a video. It hides the other layers and takes the clicks."""

    is_skippable = is_opaque = True

    @property
    def ends_at(self) -> float:
        """When it is over with no click; infinity while that is never or not known."""
        return math.inf

    def click(self, now: float) -> bool:
        """True if play should go on."""
        return self.is_skippable
