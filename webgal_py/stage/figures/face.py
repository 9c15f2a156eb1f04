"""Blinking and talking: passing variants of the picture on stage, which the story never sees."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from webgal_py.compositor.picture import Picture
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Ticket
from webgal_py.stage.figures.blinking import lids_at, next_lid_change
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.upload import UploadedPicture


class FaceVariant(NamedTuple):
    """Items or files. An empty one leaves the picture's own."""

    eyes: str = ""
    mouth: str = ""


class FaceVariants(NamedTuple):
    """What a face can do, from least to most, and how to get a picture of it."""

    eyes: tuple[str, ...]  # the steps of a blink
    mouths: tuple[str, ...]  # the first is for the pauses in speech
    request: Callable[[Picture, FaceVariant], Ticket[Picture]]


class FaceAnimator:
    def __init__(
        self,
        own: Picture,
        variants: FaceVariants,
        seed: str,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.is_behind = False
        self._own = own
        self._variants = variants
        self._seed = seed
        self._report = report
        # None stands for a broken one.
        self._pictures: dict[FaceVariant, Picture | None] = {FaceVariant(): own}
        self._coming: tuple[FaceVariant, Ticket[Picture]] | None = None
        self._blinks = False

    @property
    def job(self) -> Future[Picture] | None:
        return self._coming[1].future if self._coming else None

    def update(self, upload: UploadedPicture, frame: FrameContext) -> bool:
        self._blinks = frame.blinks and bool(self._variants.eyes)
        wanted = self._variant(frame)
        best_first = [wanted, wanted._replace(mouth=""), wanted._replace(eyes=""), FaceVariant()]
        self._fetch(best_first if frame.exact else [*best_first, *self._likely()], frame)
        return upload.redraw(next(filter(None, map(self._pictures.get, best_first))))

    def next_change(self, now: float) -> float:
        steps = len(self._variants.eyes)
        return next_lid_change(self._seed, steps, now) if self._blinks else math.inf

    def close(self) -> None:
        if self._coming:
            self._coming[1].release()
            self._coming = None

    def _variant(self, frame: FrameContext) -> FaceVariant:
        eyes, mouths, _ = self._variants
        lids = lids_at(self._seed, len(eyes), frame.now) if self._blinks else 0
        variant = FaceVariant(eyes[lids - 1] if lids else "")
        if frame.mouth is None:
            return variant
        step = min(max(0, int(frame.mouth * len(mouths))), len(mouths) - 1)
        return variant._replace(mouth=mouths[step])

    def _likely(self) -> list[FaceVariant]:
        """Made ahead, for a blink is over before a late picture of it would arrive."""
        eyes, mouths, _ = self._variants
        blinks = [FaceVariant(eyes=step) for step in eyes if self._blinks]
        return [*blinks, *(FaceVariant(mouth=step) for step in mouths)]

    def _fetch(self, wanted: list[FaceVariant], frame: FrameContext) -> None:
        self._collect()
        for variant in wanted:
            if frame.loader_is_free and not self._coming and variant not in self._pictures:
                self._coming = variant, self._variants.request(self._own, variant)
                self._collect()
        self.is_behind = bool(self._coming) or any(g not in self._pictures for g in wanted)

    def _collect(self) -> None:
        if self._coming and self._coming[1].future.done():
            variant, picture = self._coming[0], self._coming[1].future.result()
            self.close()
            for problem in picture.problems:
                self._report(problem)
            self._pictures[variant] = None if picture.problems else picture
