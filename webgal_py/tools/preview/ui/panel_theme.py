"""Where the previewer's panels lie, and their styles. Lengths are layout units."""

from webgal_py.stage.color import CLEAR
from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.ui import theme
from webgal_py.ui.theme import USUAL, PanelStyle, color

CANVAS = Rect(660, 112, 2040, 1288)
# The previewer's own layout, whatever the game's stage.
WIDTH, HEIGHT = USUAL_STAGE.width, USUAL_STAGE.height
SIDEBAR = Rect(0, 0, CANVAS.left, CANVAS.bottom)
INSPECTOR = Rect(CANVAS.right, 0, WIDTH, CANVAS.bottom)
TOOLBAR = Rect(CANVAS.left, 0, CANVAS.right, CANVAS.top)
FOOTER = Rect(0, CANVAS.bottom, WIDTH, HEIGHT)

TEXT, SMALL = 30.0, 26.0
ROW, GAP, PADDING = 60.0, 12.0, 28.0

BACKGROUND = color(0x05081A)
STAGE_FLOOR = color(0x1B2248)
MODEL_FLOOR = color(0x596085)  # Dark hair and light clothes both show on it.
OFF_STAGE = color(0x05081A, 0.72)
BAR, SIDE = color(0x0E1430), color(0x141B40)
RULE = theme.flat(0x98A0C0, 0.22)
OFF = theme.flat(0x27316A, 1.0, 14)
ACTION = OFF._replace(top=CLEAR, bottom=CLEAR, outline=color(0xF0C878, 0.55), outline_width=2)
HOVER = theme.flat(0xFFFFFF, 0.12, 14)
ON = USUAL.plate._replace(radius=14, outline_width=0, outline=CLEAR, shadow_reach=0, shadow=CLEAR)
DISABLED = theme.flat(0x27316A, 0.35, 14)
FOCUS = theme.FOCUS_RING._replace(radius=19)
KEY = PanelStyle(CLEAR, CLEAR, 8, color(0x98A0C0, 0.55), 2)
KEY_ON = KEY._replace(outline=color(0x1A1F3D, 0.55))
TAG = theme.flat(0x0A0F28, 0.88, 10)
ERROR = PanelStyle(
    color(0x4A1724, 0.97), color(0x330F1B, 0.97), 20, color(0xFFB4A8, 0.9), 2.5, color(0, 0.5), 24
)

PART_LINE, PICKED_LINE = color(0x1E9BFF), color(0xFF9D00)
STAGE_LINE, ANCHOR = color(0x98A0C0, 0.7), color(0xFF3D8B)
