"""The text box's style: its interface, and the built-in theme's."""

from functools import partial
from typing import NamedTuple, Protocol

from webgal_py.script.rich_text import Span
from webgal_py.stage.color import Color
from webgal_py.stage.geometry import Rect
from webgal_py.story.options import Options
from webgal_py.ui import bar_position, box_layout, theme
from webgal_py.ui.colors import css_color, faded, luminance
from webgal_py.ui.text.fonts import FontFace, FontStack
from webgal_py.ui.text.layout import LINE_HEIGHT
from webgal_py.ui.text.paint import TextPaint, TextShadow
from webgal_py.ui.widgets.brush import Brush

USUAL_OPACITY = 75
READ_STRENGTH = 0.74
_BRIGHT = 0.17  # of luminance; above it, a colour reads better on navy than on gold
_FAINT_PLATE = 0.7  # Below this, dark letters would be lost on a dark scene.


class BoxConditions(NamedTuple):
    """All that a box style depends on, besides the template."""

    options: Options
    size: str
    line_height: float | None  # the game's own
    film: bool
    has_avatar: bool
    is_read: bool


class DialogueLayout(NamedTuple):
    """How the dialogue is laid out."""

    area: Rect
    size: float
    line_height: float
    font_stack: FontStack
    align: float = 0.0  # from 0, the left, to 1


class BoxStyle(Protocol):
    text_layout: DialogueLayout
    avatar_area: Rect
    portrait_frame: tuple[Rect, theme.PanelStyle]
    arrow_area: Rect
    bar_room: Rect  # for the control bar

    @property
    def ink(self) -> TextPaint: ...

    @property
    def arrow_ink(self) -> TextPaint: ...

    def draw_box(self, opacity: float) -> None: ...

    def draw_name(self, name: tuple[Span, ...], opacity: float) -> None: ...


class ThemeBoxStyle:
    def __init__(self, brush: Brush, conditions: BoxConditions, face: FontFace | None) -> None:
        self._brush = brush
        options, film = conditions.options, conditions.film
        self._theme = colors = theme.USUAL if film else brush.theme  # The film bar is always black.
        stage, panel = brush.stage, theme.FILM_BAR if film else colors.box
        look = box_layout.box_layout(stage, has_avatar=conditions.has_avatar)
        look = box_layout.film_layout(stage) if film else look
        self._area = box = look.area
        self.avatar_area = box_layout.avatar_area(stage)
        frame = theme.STARK if options.high_contrast else colors.portrait
        self.portrait_frame = box_layout.portrait_area(stage), frame
        self.bar_room = bar_position.room_above(box, stage) if film else bar_position.usual(stage)
        if conditions.has_avatar and not film:
            self.bar_room = bar_position.room_beside(self.avatar_area, self.bar_room, stage)
        self.arrow_area = Rect(box.right - 120, box.bottom - 100, box.right - 30, box.bottom - 20)
        self.text_layout = DialogueLayout(
            look.text_area,
            theme.TEXT_SIZES[conditions.size] * look.text_scale,
            LINE_HEIGHT if film else conditions.line_height or LINE_HEIGHT,
            FontStack(face),
            0.5 if film else 0.0,
        )
        if options.high_contrast:
            self._box = panel if film else theme.STARK
            self._plate, self._box_opacity = theme.STARK, 1.0
            white = TextPaint((255, 255, 255, 255), takes_inline_colors=False)
            self.ink = self.arrow_ink = self._name_ink = white
            return
        # The film bar frames the picture, so it does not fade.
        level = USUAL_OPACITY if film else min(max(options.box_opacity, 0), 100)
        solidity = max(0, level - USUAL_OPACITY) / (100 - USUAL_OPACITY)
        top, bottom = _towards_solid(panel.top, solidity), panel.bottom
        self._box = panel._replace(top=top, bottom=_towards_solid(bottom, solidity))
        self._plate, self._box_opacity = colors.plate, min(1.0, level / USUAL_OPACITY)
        bareness = min(1.0, 2.5 * (1 - self._box_opacity))
        strength = READ_STRENGTH if conditions.is_read else 1.0
        self.ink = _edged(colors.text, colors, bareness)._replace(strength=strength)
        self.arrow_ink = _edged(colors.accent, colors, bareness)
        on_light = not _is_bright(colors.on_accent)
        self._name_ink = TextPaint(css_color(colors.on_accent, ""), on_light=on_light)
        if self._box_opacity < _FAINT_PLATE:
            self._name_ink = _edged(colors.pale_accent, colors, 1.0)

    def draw_box(self, opacity: float) -> None:
        draw = partial(self._brush.panel, self._area, self._box)
        area = self._area.grown(self._box.shadow_reach + 2)
        self._brush.kept(self._box, area, draw, opacity * self._box_opacity)

    def draw_name(self, name: tuple[Span, ...], opacity: float) -> None:
        brush, box, font_stack = self._brush, self._area, self.text_layout.font_stack
        room = box.width - 240
        width, height = brush.measure(name, theme.NAME_SIZE, room, font_stack)
        left, bottom = box.left + 56, box.top + 40
        plate = Rect(left, bottom - height - 8, left + max(260, width + 110), bottom)
        style, ink = self._plate, self._name_ink
        if style is self._theme.plate and _reads_better_on_panel(name, self._theme):
            style, ink = self._theme.panel_plate, ink._replace(on_light=self._theme.is_light)
            name = name if _is_like_the_usual(self._theme) else self._theme.readable_name(name)
        brush.panel(plate, style, opacity * self._box_opacity)
        label = brush.label(name, theme.NAME_SIZE, ink, room, font_stack=font_stack)
        brush.centre(label, plate, opacity)


def _reads_better_on_panel(name: tuple[Span, ...], colors: theme.Theme) -> bool:
    """As a pale name does, which would be lost on gold. Other accents may clash with any colour."""
    own = [dict(span.style).get("color", "") for span in name]
    if not _is_like_the_usual(colors):
        return all(own)
    return all(color and _is_bright(color, colors.on_accent) for color in own)


def _is_like_the_usual(colors: theme.Theme) -> bool:
    return not (colors.is_light or _is_bright(colors.on_accent))


def _is_bright(color: str, otherwise: str = "") -> bool:
    return luminance(css_color(color, otherwise)) > _BRIGHT


def _edged(color: str, colors: theme.Theme, bareness: float) -> TextPaint:
    """As the box fades away, an outline takes over from it."""
    ink = TextPaint(css_color(color, color), on_light=colors.is_light)
    if not bareness:
        return ink
    edge = css_color(colors.edge, "")
    shadow = TextShadow(0.0, 0.03, 0.14, faded(edge, 0.6 * bareness))
    outline_color = faded(edge, bareness)
    return ink._replace(outline=0.065, outline_color=outline_color, shadows=(shadow,))


def _towards_solid(color: Color, share: float) -> Color:
    gain = 1 + share * (1 / color[3] - 1)
    return color[0] * gain, color[1] * gain, color[2] * gain, color[3] * gain
