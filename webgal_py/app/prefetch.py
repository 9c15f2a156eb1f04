"""Gets the pictures, models, voices and text of coming lines ready while the player reads."""

import math
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from webgal_py.app.screen import Screen
from webgal_py.compositor.picture import DisplaySize, Picture, PictureSpec
from webgal_py.media.loader import Ticket
from webgal_py.stage.figures.prefetched_models import ModelEntry, entering_models
from webgal_py.story.cues import PlayEffect, Speak
from webgal_py.story.look_ahead import batches_after
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Batch
from webgal_py.story.state import State, Track

_DELAY_MS = 120.0  # A player who leaves a line sooner is not reading.
_POLL_MS = 25.0
_MOST_PICTURES, _MOST_SOUNDS = 8, 3
Need = tuple[PictureSpec, DisplaySize] | None  # None only gives the frame its turn


class Prefetcher:
    """One job at a time, and only while nothing on screen waits, so a loader thread is free."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._sound = screen, screen.sound
        self._models = screen.stage.prefetched_models
        self._batch: Batch | None = None
        self._needs: Iterator[Need] | None = None
        self._ticket: Ticket[Picture] | None = None
        self._due = math.inf

    @property
    def picture_job(self) -> Future[Picture] | None:
        return self._ticket.future if self._ticket else None

    @property
    def jobs(self) -> list[Future[Any]]:
        return [*filter(None, [self.picture_job]), *self._models.jobs]

    def restart(self) -> None:
        """Look again from this line, as what was ready has been thrown away."""
        self._batch = self._needs = None

    def next_change(self) -> float:
        return self._due

    def update(self, playthrough: Playthrough | None, now: float) -> None:
        batch = playthrough.batch if playthrough else None
        if batch is not self._batch:
            self._batch, self._due = batch, now + _DELAY_MS
            self._needs = self._look(playthrough) if playthrough else None
        if now < self._due:
            return
        self._due = now + _POLL_MS
        if self._ticket and self._ticket.future.done():
            self._ticket.release()
            self._ticket = None
        if self._ticket or self._screen.is_loading:
            return
        for need in self._needs or ():
            if need is None:
                return
            ticket = self._screen.compositor.request(*need)
            if not ticket.future.done():
                self._ticket = ticket
                return
            ticket.release()
        self._needs, self._due = None, math.inf

    def _look(self, playthrough: Playthrough) -> Iterator[Need]:
        state, screen = playthrough.batch.state, self._screen
        known = set(screen.needs(state))
        most = len(known) + _MOST_PICTURES
        sounds: list[Track] = []
        models: list[ModelEntry] = []
        for count, (before, batch) in enumerate(batches_after(state, playthrough.story), 1):
            if count == 1 and batch.state.dialogue.text != state.dialogue.text:
                screen.textbox.prepare(screen.translator.batch(batch).state)
            voices = [cue.voice for cue in batch.cues if isinstance(cue, Speak)]
            effects = [cue.track for cue in batch.cues if isinstance(cue, PlayEffect)]
            if len(sounds) < _MOST_SOUNDS and (heard := list(filter(None, voices + effects))):
                sounds += heard
                self._sound.prepare(sounds[:_MOST_SOUNDS])
            models += [
                m for m in entering_models(before.stage, batch.state.stage) if m not in models
            ]
            if _pictured(batch.state) != _pictured(state):
                for need in screen.needs(state := batch.state):
                    if need not in known and len(known) < most:
                        known.add(need)
                        yield need
            if count % 8 == 0:
                yield None
        self._models.want(models)
        # The first sound imports FFmpeg. Beside a model, that leaves the frames too little time.
        while models and self._sound.is_preparing:
            yield None
        while self._models.load_some():
            yield None


def _pictured(state: State) -> tuple[object, ...]:
    """All that decides which pictures it needs."""
    return id(state.stage), state.cover, state.dialogue.avatar, state.dialogue.speaker
