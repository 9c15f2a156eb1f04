"""Weather: particles whose places are a function of a seed and the time."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from webgal_py.stage.geometry import USUAL_STAGE, Matrix
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface

# The shaders count time in whole ticks, which stay exact where a float would start to stutter.
_TICKS_A_MS = 4
_INT_RANGE = 2**31


class _Layer(NamedTuple):
    shader: str
    population: int  # on the usual stage
    speed: float  # layout units in 1/60 s
    size: float  # of the largest particle, in layout units
    turn: float = 0.0  # degrees clockwise; at 0 they fall straight down
    sway: float = 0.0  # layout units to each side
    opacity: float = 1.0


_EFFECTS = {
    "rain": {
        "front": _Layer("rain", 50, speed=30, size=256, turn=1),
        "rear": _Layer("rain", 150, speed=20, size=192, turn=1, opacity=0.75),
    },
    "snow": {
        "front": _Layer("snow", 250, speed=3, size=51, sway=26),
        "rear": _Layer("snow", 750, speed=1, size=26, sway=14, opacity=0.8),
    },
    "heavySnow": {
        "front": _Layer("blizzard", 1000, speed=20, size=77, turn=-75, sway=46),
        "rear": _Layer("blizzard", 2000, speed=10, size=38, turn=-80, sway=30, opacity=0.8),
    },
    "cherryBlossoms": {
        "front": _Layer("petal", 100, speed=2, size=58, sway=180),
        "rear": _Layer("petal", 300, speed=1, size=29, sway=120, opacity=0.9),
    },
}


class Particles:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._started: dict[tuple[str, int], float] = {}

    @property
    def is_active(self) -> bool:
        return bool(self._started)

    def show(self, effects: Mapping[str, int], now: float) -> None:
        oldest_first = sorted(effects.items(), key=lambda effect: effect[1])
        self._started = {
            effect: self._started.get(effect, now)
            for effect in oldest_first
            if effect[0] in _EFFECTS  # A save may name any effect.
        }

    def draw(
        self, layer: Literal["rear", "front"], camera: Matrix, surface: Surface, now: float
    ) -> None:
        """Draw one layer of every effect."""
        zoom = math.sqrt(abs(camera.xx * camera.yy - camera.xy * camera.yx))
        room = math.prod(surface.stage[2:]) / math.prod(USUAL_STAGE[2:])
        for (name, serial), start in self._started.items():
            look = _EFFECTS[name][layer]
            turn = math.radians(look.turn)
            uniforms = {
                "seed": (2 * serial + (layer == "front")) % _INT_RANGE,
                "ticks": round((now - start) * _TICKS_A_MS) % _INT_RANGE,
                "ticks_a_second": 1000.0 * _TICKS_A_MS,
                "down": (-math.sin(turn), math.cos(turn)),
                "speed": look.speed * 60,
                "size": look.size,
                "sway": look.sway,
                "opacity": look.opacity,
                "pixel_size": 1 / (surface.scale * max(zoom, 0.25)),
            }
            surface.bind()
            self._painter.scatter(look.shader, round(look.population * room), uniforms, camera)

    def close(self) -> None:
        self._started = {}
