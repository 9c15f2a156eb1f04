"""Cubism 3's physics: chains that hang from a moving point. Points are complex numbers, y down."""

import cmath
import math
from itertools import accumulate

from pydantic import Field

from webgal_py.models.json_files import Number, PascalRecord, checked
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile

_FRAMES_A_STEP = 0.5  # The file's numbers are for 30 frames a second, and we take 60 steps.
_TURN_WITH_GRAVITY = 0.2  # the share of gravity's turn that a link follows at once
_AT_REST = 0.001  # of the range of positions


class _Parameter(PascalRecord):
    id: str


class _Link(PascalRecord):
    weight: Number
    type: str
    reflect: bool = False


class _Input(_Link):
    source: _Parameter


class _Output(_Link):
    destination: _Parameter
    vertex_index: int
    scale: Number


class _Vertex(PascalRecord):
    mobility: Number
    delay: Number
    acceleration: Number
    radius: Number


class _Range(PascalRecord):
    minimum: Number
    default: Number
    maximum: Number

    def of(self, value: float, least: float, most: float) -> float:
        """The middle of a parameter's range gives the default, and its ends give these ends."""
        share = (2 * value - least - most) / (most - least) if most > least else 0.0
        end = (max if share > 0 else min)(self.minimum, self.maximum)
        return self.default + abs(share) * (end - self.default)


class _Ranges(PascalRecord):
    position: _Range
    angle: _Range


class _Setting(PascalRecord):
    input: list[_Input] = Field([], max_length=limits.MODEL_LINKS)
    output: list[_Output] = Field([], max_length=limits.MODEL_LINKS)
    vertices: list[_Vertex] = Field([], max_length=limits.MODEL_LINKS)
    normalization: _Ranges


class _Physics(PascalRecord):
    physics_settings: list[_Setting] = Field([], max_length=limits.MODEL_PENDULUMS)


class Chain:
    def __init__(self, setting: _Setting) -> None:
        self._setting = setting
        self._points = [0j, *accumulate(1j * vertex.radius for vertex in setting.vertices[1:])]
        self._speeds = [0j] * len(self._points)
        self._tilt = 0.0

    def step(self, parameters: Parameters) -> None:
        self._swing(*self._top_and_tilt(parameters))
        points = self._points
        for output in self._setting.output:
            if 0 < (index := output.vertex_index) < len(points):
                link = points[index] - points[index - 1]
                above = points[index - 1] - points[index - 2] if index > 1 else 1j
                bend = cmath.phase(link * above.conjugate())
                value = {"X": link.real, "Y": link.imag}.get(output.type, bend) * output.scale
                name = output.destination.id
                least, most = parameters.ranges[name]
                value = min(most, max(least, -value if output.reflect else value))
                parameters.set(name, value, min(1.0, output.weight / 100))

    def _top_and_tilt(self, parameters: Parameters) -> tuple[complex, float]:
        sums, ranges = {"X": 0.0, "Y": 0.0, "Angle": 0.0}, self._setting.normalization
        for each in self._setting.input:
            if each.type in sums:
                name = each.source.id
                scale = ranges.angle if each.type == "Angle" else ranges.position
                value = scale.of(parameters.values[name], *parameters.ranges[name])
                sums[each.type] += (value if each.reflect else -value) * each.weight / 100
        tilt = math.radians(sums["Angle"])
        return complex(sums["X"], sums["Y"]) * cmath.rect(1, -tilt), tilt

    def _swing(self, top: complex, tilt: float) -> None:
        points, speeds = self._points, self._speeds
        gravity = 1j * cmath.rect(1, -tilt)
        turn = cmath.rect(1, (self._tilt - tilt) * _TURN_WITH_GRAVITY)
        at_rest = _AT_REST * self._setting.normalization.position.maximum
        points[0], self._tilt = top, tilt
        for index, vertex in enumerate(self._setting.vertices[1:], 1):
            old, above, time = points[index], points[index - 1], vertex.delay * _FRAMES_A_STEP
            drift = (speeds[index] + gravity * vertex.acceleration * time) * time
            new = above + cmath.rect(vertex.radius, cmath.phase((old - above) * turn + drift))
            points[index] = new = new if abs(new.real) >= at_rest else 1j * new.imag
            if time:
                speeds[index] = (new - old) / time * vertex.mobility


def read_physics3(source: JsonFile, parameters: Parameters) -> list[Chain]:
    settings = checked(_Physics, source).physics_settings
    parameters.need(each.source.id for setting in settings for each in setting.input)
    parameters.need(each.destination.id for setting in settings for each in setting.output)
    return [Chain(setting) for setting in settings]
