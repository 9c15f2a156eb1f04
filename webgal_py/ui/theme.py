"""The look of the interface. Lengths are layout units, times are milliseconds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from webgal_py.script.rich_text import Span
from webgal_py.stage.color import BLACK, CLEAR, Color
from webgal_py.story.state import Asset
from webgal_py.ui.colors import css_color, rgb_code
from webgal_py.ui.palette import Palette, readable
from webgal_py.ui.text.fonts import FontFace, FontStack

_NAME_CONTRAST, _LIT_CONTRAST = 5.3, 15.0
_LIGHT_SHADOW = 0.4  # On a pale ground, a whole shadow looks like dirt.


def color(code: int, alpha: float = 1.0) -> Color:
    red, green, blue = (channel / 255 * alpha for channel in code.to_bytes(3))
    return red, green, blue, alpha


class PanelStyle(NamedTuple):
    top: Color
    bottom: Color
    radius: float = 0.0
    outline: Color = CLEAR
    outline_width: float = 0.0
    shadow: Color = CLEAR
    shadow_reach: float = 0.0


def flat(code: int, alpha: float = 1.0, radius: float = 0.0) -> PanelStyle:
    return PanelStyle(color(code, alpha), color(code, alpha), radius)


def weakened(shade: Color, share: float) -> Color:
    return shade[0] * share, shade[1] * share, shade[2] * share, shade[3] * share


class ThemeSettings(NamedTuple):
    """What `template/theme.json` says. Its files are in template/."""

    palette: Palette = Palette()
    roundness: float = 1.0
    font: FontFace | None = None
    background: Asset | None = None
    background_veil: float = 0.75
    sounds: Mapping[str, Asset] = {}  # by kind; an empty file is silence


class Theme:
    """Every colour that a game's theme changes. Shades are written as they are in navy and gold."""

    def __init__(self, settings: ThemeSettings) -> None:
        self.settings, self.font_stack = settings, FontStack(settings.font)
        palette = settings.palette
        navy, gold = palette.panel_shade, palette.accent_shade
        accent, muted, night = palette.accent, palette.muted, navy(0x0E1430)
        self.is_light = palette.is_light

        self.text, self.muted, self.alert = map(_css, (palette.text, muted, palette.alert))
        self.accent, self.on_accent = _css(accent), _css(palette.on_accent)
        self.pale_accent, self.edge = _css(gold(0xFBE3A8)), _css(night)
        self.faint, self.soft_text = _css(navy(0x5C6490)), _css(navy(0xD5D9EA))

        def rounded(style: PanelStyle, radius: float) -> PanelStyle:
            return style._replace(radius=radius * settings.roundness)

        def plain(code: int, alpha: float, radius: float) -> PanelStyle:
            return rounded(flat(code, alpha), radius)

        def edged(style: PanelStyle, code: int, alpha: float, width: float) -> PanelStyle:
            return style._replace(outline=color(code, alpha), outline_width=width)

        def shadowed(style: PanelStyle, code: int, alpha: float, reach: float) -> PanelStyle:
            alpha *= _LIGHT_SHADOW if self.is_light and not code else 1.0
            return style._replace(shadow=color(code, alpha), shadow_reach=reach)

        def graded(top: int, top_alpha: float, bottom: int, bottom_alpha: float) -> PanelStyle:
            return PanelStyle(color(top, top_alpha), color(bottom, bottom_alpha))

        box = edged(graded(palette.panel, 0.86, night, 0.94), accent, 0.6, 2.5)
        self.box = box = rounded(shadowed(box, 0, 0.45, 26), 40)
        self.dialog = box._replace(top=color(palette.panel, 0.97), bottom=color(night, 0.98))
        self.portrait = box._replace(
            top=color(navy(0x3A4A8C), 0.92), bottom=color(palette.panel, 0.96)
        )
        plate = edged(graded(gold(0xFBE3A8), 1, gold(0xE6B35E), 1), gold(0xFFF4D6), 0.9, 2)
        self.plate = plate = rounded(shadowed(plate, 0, 0.4, 18), 44)
        self.panel_plate = plate._replace(
            top=color(palette.panel), bottom=color(night), outline=box.outline
        )
        self.button = button = rounded(edged(box, accent, 0.45, 2.5), 58)
        self.button_focused = rounded(shadowed(plate, accent, 0.55, 34), 58)
        self.button_disabled = edged(button, muted, 0.3, 2.5)._replace(
            top=color(navy(0x22263A), 0.7), bottom=color(navy(0x181B2A), 0.75)
        )
        field = graded(navy(0x060A1C), 1, navy(0x0A102A), 1)
        self.field = rounded(edged(field, accent, 0.8, 2.5), 22)
        self.caret, self.selection = flat(accent), plain(navy(0x4258A8), 1, 8)
        # It lies on any picture, so it is pale whatever the accent is.
        glow, line = (readable(gold(usual), 0, _LIT_CONTRAST) for usual in (0xFFF4D6, 0xFBE3A8))
        lit = edged(plain(glow, 0.16, 22), line, 1, 5)
        self.lit_area = lit._replace(shadow=color(0, 0.5), shadow_reach=20)

        self.ground = graded(navy(0x232C62), 1, navy(0x090D22), 1)
        self.veil = graded(navy(0x141B44), 0.82, night, 0.9)
        self.thin_veil = graded(navy(0x141B44), 0.97, night, 0.45)
        self.question_veil, self.pause_veil = graded(night, 0.55, night, 0.85), flat(night, 0.6)
        self.background_veil = flat(navy(0x141B44), settings.background_veil)
        self.shade = flat(navy(0x04061A), 0.62)
        self.header = shadowed(flat(navy(0x080C20), 0.8), 0, 0.35, 26)
        card = graded(navy(0x27316A), 0.8, navy(0x1A2150), 0.85)
        self.card = card = rounded(edged(card, muted, 0.25, 2), 22)
        self.empty_card = card._replace(
            top=color(navy(0x1A2150), 0.35), bottom=color(navy(0x141A40), 0.4)
        )
        self.under_card = plain(navy(0x141A40), 1, 22)
        self.ring = shadowed(edged(plain(0, 0, 22), accent, 1, 4), accent, 0.5, 26)
        self.row = edged(plain(navy(0x4258A8), 0.42, 20), accent, 0.8, 2.5)
        self.well, self.chip = plain(navy(0x060A1C), 0.75, 14), plain(accent, 1, 18)
        self.accent_fill, self.alert_fill = plain(accent, 1, 100), plain(0xE8584A, 1, 100)
        self.track, self.mark = plain(muted, 0.32, 100), plain(muted, 0.8, 100)
        self.knob = shadowed(plain(0xFAF6EC, 1, 100), 0, 0.6, 10)
        self.bar = edged(plain(navy(0x0A0F28), 0.9, 100), accent, 0.4, 2)
        self.notice = rounded(shadowed(self.bar, 0, 0.5, 24), 40)
        self.gauge = edged(plain(navy(0x0A0F28), 0.88, 16), accent, 0.6, 2)
        self.lit_path, self.unlit_path = flat(accent), flat(navy(0x4A5280))
        self.unlit = _css(navy(0x4A5280))

    def readable(self, css: str) -> str:
        """That colour, made lighter or darker where it would be lost on a panel."""
        code = rgb_code(css_color(css, self.accent))
        return _css(readable(code, self.settings.palette.panel, _NAME_CONTRAST))

    def readable_name(self, name: tuple[Span, ...]) -> tuple[Span, ...]:
        def style(span: Span) -> tuple[tuple[str, str], ...]:
            return tuple((k, self.readable(v) if k == "color" else v) for k, v in span.style)

        return tuple(replace(span, style=style(span)) for span in name)


def _css(code: int) -> str:
    return f"#{code:06X}"


USUAL = Theme(ThemeSettings())  # The author's tools keep it, whatever the game's theme.
# For the high-contrast option.
STARK = PanelStyle(BLACK, BLACK, 24, color(0xFFFFFF), 3)
STARK_FOCUSED = STARK._replace(outline=color(0xFFE14D), outline_width=11)
STARK_DISABLED = STARK._replace(outline=color(0x777777))
STARK_FILL = flat(0xFFFFFF, 1.0, 24)
FOCUS_RING = PanelStyle(CLEAR, CLEAR, 60, color(0xFFFFFF, 0.9), 3)
# Beside a template's box, whose colours may be any.
NEUTRAL_PORTRAIT = PanelStyle(
    color(0x30303A, 0.6), color(0x18181E, 0.75), 28, color(0xFFFFFF, 0.6), 2
)
FILM_BAR = PanelStyle(BLACK, BLACK)
TEXT_SIZES = {"small": 42.0, "medium": 52.0, "large": 62.0}
NAME_SIZE = 48.0
CHOICE_SIZE = 52.0

FADE, GLOW_MS = 200.0, 110.0
