"""Sets the `z`, the blend mode and the opacity of the layer that is picked."""

import math
from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import get_args

from webgal_py.character.schema import BlendMode
from webgal_py.tools.preview.canvas import PreviewCanvas
from webgal_py.tools.preview.editing.edits import LayerId, Setting
from webgal_py.tools.preview.selection import Selection

BLEND_MODES: tuple[str, ...] = get_args(BlendMode)
_OPACITY_STEP = 0.05


class LayerStyle:
    def __init__(self, selection: Selection, canvas: PreviewCanvas) -> None:
        self._selection, self._canvas = selection, canvas

    @property
    def layer(self) -> LayerId | None:
        """WebGAL's form of `figure.json` has none of these keys."""
        return None if self._selection.draft.template.is_webgal else self._canvas.selected

    def set(self, key: str, value: object) -> None:
        if layer := self.layer:
            self._selection.draft.change({Setting(each, key): value for each in self._with(layer)})

    def step_blend(self, step: int) -> None:
        if layer := self.layer:
            index = BLEND_MODES.index(layer.of(self._selection.template).layer.blend)
            self.set("blend", BLEND_MODES[(index + step) % len(BLEND_MODES)])

    def step_opacity(self, step: int) -> None:
        if layer := self.layer:
            opacity = layer.of(self._selection.template).layer.opacity + step * _OPACITY_STEP
            self.set("opacity", round(min(max(opacity, 0.0), 1.0), 4))

    def next_z(self, step: int) -> float | None:
        """One that takes it past the next layer: forward for 1, back for -1. None at the end."""
        if (layer := self.layer) is None:
            return None
        draft, moving = self._selection.draft, set(self._with(layer))
        z = layer.of(draft.template).z
        staying = (each for each in self._selection.look.layers if each not in moving)
        others = sorted({each.of(draft.template).z for each in staying})
        if not others:
            return None

        def place(z: float) -> int:
            return bisect_left(others, z) + bisect_right(others, z)

        gaps = (_between(low, high) for low, high in pairwise(others))
        ends = (math.ceil(others[0]) - 1.0, math.floor(others[-1]) + 1.0)
        # The file's own value goes before an invented one, so that a step back leaves no edit.
        stops = {place(each): each for each in (*gaps, *ends, 0.0, layer.of(draft.saved).z)}
        ahead = [stop for stop in stops if (stop - place(z)) * step > 0]
        return stops[min(ahead) if step > 0 else max(ahead)] if ahead else None

    def step_z(self, step: int) -> None:
        if (z := self.next_z(step)) is not None:
            self.set("z", z)

    def _with(self, layer: LayerId) -> list[LayerId]:
        """In every pose, but back hair does not go with front hair."""
        if not self._canvas.moves_group:
            return [layer]
        saved = self._selection.draft.saved
        group = saved.group_of.get(layer.part)
        return [
            LayerId(part, number)
            for part in ([layer.part] if group is None else saved.variants(group))
            for number, each in enumerate(saved.parts[part])
            if each.z == layer.of(saved).z
        ]


def _between(low: float, high: float) -> float:
    """With as few digits as will do."""
    middle = (low + high) / 2
    rounded = (round(middle, digits) for digits in range(9))
    return next((each for each in rounded if low < each < high), middle)
