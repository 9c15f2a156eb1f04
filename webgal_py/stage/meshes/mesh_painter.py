"""One call for each run of triangles. A mask is drawn just before the first run that it cuts."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyglet import gl

from webgal_py.compositor.box import Box, around
from webgal_py.models.layout import Placement
from webgal_py.models.meshes import VERTEX, Bounds, Meshes, Role, Run
from webgal_py.stage.painter import BLENDS, Program
from webgal_py.stage.surfaces import Surface, Texture

_KEEPS_ALPHA = (gl.GL_ZERO, gl.GL_ONE)
_ATTRIBUTES = ((gl.GL_FLOAT, 0), (gl.GL_UNSIGNED_BYTE, 16), (gl.GL_UNSIGNED_BYTE, 20))


class PartDrawing(NamedTuple):
    placement: Placement
    textures: Sequence[gl.GLuint]


Parts = Mapping[int, PartDrawing]


def drawn_bounds(meshes: Meshes, parts: Parts) -> Box | None:
    """What the triangles cover of the figure's frame."""
    return around(
        _covered(run, parts[run.part].placement)
        for run in meshes.runs
        if run.role is not Role.MASK and run.part in parts
    )


class MeshPainter:
    def __init__(self) -> None:
        self._programs: dict[tuple[str, ...], Program] = {}
        self._mask: Texture | None = None
        self._warmed_up: set[tuple[str, bool]] = set()
        self._array, self._buffers = gl.GLuint(), (gl.GLuint * 2)()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(2, self._buffers)

    def draw(self, meshes: Meshes, parts: Parts, area: Box, onto: Surface) -> None:
        """`area` of the frame fills the surface, with its top in the first row."""
        self._send(meshes)
        onto.clear()
        gl.glEnable(gl.GL_BLEND)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        in_pixels = {i: _in_pixels(part, area, onto) for i, part in parts.items()}
        runs = [run for run in meshes.runs if run.part in parts]
        held = 0  # the mask that the mask's texture holds
        for run in runs:
            part = in_pixels[run.part]
            if run.role is Role.MASK or not (box := _covered(run, part.placement)):
                continue
            if run.mask and run.mask != held:
                self._draw_mask([each for each in runs if each.mask == run.mask], part, onto)
                held = run.mask
            gl.glScissor(box.left, box.top, *box.size)
            self._draw_run(run, part, onto)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def warm_up(self, meshes: Meshes, parts: Parts, area: Box) -> bool:
        """Draw one new kind of run out of sight; False if there is none.

        A driver compiles shaders at the first draw of each kind, which is too much for one frame.
        """
        masks = [run for run in meshes.runs if run.role is Role.MASK]
        for run in meshes.runs:
            kind = (run.blend, bool(run.mask))
            if run.role is not Role.MASK and kind not in self._warmed_up:
                self._warmed_up.add(kind)
                scratch = Texture(3, 3)  # Mesa has other code for a power of two.
                self.draw(meshes._replace(runs=(*masks, run)), parts, area, scratch.surface)
                scratch.delete()
                return True
        return False

    def close(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        gl.glDeleteBuffers(2, self._buffers)
        if self._mask:
            self._mask.delete()
        for program in self._programs.values():
            program.delete()

    def _send(self, meshes: Meshes) -> None:
        gl.glBindVertexArray(self._array)
        targets = {gl.GL_ARRAY_BUFFER: meshes.vertices, gl.GL_ELEMENT_ARRAY_BUFFER: meshes.indices}
        for buffer, (target, data) in zip(self._buffers, targets.items(), strict=True):
            gl.glBindBuffer(target, buffer)
            gl.glBufferData(target, len(data), data, gl.GL_STREAM_DRAW)
        for index, (kind, offset) in enumerate(_ATTRIBUTES):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, 4, kind, kind != gl.GL_FLOAT, VERTEX.size, offset)

    def _draw_mask(self, runs: list[Run], part: PartDrawing, onto: Surface) -> None:
        """Only as far as the runs that it cuts reach."""
        size = (onto.width, onto.height)
        if self._mask and (self._mask.width, self._mask.height) != size:
            self._mask.delete()
            self._mask = None
        self._mask = self._mask or Texture(*size, is_grey=True)
        if box := around(_covered(r, part.placement) for r in runs if r.role is not Role.MASK):
            gl.glScissor(box.left, box.top, *box.size)
        self._mask.surface.clear()
        for run in runs:
            if run.role is Role.MASK:
                self._draw_run(run, part, onto)
        onto.bind()
        self._mask.bind(1)

    def _draw_run(self, run: Run, part: PartDrawing, onto: Surface) -> None:
        if not 0 <= run.texture < len(part.textures):
            return
        features = ("MASK",) if run.role is Role.MASK else ("MASKED",) if run.mask else ()
        if features not in self._programs:
            self._programs[features] = Program("mesh", "mesh", *features)
        (across, down), (x, y), _ = part.placement
        right, bottom = onto.width / 2, onto.height / 2
        to_clip = (across / right, down / bottom, x / right - 1, y / bottom - 1)
        outside = float(run.role is Role.DRAWN_OUTSIDE)
        self._programs[features].use({"to_clip": to_clip, "mask": 1, "outside": outside})
        alpha = _KEEPS_ALPHA if run.blend in ("add", "multiply") else BLENDS["normal"]
        gl.glBlendFuncSeparate(*BLENDS[run.blend], *alpha)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D, part.textures[run.texture])
        gl.glDrawElements(gl.GL_TRIANGLES, run.length, gl.GL_UNSIGNED_INT, 4 * run.first)


def _in_pixels(part: PartDrawing, area: Box, onto: Surface) -> PartDrawing:
    (across, down), (x, y), cut = part.placement
    wide, high = onto.width / area.size[0], onto.height / area.size[1]
    view = Placement((wide, high), (-area.left * wide, -area.top * high), None)
    shift = (x * wide + view.shift[0], y * high + view.shift[1])
    seen = Box(0, 0, onto.width, onto.height)
    if cut:
        seen = seen.overlap(Box(*map(round, view.bounds(cut)))) or Box(0, 0, 0, 0)
    return part._replace(placement=Placement((across * wide, down * high), shift, seen))


def _covered(run: Run, placement: Placement) -> Box | None:
    box = _whole(placement.bounds(run.bounds))
    return box.overlap(_whole(placement.cut) if placement.cut else box)


def _whole(bounds: Bounds) -> Box:
    left, top, right, bottom = bounds
    return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
