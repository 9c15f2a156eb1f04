"""The previewer's buttons, headings and sliders. Each is a `Control`, made anew when needed."""

from collections.abc import Callable, Hashable
from functools import partial

from webgal_py.messages import localized
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.ui import panel_theme
from webgal_py.tools.preview.ui.panel_theme import GAP, SMALL, TEXT
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

Callback = Callable[[], object]
_KEY_SIZE, _KEY_HEIGHT = 22.0, 36.0
_INSET, _STEP_WIDTH = 18.0, 48.0
_SQUEEZE, _END_KEPT = 0.85, 6  # Text shrinks a little before it is cut.


def key_width(pen: WidgetPainter, key: str) -> float:
    return max(_KEY_HEIGHT, pen.length(key, _KEY_SIZE) + 20) if key else 0.0


def draw_key(pen: WidgetPainter, key: str, left: float, row: Rect, *, is_on: bool = False) -> float:
    """A key's name in a small frame. Gives where that ends."""
    top = row.top + (row.height - _KEY_HEIGHT) / 2
    area = Rect(left, top, left + key_width(pen, key), top + _KEY_HEIGHT)
    pen.panel(area, panel_theme.KEY_ON if is_on else panel_theme.KEY)
    pen.write(key, _KEY_SIZE, USUAL.on_accent if is_on else USUAL.muted, area)
    return area.right


def abridged(pen: WidgetPainter, name: str, width: float) -> str:
    """Long names mostly differ at their ends, so it is the middle that goes."""
    if pen.length(name[:80], TEXT) * _SQUEEZE <= width:
        return name
    end = name[-_END_KEPT:]
    room = max(TEXT, width / _SQUEEZE - pen.length(end, TEXT))
    return f"{pen.shortened(name[:-_END_KEPT], TEXT, room).rstrip('…')}…{end}"


def button_width(pen: WidgetPainter, label: str, key: str = "") -> float:
    beside = key_width(pen, key) + 10 if key else 0.0
    return max(84.0, pen.length(label[:80], TEXT) + 2 * _INSET + beside + 4)


def button(
    pen: WidgetPainter,
    name: Hashable,
    label: str,
    area: Rect,
    press: Callback,
    *,
    key: str = "",
    is_on: bool = False,
    is_broken: bool = False,
    is_outlined: bool = False,
    enabled: bool = True,
) -> Control:
    def draw(hover: float) -> None:
        style = (
            panel_theme.DISABLED if not enabled else panel_theme.ON if is_on else panel_theme.OFF
        )
        color = USUAL.faint if not enabled else USUAL.on_accent if is_on else USUAL.text
        if is_outlined:
            style, color = panel_theme.ACTION, USUAL.pale_accent
        if is_broken:
            style, color = panel_theme.ERROR._replace(radius=14, shadow_reach=0), USUAL.alert
        pen.panel(area, style)
        if hover and enabled:
            pen.panel(area, panel_theme.HOVER)
        text = area._replace(left=area.left + _INSET / 2, right=area.right - _INSET / 2)
        if key:
            left = area.right - key_width(pen, key) - 12
            draw_key(pen, key, left, area, is_on=is_on and enabled)
            text = text._replace(right=left - 2)
        pen.write(abridged(pen, label, text.width), TEXT, color, text)

    return Control(name, area, draw, press, enabled=enabled)


def heading(
    pen: WidgetPainter, name: Hashable, label: str, note: str, area: Rect, fold: Callback
) -> Control:
    """`note` stands for its section while that is folded away."""

    def draw(hover: float) -> None:
        if hover:
            pen.panel(area, panel_theme.HOVER, 0.5)
        sign = area._replace(left=area.right - 44)
        pen.write("+" if note else "−", TEXT, USUAL.muted, sign)
        split = sign.left - min(area.width / 2, pen.length(note[:80], SMALL) + 12)
        pen.write(label, TEXT, USUAL.accent, area._replace(right=split), "left")
        pen.write(note, SMALL, USUAL.muted, Rect(split, area.top, sign.left, area.bottom))

    return Control(name, area, draw, fold)


def slider(
    pen: WidgetPainter,
    label: str,
    reading: str,
    share: float,
    area: Rect,
    slide: Callable[[float], None],
    step: Callable[[int], None],
) -> Control:
    """`slide` takes a place along the track, from 0 to 1."""
    middle = area.top + area.height / 2
    track = Rect(area.left + 170, middle - 4, area.right - 130, middle + 4)

    def draw(hover: float) -> None:
        if hover:
            pen.panel(area, panel_theme.HOVER, 0.5)
        x = track.left + track.width * min(max(share, 0.0), 1.0)
        name = area._replace(left=area.left + 6, right=track.left - 20)
        pen.write(localized(label), TEXT, USUAL.text, name, "left")
        pen.panel(track, USUAL.track)
        pen.panel(Rect(x - 14, middle - 14, x + 14, middle + 14), USUAL.knob)
        number = area._replace(left=track.right + 20, right=area.right - 6)
        pen.write(reading, TEXT, USUAL.pale_accent, number, "right")

    def click(x: float, y: float) -> None:
        slide((x - track.left) / track.width)

    # Only the track takes clicks, or one on the label would throw the value to its end.
    grip = area._replace(left=track.left - 20, right=track.right + 20)
    return Control(("slider", label), area, draw, adjust=step, click=click, grip=grip)


def stepper(
    pen: WidgetPainter,
    name: str,
    reading: str,
    area: Rect,
    step: Callable[[int], object],
    *,
    can_step: tuple[bool, bool] = (True, True),
) -> list[Control]:
    """A value between a − and a + button."""

    def draw(hover: float) -> None:
        pen.panel(area, USUAL.well)
        inner = area._replace(left=area.left + _STEP_WIDTH + 4, right=area.right - _STEP_WIDTH - 4)
        pen.write(reading, TEXT, USUAL.text, inner)

    less, more = (
        area._replace(right=area.left + _STEP_WIDTH),
        area._replace(left=area.right - _STEP_WIDTH),
    )
    return [
        Control(name, area._replace(left=less.right, right=more.left), draw, enabled=False),
        button(pen, (name, -1), "−", less, partial(step, -1), enabled=can_step[0]),
        button(pen, (name, 1), "+", more, partial(step, 1), enabled=can_step[1]),
    ]


def columns(area: Rect, shares: list[float], gap: float = GAP) -> list[Rect]:
    """A row, cut into pieces whose widths are in these proportions."""
    unit, left, pieces = (area.width - gap * (len(shares) - 1)) / sum(shares), area.left, []
    for share in shares:
        pieces.append(area._replace(left=left, right=left + share * unit))
        left = pieces[-1].right + gap
    return pieces
