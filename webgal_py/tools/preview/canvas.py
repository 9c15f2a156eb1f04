"""Picking, dragging and nudging layers and the portrait's box, and moving the view."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from webgal_py.character.template import Layer
from webgal_py.compositor.box import Box
from webgal_py.compositor.parts import load_part
from webgal_py.compositor.picture import character_spec
from webgal_py.diagnostics import GameError
from webgal_py.motion.transform import Transform
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.stage.figures.upload import from_canvas
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.tools.preview.editing.edits import LayerId, Setting
from webgal_py.tools.preview.portrait_box import PortraitBox, stretched
from webgal_py.tools.preview.selection import Selection
from webgal_py.tools.preview.stage import PreviewStage
from webgal_py.tools.preview.viewport import Viewport, canvas_to_stage, inverse_point

Point = tuple[float, float]
Places = dict[LayerId, Point]
_DRAG_THRESHOLD = 8.0  # The mouse moves a little in a click; that must not move a part.
_FAINTEST_ALPHA = 24
_CORNER_REACH = 28.0
_ONE_NUDGE_MS = 600.0  # Nudges this close together are undone as one.


@dataclass(slots=True)
class _Drag:
    start: Point
    last: Point
    part: LayerId | None  # None drags the view
    picks: bool  # whether letting go on the spot picks the part there
    places: Places
    has_moved: bool = False
    portrait: Box | None = None  # where it was, if that is what is dragged
    corner: int | None = None  # of the portrait


class PreviewCanvas:
    def __init__(
        self, game: Game, selection: Selection, preview_stage: PreviewStage, area: Rect
    ) -> None:
        self.viewport = Viewport(area, game.stage_size)
        self.selected: LayerId | None = None
        self.moves_group = False
        self.portrait = PortraitBox(game, selection)
        self.edits_portrait = False  # No layer is picked meanwhile.
        self.now = 0.0
        self._game, self._selection, self._preview_stage = game, selection, preview_stage
        self._painted_boxes: dict[LayerId, tuple[Layer, Box | None]] = {}  # as last painted
        self._drag: _Drag | None = None
        self._nudged_at = -math.inf

    @property
    def base_matrix(self) -> Matrix:
        """From the canvas to the screen, at the base transform."""
        return self.viewport.matrix.after(self._to_stage(self._selection.transform.base))

    @property
    def matrix(self) -> Matrix:
        """The same, wherever an animation has the character now."""
        if (sprite := self._preview_stage.sprite) is None or not self._preview_stage.is_playing:
            return self.base_matrix
        return self.viewport.matrix.after(self._to_stage(sprite.pose(self.now)))

    def pick(self, layer: LayerId | None) -> None:
        self.cancel_drag()
        self.selected, self.edits_portrait = layer, False

    def toggle_portrait(self) -> None:
        """WebGAL's form of `figure.json` has no key for it."""
        was_on = self.edits_portrait
        self.pick(None)
        self.edits_portrait = not (was_on or self._selection.template.is_webgal)

    def check_selection(self) -> None:
        """When the picked part comes off, the variant that took its place is picked."""
        shown, groups = self._selection.look.layers, self._selection.template.group_of
        if self.selected and self.selected not in shown:
            slot = groups.get(self.selected.part, self.selected.part)
            others = [layer for layer in shown if groups.get(layer.part, layer.part) == slot]
            self.selected = next(reversed(others), None)

    def update(self) -> None:
        """Note what each part covers in the picture that shows."""
        sprite, template = self._preview_stage.sprite, self._preview_stage.shown.template
        picture = sprite.texture.picture if sprite else None
        if picture is None:
            self._painted_boxes = {}
            return
        boxes = dict(zip(picture.spec.layers, picture.boxes, strict=True))
        shown = self._selection.look.layers
        layers = ((each, each.of(template).layer) for each in shown if each.is_in(template))
        self._painted_boxes |= {
            part: (layer, boxes[layer]) for part, layer in layers if layer in boxes
        }

    def outline_of(self, part: LayerId) -> Rect | None:
        """Around its visible pixels, on the canvas. It follows a drag ahead of the picture."""
        painted, box = self._painted_boxes.get(part, (None, None))
        if painted is None or box is None:
            return None
        layer = part.of(self._selection.template).layer
        return Matrix(x0=layer.x - painted.x, y0=layer.y - painted.y).bounds(Rect(*box))

    def fit_character(self) -> None:
        canvas, base = self._selection.template.canvas, self._selection.transform.base
        self.viewport.fit(self._to_stage(base).bounds(Rect(0, 0, *canvas)))

    def fit_stage(self) -> None:
        self.viewport.fit(self.viewport.stage)

    def select_next(self, step: int) -> None:
        """Positive is towards the bottom layer, as the list runs."""
        order = list(dict.fromkeys(reversed(self._selection.look.layers)))
        start = (
            order.index(self.selected)
            if self.selected and self.selected in order
            else min(0, -step)
        )
        self.pick(order[(start + step) % len(order)] if order else None)

    def along_the_canvas(self, across: float, down: float) -> Point:
        """An arrow key's step, for a character that may be mirrored or turned."""
        turn = self.base_matrix._replace(x0=0, y0=0)
        x, y = inverse_point(turn, across, down) or (across, down)
        length = abs(across + down)
        return (math.copysign(length, x), 0) if abs(x) >= abs(y) else (0, math.copysign(length, y))

    def nudge(self, across: float, down: float) -> None:
        continues = self.now < self._nudged_at + _ONE_NUDGE_MS
        if self.edits_portrait:
            box = self.portrait.box.moved(round(across), round(down))
            self.portrait.place(box, continues=continues)
        elif self.selected is not None:
            self._move(self._places(self.selected), across, down, continues)
        self._nudged_at = self.now

    def press(self, x: float, y: float, *, pans: bool) -> None:
        """A part that is picked can be dragged from under others."""
        if self.edits_portrait:
            self._drag = _Drag((x, y), (x, y), None, False, {})
            if not pans:
                self._grab_portrait(self._drag)
            return
        under = [] if pans else self._parts_at(x, y)
        part = self.selected if self.selected in under else next(iter(under), None)
        self._drag = _Drag((x, y), (x, y), part, not pans, self._places(part) if part else {})

    def drag(self, x: float, y: float) -> bool:
        """True if it changed the template."""
        drag = self._drag
        if drag is None or not (drag.has_moved or math.dist(drag.start, (x, y)) > _DRAG_THRESHOLD):
            return False
        start, end = (inverse_point(self.base_matrix, *at) for at in (drag.start, (x, y)))
        across, down = (round(end[n] - start[n]) if start and end else 0 for n in (0, 1))
        if box := drag.portrait:
            corner = drag.corner
            box = (
                box.moved(across, down) if corner is None else stretched(box, corner, across, down)
            )
            self.portrait.place(box, continues=drag.has_moved)
        elif drag.part:
            self.selected = drag.part
            self._move(drag.places, across, down, drag.has_moved)
        else:
            self.viewport.pan(x - drag.last[0], y - drag.last[1])
        drag.last, drag.has_moved = (x, y), True
        return bool(drag.part or drag.portrait)

    def release(self) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.picks and not drag.has_moved:
            self.selected = next(iter(self._parts_at(*drag.start)), None)

    def cancel_drag(self) -> None:
        """End a drag whose parts or view have changed under it."""
        self._drag, self._nudged_at = None, -math.inf

    def _to_stage(self, pose: Transform) -> Matrix:
        placed, sprite = (
            canvas_to_stage(self._selection.template.canvas, pose, self.viewport.size),
            self._preview_stage.sprite,
        )
        picture = sprite.texture.picture if sprite else None
        return placed.after(from_canvas(picture)) if picture else placed

    def _grab_portrait(self, drag: _Drag) -> None:
        matrix, box = self.base_matrix, self.portrait.box
        reaches = [math.dist(drag.start, matrix.point(*at)) for at in self.portrait.corners]
        point = inverse_point(matrix, *drag.start)
        if min(reaches) <= _CORNER_REACH:
            drag.portrait, drag.corner = box, reaches.index(min(reaches))
        elif point and Rect(*box).holds(*point):
            drag.portrait = box

    def _places(self, part: LayerId) -> Places:
        template = self._selection.template
        layers = [part]
        if self.moves_group:
            group = template.group_of.get(part.part)
            names = [part.part] if group is None else template.variants(group)
            layers += [each for name in names for each in self._selection.look.layers_for(name)]
        return {each: (each.of(template).layer.x, each.of(template).layer.y) for each in layers}

    def _move(self, places: Places, across: float, down: float, continues: bool) -> None:
        moved = {
            Setting(layer, axis): _rounded(value)
            for layer, (x, y) in places.items()
            for axis, value in (("x", x + across), ("y", y + down))
        }
        self._selection.draft.change(moved, continues=continues)
        self._nudged_at = -math.inf

    def _parts_at(self, x: float, y: float) -> list[LayerId]:
        """Those with a visible pixel there, top first."""
        point, look = inverse_point(self.matrix, x, y), self._selection.look

        def shows(part: LayerId) -> bool:
            clip = part.of(look.template).layer.clip
            return bool(
                point and self._has_pixel_at(part, *point) and (not clip or is_masked(clip))
            )

        @cache
        def is_masked(clip: str) -> bool:
            return any(shows(e) for e in look.layers if clip in e.of(look.template).layer.masks)

        return list(filter(shows, dict.fromkeys(reversed(look.layers))))

    def _has_pixel_at(self, part: LayerId, x: float, y: float) -> bool:
        outline, template = self.outline_of(part), self._selection.template
        if outline and outline.holds(x, y):
            with suppress(GameError, IndexError):  # Its file has changed since it was painted.
                layer = self._painted_boxes[part][0]
                image = load_part(self._game, character_spec(template, ()), layer).image
                pixel = image.getpixel((int(x - outline.left), int(y - outline.top)))
                return isinstance(pixel, tuple) and pixel[3] >= _FAINTEST_ALPHA
        return False


def _rounded(number: float) -> float:
    """Within what a template may hold, and without floating-point noise."""
    return round(min(max(number, -limits.MAGNITUDE), limits.MAGNITUDE), 6)
