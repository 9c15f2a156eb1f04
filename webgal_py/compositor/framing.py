"""Framings: the transform that shows a character whole, to the waist or close up."""

import math

from webgal_py.character.items import Items
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.box import Box
from webgal_py.compositor.composition import Composition
from webgal_py.compositor.measuring import mirror_x, outline
from webgal_py.compositor.picture import character_spec
from webgal_py.motion.positions import figure_center
from webgal_py.motion.transform import Fields, Transform
from webgal_py.project.game import Game

# How much of her shows: so many times the square of her head, and at most this share of her.
_SPANS = {"full": (math.inf, 1.0), "waist": (2.4, 0.8), "close": (1.45, 0.7)}
_HEADROOM = 0.04  # of the stage's height


class Framer:
    """One look of a character at one position. Making it reads her parts, if they are new."""

    def __init__(
        self, game: Game, template: CharacterTemplate, items: Items, flipped: bool, position: str
    ) -> None:
        spec = character_spec(template, items, flipped=flipped)
        self._template = template
        self._size = Composition(game, spec).canvas()
        self._outline = outline(game, spec, template.anchors.get("head"))
        self._mirror_x = mirror_x(game, spec)
        self._stage = game.stage_size
        self._x, self._y, self._fit = figure_center(position, self._size, self._stage)

    def fields(self, name: str, pose: Transform) -> Fields:
        """What that framing sets on a figure in `pose`, its `shift` included."""
        fields = self.unshifted(name, pose)
        pose = pose.updated(fields)
        return {**fields, "x": round(pose.x + shift, 2)} if (shift := self.shift(pose)) else fields

    def unshifted(self, name: str, pose: Transform) -> Fields:
        """What that framing sets on a figure in `pose`, before any `shift`."""
        declared = self._template.framings.get(name)
        return self._built_in(name, pose) if declared is None else declared

    def shift(self, pose: Transform) -> float:
        """How far she must move sideways so that the stage's side does not cut her off."""
        width, height = self._stage
        shown = [b for b in self.on_stage(pose) if b[1] < height and b[3] > 0]
        left = min((band[0] for band in shown), default=0.0)
        right = max((band[2] for band in shown), default=0.0)
        if right - left > width:  # She then covers the stage from side to side.
            return round(min(0.0, -left) + max(0.0, width - right), 2)
        return round(max(0.0, -left) + min(0.0, width - right), 2)

    def on_stage(self, pose: Transform) -> list[tuple[float, float, float, float]]:
        """The left, top, right and bottom of each strip of her. Rotation is left out."""

        def placed(band: Box) -> tuple[float, float, float, float]:
            xs = [self._x + pose.x + pose.scale_x * self._across(x) for x in band[0::2]]
            ys = [self._y + pose.y + pose.scale_y * self._down(y) for y in band[1::2]]
            return min(xs), min(ys), max(xs), max(ys)

        return [placed(band) for band in self._outline.bands]

    def _built_in(self, name: str, pose: Transform) -> Fields:
        (heads, share), (bounds, head, _) = _SPANS[name], self._outline
        width, height = self._stage
        # What she holds above her head counts only when all of her shows.
        top = bounds.top if name == "full" else min(max(bounds.top, head.top), bounds.bottom - 1)
        span = min(heads * head.size[1], share * (bounds.bottom - top))
        scale = height * (1 - _HEADROOM) / span / self._fit
        if name == "full":
            scale = min(scale, width / bounds.size[0] / self._fit)
        sign = math.copysign(1, pose.scale_x)
        fields = {
            "x": sign * (1 - scale) * self._across((head.left + head.right) / 2),
            "y": height - self._y - scale * self._down(top + span),
        }
        scales = {"scale_x": round(sign * scale, 4), "scale_y": round(scale, 4)}
        return {axis: round(value, 2) for axis, value in fields.items()} | scales

    def _across(self, x: float) -> float:
        """From the canvas to stage pixels right of her centre."""
        x = x if self._mirror_x is None else 2 * self._mirror_x - x
        return (x - self._size[0] / 2) * self._fit

    def _down(self, y: float) -> float:
        return (y - self._size[1] / 2) * self._fit
