"""Fades the last frame out over whatever has taken its place."""

import math

from webgal_py.stage.painter import layer_quad
from webgal_py.stage.surfaces import Texture
from webgal_py.ui.screens.page import UiContext

_LONGEST_HOLD = 350.0


class Dissolve:
    """It holds the old frame a moment while pictures load. Input never waits for it."""

    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._texture: Texture | None = None
        self._taken_at = self._start = -math.inf
        self._duration = 0.0
        self.is_holding = False  # nothing under it can be seen

    @property
    def moves_until(self) -> float:
        return self._start + self._duration

    def take(self, duration: float) -> None:
        """Keep what has just been drawn."""
        surface = self._ui.surface
        self.close()
        self._texture = Texture(surface.width, surface.height)
        self._texture.copy(surface)
        self._taken_at = self._start = self._ui.now
        self._duration = duration

    def update(self, is_loading: bool) -> bool:
        """True if it has just stopped holding."""
        now, was_holding = self._ui.now, self.is_holding
        self.is_holding = (
            bool(self._texture) and is_loading and now < self._taken_at + _LONGEST_HOLD
        )
        if self.is_holding:
            self._start = now
        elif now >= self.moves_until or self._ui.options.reduced_motion:
            self.close()
        return was_holding and not self.is_holding

    def draw(self) -> None:
        if self._texture:
            opacity = max(0.0, 1 - (self._ui.now - self._start) / self._duration)
            stage = self._ui.pen.stage
            self._ui.pen.picture(layer_quad(self._texture, stage, stage), opacity)

    def close(self) -> None:
        if self._texture:
            self._texture.delete()
            self._texture = None
