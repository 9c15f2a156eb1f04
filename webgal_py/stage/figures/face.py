"""Blinking and talking: passing variants of the picture on stage, which the story never sees."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from webgal_py.character.items import Items, dress
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.picture import Picture, character_spec, failed
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.media.loader import Ticket, ready
from webgal_py.stage.figures.blinking import lids_at, next_lid_change
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.upload import UploadedPicture
from webgal_py.story.state import FaceSprites

_MOST_STEPS = 8


class FaceVariant(NamedTuple):
    """Items or files. An empty one leaves the picture's own."""

    eyes: str = ""
    mouth: str = ""


class FaceVariants(NamedTuple):
    """What a face can do, from least to most, and how to get a picture of it."""

    eyes: tuple[str, ...]  # the steps of a blink
    mouths: tuple[str, ...]  # the first is for the pauses in speech
    request: Callable[[Picture, FaceVariant], Ticket[Picture]]


def character_repertoire(
    compositor: Compositor, template: CharacterTemplate, items: Items
) -> FaceVariants | None:
    def request(own: Picture, variant: FaceVariant) -> Ticket[Picture]:
        try:
            worn = dress(template, items, tuple(f"+{item}" for item in variant if item))
            return compositor.request_variant(own, character_spec(template, worn))
        except GameError as error:
            return ready(failed(own.spec, error.diagnostic))

    if not (template.blink or template.talk):
        return None
    return FaceVariants(_thinned(template.blink), ("", *_thinned(template.talk)), request)


def sprite_repertoire(compositor: Compositor, sprites: FaceSprites) -> FaceVariants | None:
    def request(own: Picture, variant: FaceVariant) -> Ticket[Picture]:
        return compositor.request_stand_in(own, tuple(filter(None, variant)))

    if not any(sprites):
        return None
    eyes = (sprites.eyes_open, sprites.eyes_close) if sprites.eyes_close else ()
    opened = filter(None, (sprites.mouth_half_open, sprites.mouth_open))
    return FaceVariants(tuple(filter(None, eyes)), (sprites.mouth_close, *opened), request)


def _thinned(steps: tuple[str, ...]) -> tuple[str, ...]:
    """No more steps than can be seen, with the last among them."""
    return steps[:: -math.ceil(len(steps) / _MOST_STEPS)][::-1] if steps else ()


class FaceAnimator:
    def __init__(
        self,
        own: Picture,
        repertoire: FaceVariants,
        seed: str,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.is_behind = False
        self._own = own
        self._repertoire = repertoire
        self._seed = seed
        self._report = report
        self._pictures: dict[FaceVariant, Picture | None] = {
            FaceVariant(): own
        }  # None if it is broken
        self._coming: tuple[FaceVariant, Ticket[Picture]] | None = None
        self._blinks = False

    @property
    def job(self) -> Future[Picture] | None:
        return self._coming[1].future if self._coming else None

    def update(self, upload: UploadedPicture, moment: FrameContext) -> bool:
        self._blinks = moment.blinks and bool(self._repertoire.eyes)
        wanted = self._variant(moment)
        best_first = [wanted, wanted._replace(mouth=""), wanted._replace(eyes=""), FaceVariant()]
        self._fetch(best_first if moment.exact else [*best_first, *self._likely()], moment)
        return upload.redraw(next(filter(None, map(self._pictures.get, best_first))))

    def next_change(self, now: float) -> float:
        steps = len(self._repertoire.eyes)
        return next_lid_change(self._seed, steps, now) if self._blinks else math.inf

    def close(self) -> None:
        if self._coming:
            self._coming[1].release()
            self._coming = None

    def _variant(self, moment: FrameContext) -> FaceVariant:
        eyes, mouths, _ = self._repertoire
        lids = lids_at(self._seed, len(eyes), moment.now) if self._blinks else 0
        variant = FaceVariant(eyes[lids - 1] if lids else "")
        if moment.mouth is None:
            return variant
        step = min(max(0, int(moment.mouth * len(mouths))), len(mouths) - 1)
        return variant._replace(mouth=mouths[step])

    def _likely(self) -> list[FaceVariant]:
        """Made ahead, for a blink is over before a late picture of it would arrive."""
        eyes, mouths, _ = self._repertoire
        blinks = [FaceVariant(eyes=step) for step in eyes if self._blinks]
        return [*blinks, *(FaceVariant(mouth=step) for step in mouths)]

    def _fetch(self, grimaces: list[FaceVariant], moment: FrameContext) -> None:
        self._collect()
        for variant in grimaces:
            if moment.loader_is_free and not self._coming and variant not in self._pictures:
                self._coming = variant, self._repertoire.request(self._own, variant)
                self._collect()
        self.is_behind = bool(self._coming) or any(g not in self._pictures for g in grimaces)

    def _collect(self) -> None:
        if self._coming and self._coming[1].future.done():
            variant, picture = self._coming[0], self._coming[1].future.result()
            self.close()
            for problem in picture.problems:
                self._report(problem)
            self._pictures[variant] = None if picture.problems else picture
