"""Blinking and talking: passing variants of the picture on stage, which the story never sees."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from webgal_py.character.items import Items, dress
from webgal_py.character.template import Template
from webgal_py.compositor.picture import Picture, character_recipe, failed
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.media.loader import Ticket, ready
from webgal_py.stage.blinking import lids_at, next_lid_change
from webgal_py.stage.live import Moment
from webgal_py.stage.upload import Upload
from webgal_py.story.state import FaceSprites

_MOST_STEPS = 8


class Grimace(NamedTuple):
    """Items or files. An empty one leaves the picture's own."""

    eyes: str = ""
    mouth: str = ""


class Repertoire(NamedTuple):
    """What a face can do, from least to most, and how to get a picture of it."""

    eyes: tuple[str, ...]  # the steps of a blink
    mouths: tuple[str, ...]  # the first is for the pauses in speech
    request: Callable[[Picture, Grimace], Ticket[Picture]]


def character_repertoire(
    compositor: Compositor, template: Template, items: Items
) -> Repertoire | None:
    def request(own: Picture, grimace: Grimace) -> Ticket[Picture]:
        try:
            worn = dress(template, items, tuple(f"+{item}" for item in grimace if item))
            return compositor.request_variant(own, character_recipe(template, worn))
        except GameError as error:
            return ready(failed(own.recipe, error.diagnostic))

    if not (template.blink or template.talk):
        return None
    return Repertoire(_thinned(template.blink), ("", *_thinned(template.talk)), request)


def sprite_repertoire(compositor: Compositor, sprites: FaceSprites) -> Repertoire | None:
    def request(own: Picture, grimace: Grimace) -> Ticket[Picture]:
        return compositor.request_stand_in(own, tuple(filter(None, grimace)))

    if not any(sprites):
        return None
    eyes = (sprites.eyes_open, sprites.eyes_close) if sprites.eyes_close else ()
    opened = filter(None, (sprites.mouth_half_open, sprites.mouth_open))
    return Repertoire(tuple(filter(None, eyes)), (sprites.mouth_close, *opened), request)


def _thinned(steps: tuple[str, ...]) -> tuple[str, ...]:
    """No more steps than can be seen, with the last among them."""
    return steps[:: -math.ceil(len(steps) / _MOST_STEPS)][::-1] if steps else ()


class Face:
    def __init__(
        self, own: Picture, repertoire: Repertoire, seed: str, report: Callable[[Diagnostic], None]
    ) -> None:
        self.is_behind = False
        self._own = own
        self._repertoire = repertoire
        self._seed = seed
        self._report = report
        self._pictures: dict[Grimace, Picture | None] = {Grimace(): own}  # None if it is broken
        self._coming: tuple[Grimace, Ticket[Picture]] | None = None
        self._blinks = False

    @property
    def job(self) -> Future[Picture] | None:
        return self._coming[1].future if self._coming else None

    def update(self, upload: Upload, moment: Moment) -> bool:
        self._blinks = moment.blinks and bool(self._repertoire.eyes)
        wanted = self._grimace(moment)
        best_first = [wanted, wanted._replace(mouth=""), wanted._replace(eyes=""), Grimace()]
        self._fetch(best_first if moment.exact else [*best_first, *self._likely()], moment)
        return upload.redraw(next(filter(None, map(self._pictures.get, best_first))))

    def next_change(self, now: float) -> float:
        steps = len(self._repertoire.eyes)
        return next_lid_change(self._seed, steps, now) if self._blinks else math.inf

    def close(self) -> None:
        if self._coming:
            self._coming[1].release()
            self._coming = None

    def _grimace(self, moment: Moment) -> Grimace:
        eyes, mouths, _ = self._repertoire
        lids = lids_at(self._seed, len(eyes), moment.now) if self._blinks else 0
        grimace = Grimace(eyes[lids - 1] if lids else "")
        if moment.mouth is None:
            return grimace
        step = min(max(0, int(moment.mouth * len(mouths))), len(mouths) - 1)
        return grimace._replace(mouth=mouths[step])

    def _likely(self) -> list[Grimace]:
        """Made ahead, for a blink is over before a late picture of it would arrive."""
        eyes, mouths, _ = self._repertoire
        blinks = [Grimace(eyes=step) for step in eyes if self._blinks]
        return [*blinks, *(Grimace(mouth=step) for step in mouths)]

    def _fetch(self, grimaces: list[Grimace], moment: Moment) -> None:
        self._collect()
        for grimace in grimaces:
            if moment.loader_is_free and not self._coming and grimace not in self._pictures:
                self._coming = grimace, self._repertoire.request(self._own, grimace)
                self._collect()
        self.is_behind = bool(self._coming) or any(g not in self._pictures for g in grimaces)

    def _collect(self) -> None:
        if self._coming and self._coming[1].future.done():
            grimace, picture = self._coming[0], self._coming[1].future.result()
            self.close()
            for problem in picture.problems:
                self._report(problem)
            self._pictures[grimace] = None if picture.problems else picture
