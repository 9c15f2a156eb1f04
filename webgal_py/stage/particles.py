"""Weather: particles whose places are a function of a seed and the time."""

from collections.abc import Mapping
from typing import Literal

from webgal_py.stage.geometry import Matrix
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface


class Particles:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._started: dict[tuple[str, int], float] = {}

    @property
    def is_active(self) -> bool:
        return bool(self._started)

    def show(self, effects: Mapping[str, int], now: float) -> None:
        self._started = {effect: self._started.get(effect, now) for effect in effects.items()}

    def draw(
        self, layer: Literal["rear", "front"], camera: Matrix, surface: Surface, now: float
    ) -> None:
        """Draw one layer of every effect."""

    def close(self) -> None:
        self._started = {}
