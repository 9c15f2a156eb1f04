"""A posed figure as triangles, whatever kind of model gave them. js/meshes.js packs them."""

import struct
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from webgal_py.models.scripts.isolate import ScriptError
from webgal_py.project import limits

Bounds = tuple[float, float, float, float]  # left, top, right, bottom; y runs down

VERTEX = struct.Struct("<4f4B4B")  # x, y, u, v, the light colour, the dark colour
BLENDS = ("normal", "add", "multiply", "screen")
_COUNTS, _RUN = struct.Struct("<II"), struct.Struct("<11f")


class Role(IntEnum):
    DRAWN = 0  # inside its mask, if it has one
    MASK = 1
    DRAWN_OUTSIDE = 2


class Run(NamedTuple):
    """Triangles that follow one another and are drawn alike."""

    part: int
    texture: int  # among its part's
    blend: str
    mask: int  # 0 for none
    role: Role
    first: int  # of its indices
    length: int
    bounds: Bounds  # in the model's pixels


class Meshes(NamedTuple):
    vertices: bytes
    indices: bytes  # 32 bits each
    runs: tuple[Run, ...]


def unpack_meshes(data: bytes) -> Meshes:
    """A script made these bytes, and a bad index could crash the graphics driver."""
    try:
        vertex_count, index_count = _COUNTS.unpack_from(data)
        indices_at = _COUNTS.size + vertex_count * VERTEX.size
        runs_at = indices_at + 4 * index_count
        indices = np.frombuffer(data, "<u4", index_count, indices_at)
        if index_count > 3 * limits.MODEL_TRIANGLES:
            raise ScriptError(f"it has more than {limits.MODEL_TRIANGLES:,} triangles")
        runs = tuple(_run(*row) for row in _RUN.iter_unpack(data[runs_at:]))
        is_whole = all(0 <= run.first <= run.first + run.length <= index_count for run in runs)
        if is_whole and (not index_count or indices.max() < vertex_count):
            return Meshes(data[_COUNTS.size : indices_at], data[indices_at:runs_at], runs)
    except (struct.error, ValueError, IndexError, OverflowError):
        pass
    raise ScriptError("its meshes are damaged")


def _run(*numbers: float) -> Run:
    part, texture, blend, mask, role, first, length = map(int, numbers[:7])
    left, top, right, bottom = (max(-1e9, min(1e9, edge)) for edge in numbers[7:])
    bounds = left, top, right, bottom
    return Run(part, texture, BLENDS[blend], mask, Role(role), first, length, bounds)
