"""The theme's values for these screens. Lengths are layout units, times are milliseconds."""

from webgal_py.stage.surfaces import CLEAR
from webgal_py.ui.theme import PanelStyle, color

_GOLD, _NIGHT = 0xF0C878, 0x0E1430


def flat(code: int, alpha: float = 1.0, radius: float = 0.0) -> PanelStyle:
    return PanelStyle(color(code, alpha), color(code, alpha), radius)


FAINT = "#5C6490"

NIGHT = PanelStyle(color(0x232C62), color(0x090D22))
VEIL = PanelStyle(color(0x141B44, 0.82), color(_NIGHT, 0.9))
THIN_VEIL = VEIL._replace(top=color(0x141B44, 0.97), bottom=color(_NIGHT, 0.45))
SHADE = flat(0x04061A, 0.62)
HEADER_PANEL = flat(0x080C20, 0.8)._replace(shadow=color(0, 0.35), shadow_reach=26)
CARD = PanelStyle(color(0x27316A, 0.8), color(0x1A2150, 0.85), 22, color(0x98A0C0, 0.25), 2)
EMPTY_CARD = CARD._replace(top=color(0x1A2150, 0.35), bottom=color(0x141A40, 0.4))
RING = PanelStyle(CLEAR, CLEAR, 22, color(_GOLD), 4, color(_GOLD, 0.5), 26)
ROW = flat(0x4258A8, 0.42, 20)._replace(outline=color(_GOLD, 0.8), outline_width=2.5)
WELL = flat(0x060A1C, 0.75, 14)
GOLD = flat(_GOLD, 1.0, 100)
TRACK = flat(0x98A0C0, 0.32, 100)
MARK = flat(0x98A0C0, 0.8, 100)
KNOB = flat(0xFAF6EC, 1.0, 100)._replace(shadow=color(0, 0.6), shadow_reach=10)
BAR = flat(0x0A0F28, 0.9, 100)._replace(outline=color(_GOLD, 0.4), outline_width=2)
NOTICE = BAR._replace(radius=40, shadow=color(0, 0.5), shadow_reach=24)

GLOW_MS = 110.0
