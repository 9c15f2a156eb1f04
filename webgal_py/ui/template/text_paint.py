"""From CSS styles to a text's paint, changed where it would be unreadable."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from PIL import Image

from webgal_py.stage.geometry import Rect
from webgal_py.ui.colors import Rgba, faded, luminance
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.css.style import Linear, Radial
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.gradients import draw_gradient
from webgal_py.ui.text.paint import TextPaint, TextShadow

_WHITE, _BLACK = (255, 255, 255, 255), (16, 16, 24, 255)
# What may lie behind a see-through box.
_SCENES = ((0, 0, 0, 255), (225, 225, 225, 255))
# Contrast ratios: below the first, text is as good as invisible; below the second, a strain.
_LOST, _WEAK, _CLEAR_EDGE = 1.25, 2.0, 2.5
_THINNEST_EDGE, _THICKEST_EDGE, _HALO = 0.02, 0.14, 0.05
_FARTHEST_SHADOW, _WIDEST_BLUR = 0.25, 0.6

LOST = (
    "this text would be invisible, so it is drawn in black or white",
    "give it a colour or an outline that stands out from its box",
)

Backdrop = tuple[Element, Rect, float]  # with its opacity


@dataclass(frozen=True)
class _Fill:
    """The background of text with `background-clip: text`."""

    color: Rgba
    gradients: tuple[Linear | Radial, ...]
    em: float
    scale: float

    @lru_cache(maxsize=64)  # noqa: B019 (each word asks for one, and few differ)
    def __call__(self, size: tuple[int, int]) -> Image.Image:
        layers = (draw_gradient(g, size, self.em, self.scale) for g in reversed(self.gradients))
        return reduce(Image.alpha_composite, layers, Image.new("RGBA", size, self.color))


def paint_of(fill: Element, edge: Element | None, size: float, scale: float) -> TextPaint:
    """WebGAL draws text twice: the copy `edge`, for its outline, lies under the copy `fill`."""
    style, text = fill.style, fill.text
    color, pattern = text.fill_color or text.color, None
    if style.fills_text and color[3] < 128:
        color = style.background_color or color
        gradients = tuple(p for p in style.background.paints if isinstance(p, Linear | Radial))
        if gradients:
            pattern = _Fill(color, gradients, text.em, scale)
            middle = pattern((40, 40)).resize((1, 1), Image.Resampling.BOX, (0, 10, 40, 30))
            red, green, blue, alpha = middle.tobytes()
            color = (red, green, blue, alpha)
    copies = [text, edge.text] if edge and edge.style.display != "none" else [text]
    outlined = max(copies, key=lambda copy: copy.stroke_width)
    shadows = dict.fromkeys(_in_em(s, size) for copy in copies for s in copy.shadows if s.color[3])
    outline = min(max(outlined.stroke_width / 2 / size, 0.0), _THICKEST_EDGE)
    outline_color = outlined.stroke_color or outlined.color
    return TextPaint(color, outline, outline_color, tuple(shadows), pattern)


def background_colors(
    textures: BoxTextures, backdrops: Sequence[Backdrop], text: Rect
) -> list[list[Rgba]]:
    """For several points of the text, the colours that lie under it, lowest first."""
    points = [
        (text.left + text.width * across, text.top + text.height * down)
        for across in (0.05, 0.35, 0.65, 0.95)
        for down in (0.3, 0.7)
    ]
    return [
        [textures.color_at(element, area, x, y, opacity) for element, area, opacity in backdrops]
        for x, y in points
    ]


def legible(
    ink: TextPaint, under: list[list[Rgba]], *, may_be_faint: bool = False
) -> tuple[TextPaint, bool]:
    """The paint as it is, or with an outline, or, and then with True, in another colour."""
    behind = [reduce(_over, colors, scene) for colors in under for scene in _SCENES]
    is_pale = sum(map(luminance, behind)) / len(behind) > 0.25
    edges = [_over(ground, ink.outline_color) for ground in behind]
    has_edge = ink.outline >= _THINNEST_EDGE and ink.outline_color[3] > 100
    if has_edge and min(_contrast(ink.color, edge) for edge in edges) >= _CLEAR_EDGE:
        return ink._replace(on_light=luminance(ink.outline_color) > 0.25), False
    if _contrast(ink.color, ink.outline_color) < _WEAK:
        ink = ink._replace(outline=min(ink.outline, _THINNEST_EDGE))  # More would be a blot.
    contrasts = [_contrast(ink.color, ground) for ground in behind]
    is_lost = ink.color[3] < 64 or max(contrasts) < _LOST
    if is_lost:
        ink = TextPaint(_BLACK if is_pale else _WHITE, pattern_spans_all=ink.pattern_spans_all)
        contrasts = [_contrast(ink.color, ground) for ground in behind]
    if min(contrasts) >= _WEAK or (may_be_faint and ink.color[3] < 200):
        return ink._replace(on_light=is_pale), is_lost
    is_dark = luminance(ink.color) < 0.18
    halo = faded(_WHITE if is_dark else _BLACK, 0.75)
    outline = max(_HALO, ink.outline)
    return ink._replace(outline=outline, outline_color=halo, on_light=is_dark), is_lost


def _in_em(shadow: TextShadow, size: float) -> TextShadow:
    x, y = (min(max(n / size, -_FARTHEST_SHADOW), _FARTHEST_SHADOW) for n in shadow[:2])
    return TextShadow(x, y, min(max(shadow.blur / size, 0.0), _WIDEST_BLUR), shadow.color)


def _over(ground: Rgba, color: Rgba) -> Rgba:
    red, green, blue = (
        round(ground[n] + (color[n] - ground[n]) * color[3] / 255) for n in range(3)
    )
    return red, green, blue, 255


def _contrast(color: Rgba, ground: Rgba) -> float:
    darker, lighter = sorted((luminance(_over(ground, color)), luminance(ground)))
    return (lighter + 0.05) / (darker + 0.05)
