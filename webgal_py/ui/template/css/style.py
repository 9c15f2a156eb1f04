"""What a style sheet can say about one element. Sides go top, right, bottom, left, as in CSS."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from webgal_py.ui.colors import Rgba

ROOT_EM = 25.6
CLEAR: Rgba = (0, 0, 0, 0)
# Fields of Style by name; "padding.2" is one item of a tuple.
Settings = dict[str, Any]


class Length(NamedTuple):
    px: float = 0.0
    em: float = 0.0
    share: float = 0.0

    def of(self, em: float, whole: float = 0.0) -> float:
        return self.px + self.em * em + self.share * whole


ZERO, HALF = Length(), Length(share=0.5)
Pair = tuple[Length | None, Length | None]


class ColorStop(NamedTuple):
    color: Rgba
    at: Length | None


class Linear(NamedTuple):
    stops: tuple[ColorStop, ...]
    repeats: bool
    angle: float  # radians, clockwise from up
    to_corner: bool = False


class Radial(NamedTuple):
    stops: tuple[ColorStop, ...]
    repeats: bool
    centre: tuple[Length, Length]
    is_circle: bool
    extent: str
    radii: tuple[Length, ...]


class Url(NamedTuple):
    name: str
    file: str
    line: int


Paint = Linear | Radial | Url


class CssShadow(NamedTuple):
    """The shadow of a box or of text. A colour of None, here and below, is that of the text."""

    x: Length
    y: Length
    blur: Length
    spread: Length
    color: Rgba | None
    inset: bool


class PaintLayers(NamedTuple):
    """Backgrounds or masks, the topmost first. The shorter lists repeat."""

    paints: tuple[Paint | None, ...] = ()
    sizes: tuple[Pair | str, ...] = ((None, None),)
    positions: tuple[tuple[Length, Length], ...] = ((ZERO, ZERO),)
    repeats: tuple[tuple[bool, bool], ...] = ((True, True),)


class CssTransform(NamedTuple):
    x: Length = ZERO
    y: Length = ZERO
    linear: tuple[float, float, float, float] = (1.0, 0.0, 0.0, 1.0)  # by rows


@dataclass(frozen=True, eq=False)
class Style:
    """None is `auto`, or for what text inherits, the parent's value."""

    display: str = "block"
    position: str = "static"
    offset: tuple[Length | None, ...] = (None,) * 4
    size: Pair = (None, None)
    least: Pair = (None, None)
    most: Pair = (None, None)
    margin: tuple[Length | None, ...] = (ZERO,) * 4
    padding: tuple[Length, ...] = (ZERO,) * 4
    sizes_border: bool = False
    transform: CssTransform = CssTransform()  # noqa: RUF009
    is_column: bool = False
    justify: float = 0.0
    align: float | None = None  # None stretches
    gap: Length = ZERO

    background_color: Rgba | None = CLEAR
    background: PaintLayers = PaintLayers()  # noqa: RUF009
    fills_text: bool = False
    mask: PaintLayers = PaintLayers()  # noqa: RUF009
    masks_intersect: bool = False
    border_width: tuple[Length, ...] = (Length(3),) * 4
    border_shows: tuple[bool, ...] = (False,) * 4
    border_color: tuple[Rgba | None, ...] = (None,) * 4
    border_image: Paint | None = None
    border_slice: tuple[Length, ...] = (Length(share=1),) * 4
    border_image_width: tuple[Length, ...] | None = None
    border_image_fills: bool = False
    radius: tuple[tuple[Length, Length], ...] = ((ZERO, ZERO),) * 4  # clockwise from top left
    box_shadows: tuple[CssShadow, ...] = ()
    opacity: float = 1.0

    color: Rgba | None = None
    fill_color: Rgba | None = None
    font_size: Length | None = None
    families: tuple[str, ...] | None = None
    heavy: bool | None = None
    slanted: bool | None = None
    spacing: Length | None = None
    line_height: Length | float | None = None
    text_align: float | None = None
    stroke_width: Length | None = None
    stroke_color: Rgba | None = None
    text_shadows: tuple[CssShadow, ...] | None = None

    @property
    def urls(self) -> list[Url]:
        paints = (*self.background.paints, *self.mask.paints, self.border_image)
        return [paint for paint in paints if isinstance(paint, Url)]


_UNSTYLED = Style()


def style_from(settings: Mapping[str, Any]) -> Style:
    fields: Settings = {}
    for key, value in settings.items():
        name, _, index = key.partition(".")
        if index:
            items = list(fields.get(name, getattr(_UNSTYLED, name)))
            items[int(index)] = value
            value = PaintLayers(*items) if name in ("background", "mask") else tuple(items)
        fields[name] = value
    return Style(**fields)
