"""Draws the glows and bolts of effects that have no image."""

import colorsys
import math
import re
from zlib import crc32

from webgal_py.skills.geometry import Area, Color, sine_and_cosine
from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.stage.painter import Painter
from webgal_py.ui.fight.projection import PIXELS_A_METRE_OF_DEPTH, Point, metre_across

WARM, COOL, GREEN = Color(1.0, 0.72, 0.25), Color(0.4, 0.78, 1.0), Color(0.45, 1.0, 0.5)
RED = Color(1.0, 0.35, 0.25)
_UNIT = Rect(-1, -1, 1, 1)
_SHAPES = ("circle", "sector", "capsule", "rectangle")
_HUES = {
    "fire|flame|burn|火": Color(1.0, 0.45, 0.12),
    "ice|frost|snow|water|冰|氷|雪|水": COOL,
    "heal|cure|leaf|治": GREEN,
    "poison|dark|shadow|毒": Color(0.72, 0.4, 1.0),
    "^$|hit|spark|bolt|thunder|light|雷|光": WARM,
}


def color_of(asset: str) -> Color:
    """What its name suggests, else a hue of its own."""
    named = (color for words, color in _HUES.items() if re.search(words, asset.lower()))
    hue = crc32(asset.encode("utf-8", "replace")) % 360 / 360
    return next(named, Color(*colorsys.hsv_to_rgb(hue, 0.65, 1.0)))


class Lights:
    def __init__(self, painter: Painter) -> None:
        self.camera = IDENTITY
        self._painter = painter

    def draw(
        self,
        kind: str,
        at: Point,
        reach: Point,
        color: Color,
        age: float = 0.0,
        *,
        turn: float = 0.0,
        seed: int = 0,
    ) -> None:
        cos, sin = math.cos(turn), math.sin(turn)
        place = Matrix(
            cos * reach[0], -sin * reach[1], at[0], sin * reach[0], cos * reach[1], at[1]
        )
        uniforms = {"color": tuple(color), "age": age, "seed": float(seed % 1000)}
        self._painter.shade(("glow", kind), _UNIT, _UNIT, uniforms, self.camera.after(place))

    def bolt(self, start: Point, end: Point, age: float) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        middle = (start[0] + across / 2, start[1] + down / 2)
        reach = (math.hypot(across, down) / 2, 130.0)
        self.draw("BOLT", middle, reach, COOL, age, turn=math.atan2(down, across))

    def area(self, area: Area, at: Point, color: Color, age: float) -> None:
        sine, cosine = sine_and_cosine(area.yaw)
        wide, deep = metre_across(self._painter.stage), -PIXELS_A_METRE_OF_DEPTH
        ground = Matrix(cosine * wide, sine * wide, at[0], -sine * deep, cosine * deep, at[1])
        length = area.extent if area.shape in ("capsule", "rectangle") else 0.0
        span = Rect(-area.size, -area.size, area.size, area.size + length).grown(0.4)
        shape = (float(_SHAPES.index(area.shape)), area.size, area.extent)
        uniforms = {"color": tuple(color), "age": age, "shape": shape}
        self._painter.shade(("glow", "AREA"), span, span, uniforms, self.camera.after(ground))
