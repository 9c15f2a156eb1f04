"""The look of the interface. Lengths are layout units, times are milliseconds."""

from typing import NamedTuple

from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import BLACK, CLEAR, Color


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


_GOLD, _NIGHT = 0xF0C878, 0x0E1430

PAPER = "#FAF6EC"
INK = "#1A1F3D"
GOLD = f"#{_GOLD:06X}"
PALE_GOLD = "#FBE3A8"
NIGHT = f"#{_NIGHT:06X}"
MUTED = "#98A0C0"
ALERT = "#FFB4A8"

BOX = PanelStyle(
    color(0x1C2550, 0.86), color(_NIGHT, 0.94), 40, color(_GOLD, 0.6), 2.5, color(0, 0.45), 26
)
PLATE = PanelStyle(color(0xFBE3A8), color(0xE6B35E), 44, color(0xFFF4D6, 0.9), 2, color(0, 0.4), 18)
DARK_PLATE = PLATE._replace(top=color(0x1C2550), bottom=color(_NIGHT), outline=color(_GOLD, 0.6))
BUTTON = BOX._replace(radius=58, outline=color(_GOLD, 0.45))
BUTTON_FOCUSED = PLATE._replace(radius=58, shadow=color(_GOLD, 0.55), shadow_reach=34)
BUTTON_DISABLED = BUTTON._replace(
    top=color(0x22263A, 0.7), bottom=color(0x181B2A, 0.75), outline=color(0x98A0C0, 0.3)
)
VEIL = PanelStyle(color(_NIGHT, 0.55), color(_NIGHT, 0.85))
DIALOG = BOX._replace(top=color(0x1C2550, 0.97), bottom=color(_NIGHT, 0.98))
FIELD = PanelStyle(color(0x060A1C), color(0x0A102A), 22, color(_GOLD, 0.8), 2.5)
CARET = PanelStyle(color(_GOLD), color(_GOLD))
SELECTION = PanelStyle(color(0x4258A8), color(0x4258A8), 8)
# For the high-contrast option.
STARK = PanelStyle(BLACK, BLACK, 24, color(0xFFFFFF), 3)
STARK_FOCUSED = STARK._replace(outline=color(0xFFE14D), outline_width=11)
STARK_DISABLED = STARK._replace(outline=color(0x777777))
FOCUS_RING = PanelStyle(CLEAR, CLEAR, 60, color(0xFFFFFF, 0.9), 3)
AVATAR_AREA = Rect(0, 0, 450, 450)
PORTRAIT = BOX._replace(top=color(0x3A4A8C, 0.92), bottom=color(0x1C2550, 0.96))
# Beside a template's box, whose colours may be any.
NEUTRAL_PORTRAIT = PanelStyle(
    color(0x30303A, 0.6), color(0x18181E, 0.75), 28, color(0xFFFFFF, 0.6), 2
)
FILM_BAR = PanelStyle(BLACK, BLACK)
TEXT_SIZES = {"small": 42.0, "medium": 52.0, "large": 62.0}
NAME_SIZE = 48.0
CHOICE_SIZE = 52.0

FADE = 200.0
