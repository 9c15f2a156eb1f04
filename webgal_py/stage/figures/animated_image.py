"""Plays an animated image. The loader makes each frame while the one before it shows."""

import math
from concurrent.futures import Future
from typing import Any

from webgal_py.compositor.picture import Picture
from webgal_py.compositor.service import Compositor
from webgal_py.media.animated_image import AnimatedImage
from webgal_py.media.loader import Ticket
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.upload import UploadedPicture

# Frames build on each other. Without a bound, a slow machine would fall ever further behind.
_LONGEST_LEAP = 4


class AnimatedImagePlayer:
    def __init__(self, compositor: Compositor, first: Picture, start: float) -> None:
        self.is_behind = True
        self._compositor = compositor
        self._start = start
        self._opening: Ticket[AnimatedImage | None] | None = compositor.request_animation(first)
        self._image: AnimatedImage | None = None
        self._coming: tuple[int, Ticket[Picture]] | None = None
        self._shown = 0

    @property
    def job(self) -> Future[Any] | None:
        ticket = self._coming[1] if self._coming else self._opening
        return ticket.future if ticket else None

    def update(self, upload: UploadedPicture, context: FrameContext) -> bool:
        if self._opening and self._opening.future.done():
            self._image, self.is_behind = self._opening.future.result(), False
            self.close()
        if self._image is None:
            return False
        due, changed = self._image.index_at(context.now - self._start), False
        if self._coming and self._coming[1].future.done() and due != self._shown:
            self._shown, frame = self._coming[0], self._coming[1].future.result()
            changed = not frame.problems and upload.redraw(frame)
            self.close()
        lag = (due - self._shown) % len(self._image)
        if self._coming is None:
            leap = max(1, lag if context.exact else min(lag, _LONGEST_LEAP))
            index = (self._shown + leap) % len(self._image)
            self._coming = index, self._compositor.request_frame(upload.picture, self._image, index)
        self.is_behind = lag > 0
        return changed

    def next_change(self, now: float) -> float:
        if self._image is None:
            return math.inf
        # Rounding must not put the change at `now` itself.
        return now + max(self._image.time_left(now - self._start), 0.01)

    def close(self) -> None:
        if ticket := self._coming[1] if self._coming else self._opening:
            ticket.release()
        self._coming = self._opening = None
