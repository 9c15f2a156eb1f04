"""Where a figure's models stand: WebGAL's fit, `-bounds`, and the MyGO fork's other sizes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from webgal_py.compositor.picture import Size
from webgal_py.models.meshes import Bounds
from webgal_py.project.stage_size import StageSize

_SIDE_OFFSET = 430  # of left and right from the middle, in the fork's later versions
_FRAME_GRID = 8  # So that a frame's edges fall on whole pixels in windows of the usual sizes.


class Canvas(NamedTuple):
    """A model's box, which is fitted to the stage. The drawing is stretched, then shifted in it."""

    box: Bounds
    stretch: tuple[float, float] = (1.0, 1.0)
    shift: complex = 0j
    is_live2d: bool = False
    # Of a composite's member, after the fit.
    offset: complex = 0j
    scale: tuple[float, float] = (1.0, 1.0)


class Placement(NamedTuple):
    """From a model's pixels to its figure's frame: times `scale`, plus `shift`."""

    scale: tuple[float, float]
    shift: tuple[float, float]
    cut: Bounds | None  # Nothing is drawn outside it.

    def bounds(self, inner: Bounds) -> Bounds:
        xs = sorted(x * self.scale[0] + self.shift[0] for x in inner[0::2])
        ys = sorted(y * self.scale[1] + self.shift[1] for y in inner[1::2])
        return xs[0], ys[0], xs[1], ys[1]


class Layout(NamedTuple):
    """The frame is what the stage places and turns, like an image. It is in layout units."""

    frame: Size
    placements: list[Placement]


class _Positioning(NamedTuple):
    enlargement: float = 1.0
    middle: float = 1 / 2  # how far down the stage the box's centre is
    keeps_near_middle: bool = False


_NEWER, _OLDER = _Positioning(1.25, 1 / 1.8, True), _Positioning(1.5, 1 / 1.2)
_POSITIONINGS = {
    **dict.fromkeys(("M_3_1_0", "M_3_0_0", "BC_1_0_0"), _NEWER),
    **dict.fromkeys(("M_2_3", "W_4_5_12"), _OLDER),
}


def live2d_canvas(size: Sequence[float], layout: Mapping[str, float]) -> Canvas:
    """The settings' `layout` takes the canvas to be 2 wide and 2 high."""
    halves = (abs(layout.get(key, 2)) / 2 for key in ("width", "height"))
    across, down = (half if half > 1e-6 else 1.0 for half in halves)
    width, height = size[0] * across, size[1] * down
    x = _shift(layout, across, ("x", "center_x", "left", "right"))
    y = _shift(layout, down, ("y", "center_y", "top", "bottom"))
    return Canvas((0, 0, width, height), (across, down), complex(width * x, -height * y), True)


def lay_out_figure(
    canvases: Sequence[Canvas], bounds: Bounds, stage: StageSize, positioning_type: str, file: str
) -> Layout:
    """Each model is fitted alone, and the last decides where the figure stands."""
    is_webgal = positioning_type in ("M_3_0_0", "BC_1_0_0") and file.lower().endswith(".jsonl")
    how = _Positioning()
    if canvases[0].is_live2d and not is_webgal:
        how = _POSITIONINGS.get(positioning_type, how)
    (right, bottom), boxes = stage.layout, [_grown(canvas, bounds) for canvas in canvases]
    fits = [how.enlargement * min(right / (r - x), bottom / (b - y)) for x, y, r, b in boxes]
    width, height = (fits[-1] * (boxes[-1][at + 2] - boxes[-1][at]) for at in (0, 1))
    if how.enlargement == 1:
        frame = _frame(width, height, stage)
        middle = frame[1] / 2
    else:
        width = right - 2 * _SIDE_OFFSET * stage.zoom if how.keeps_near_middle else width
        frame = _frame(min(width, right), bottom, stage)
        middle = bottom * how.middle + max(0, bottom - height) / 2 * how.keeps_near_middle
    centre = complex(frame[0] / 2, middle)
    return Layout(
        frame,
        [
            _placed(canvas, box, fit, centre + canvas.offset * stage.zoom)
            for canvas, box, fit in zip(canvases, boxes, fits, strict=True)
        ],
    )


def lay_out_background(canvas: Canvas, stage: StageSize) -> Layout:
    """Its box is scaled to cover the stage, but it is the origin that goes to the centre."""
    (left, top, right, bottom), (width, height) = canvas.box, stage.layout
    fit = max(width / (right - left), height / (bottom - top))
    placement = Placement((fit, fit), (width / 2, height / 2), None)
    return Layout((round(width), round(height)), [placement])


def _shift(layout: Mapping[str, float], half: float, keys: tuple[str, ...]) -> float:
    """The first of those keys that moves it."""
    moves = zip(keys, (-half, 0, -half, half), strict=True)
    return next(filter(None, (layout[key] + by for key, by in moves if key in layout)), 0.0)


def _grown(canvas: Canvas, bounds: Bounds) -> Bounds:
    left, top, right, bottom = (edge + by for edge, by in zip(canvas.box, bounds, strict=True))
    is_usable = canvas.is_live2d and right - left >= 1 and bottom - top >= 1
    return (left, top, right, bottom) if is_usable else canvas.box


def _frame(width: float, height: float, stage: StageSize) -> Size:
    across, down = (
        min(round(most), _FRAME_GRID * max(1, round(edge / _FRAME_GRID)))
        if most - edge > 1
        else round(most)
        for edge, most in zip((width, height), stage.layout, strict=True)
    )
    return across, down


def _placed(canvas: Canvas, box: Bounds, fit: float, centre: complex) -> Placement:
    across, down = (fit * factor for factor in canvas.scale)
    x = centre.real - across * (box[0] + box[2]) / 2
    y = centre.imag - down * (box[1] + box[3]) / 2
    return Placement(
        (across * canvas.stretch[0], down * canvas.stretch[1]),
        (x + across * canvas.shift.real, y + down * canvas.shift.imag),
        Placement((across, down), (x, y), None).bounds(box) if canvas.is_live2d else None,
    )
