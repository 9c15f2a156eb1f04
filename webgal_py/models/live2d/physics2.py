"""Cubism 2's physics: each lock of hair is one pendulum. Points are complex numbers, y down."""

import cmath
import math
from typing import Annotated

from pydantic import Field

from webgal_py.models.json_files import Number, Record, checked
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile

_GRAVITY = 9.8
# Cubism 2 takes no frame to be shorter, so at 60 frames a second its hair swings twice as fast.
_STEP_SECONDS = 0.033


class _Link(Record):
    id: str
    ptype: str
    scale: Number
    weight: Number


class _Setup(Record):
    length: Number
    regist: Number
    mass: Number


class _Hair(Record):
    setup: _Setup
    src: Annotated[list[_Link], Field(max_length=limits.MODEL_LINKS)]
    targets: Annotated[list[_Link], Field(max_length=limits.MODEL_LINKS)]


class _Physics(Record):
    physics_hair: list[_Hair] = Field([], max_length=limits.MODEL_PENDULUMS)


class Pendulum:
    def __init__(self, hair: _Hair) -> None:
        self._hair = hair
        self._inputs = {"x": 0.0, "y": 0.0, "angle": 0.0}
        self._pivot = self._pivot_speed = self._speed = 0j
        self._bob = 1j * hair.setup.length

    def step(self, parameters: Parameters) -> None:
        inputs, setup = self._inputs, self._hair.setup
        for source in reversed(self._hair.src):  # The order tells where two are of one kind.
            if (old := inputs.get(source.ptype)) is not None:
                wanted = parameters.values[source.id] * source.scale
                weight = min(max(source.weight, 0.0), 1.0)  # Others can grow without end.
                inputs[source.ptype] = old + (wanted - old) * weight
        pivot = complex(inputs["x"], inputs["y"])
        pivot_speed = (pivot - self._pivot) / _STEP_SECONDS
        jolt = (pivot_speed - self._pivot_speed).real / _STEP_SECONDS
        angle = _from_down(self._bob - pivot)
        sideways = cmath.rect(1, -angle)
        pull = _GRAVITY * math.sin(math.radians(inputs["angle"]) - angle) * sideways
        force = pull - jolt * sideways.real**2 - self._speed * setup.regist / setup.mass
        free = self._bob + (self._speed + force * _STEP_SECONDS) * _STEP_SECONDS
        bob = pivot + cmath.rect(setup.length, cmath.phase(free - pivot))
        self._speed = (bob - self._bob) / _STEP_SECONDS
        self._bob, self._pivot, self._pivot_speed = bob, pivot, pivot_speed
        for target in self._hair.targets:
            if target.ptype != "angle_v":  # WebGAL drops these.
                degrees = math.degrees(_from_down(bob - pivot))
                parameters.set(target.id, target.scale * degrees, target.weight)


def read_physics2(source: JsonFile, parameters: Parameters) -> list[Pendulum]:
    hairs = checked(_Physics, source).physics_hair
    parameters.need(link.id for hair in hairs for link in (*hair.src, *hair.targets))
    return [Pendulum(hair) for hair in hairs if hair.setup.length > 0 and hair.setup.mass > 0]


def _from_down(direction: complex) -> float:
    return math.atan2(direction.real, direction.imag)
