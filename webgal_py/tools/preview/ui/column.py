"""A scrolling list of controls, with a focus that the keyboard moves."""

from collections.abc import Callable, Hashable

from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.ui import key_help, panel_theme
from webgal_py.tools.preview.ui.panel_theme import GAP, PADDING, ROW
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

WHEEL_STEP = 144.0
_SHORTEST_THUMB = 70.0


class Column:
    """`build` asks for places with `row` and `cell`, and adds a control for each."""

    def __init__(self, pen: WidgetPainter, area: Rect, build: Callable[["Column"], None]) -> None:
        self.area = area
        self.controls: list[Control] = []
        self.focus: Hashable = None
        self.inner = area._replace(left=area.left + PADDING, right=area.right - PADDING)
        self._pen, self._build = pen, build
        self._scroll = self._height = 0.0
        self._last = area  # the place that was handed out last

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.controls if control.key == self.focus), None)

    def row(self, height: float = ROW, gap: float = GAP) -> Rect:
        top = self._last.bottom + gap
        self._last = self.inner._replace(top=top, bottom=top + height)
        return self._last

    def cell(self, width: float) -> Rect:
        """Beside the last one if there is room, else on a new row."""
        width, left = min(width, self.inner.width), self._last.right + GAP
        if left + width > self.inner.right:
            left = self.row().left
        self._last = self._last._replace(left=left, right=left + width)
        return self._last

    def lay_out(self) -> None:
        top = self.area.top - self._scroll
        self.controls, self._last = [], self.inner._replace(top=top, bottom=top)
        self._build(self)
        self._height = self._last.bottom - top + PADDING
        self.scroll(0)  # The list may have grown shorter.
        if self.focused is None and self.controls:
            self.focus = self.controls[0].key

    def scroll(self, distance: float) -> None:
        scroll = max(0.0, min(self._scroll + distance, self._height - self.area.height))
        if abs(scroll - self._scroll) > 0.01:
            self._scroll = scroll
            self.lay_out()

    def reveal(self, key: Hashable) -> None:
        for area in [control.area.grown(ROW) for control in self.controls if control.key == key]:
            self.scroll(max(0, area.bottom - self.area.bottom) + min(0, area.top - self.area.top))

    def step(self, across: int, down: float) -> None:
        """Move the focus along the list, or to the row nearest to `down` away."""
        if (here := self.focused) is None:
            return
        if across:
            index = self.controls.index(here) + across
            self.focus = self.controls[index % len(self.controls)].key
        elif beyond := [c for c in self.controls if (c.area.top - here.area.top) * down > 0]:
            x, y = here.area.left, here.area.top + down
            nearest = min(beyond, key=lambda c: (abs(c.area.top - y), abs(c.area.left - x)))
            self.focus = nearest.key
        self.reveal(self.focus)

    def take_key(self, name: str, steps: int = 1) -> None:
        focused = self.focused
        if name in ("enter", "space") and focused and focused.press:
            self.reveal(focused.key)
            focused.press()
        elif name in ("left", "right") and focused and focused.adjust:
            focused.adjust(key_help.ARROWS[name][0] * steps)
        elif name in key_help.ARROWS:
            self.step(*key_help.ARROWS[name])
        elif name in key_help.PAGES:
            self.step(0, key_help.PAGES[name] * self.area.height * 0.8)
        elif name in ("home", "end"):
            self.step(0, 1e9 if name == "end" else -1e9)

    def control_at(self, x: float, y: float) -> Control | None:
        if not self.area.holds(x, y):
            return None
        return next((c for c in (*self._scroll_bar(), *self.controls) if c.area.holds(x, y)), None)

    def draw(self, hovered: Hashable, *, shows_focus: bool = False) -> None:
        with self._pen.clipped(self.area):
            for control in (*self.controls, *self._scroll_bar()):
                if control.area.bottom > self.area.top and control.area.top < self.area.bottom:
                    control.draw(control.key == hovered)
            if shows_focus and (focused := self.focused):
                self._pen.panel(focused.area.grown(5), panel_theme.FOCUS)

    def _scroll_bar(self) -> list[Control]:
        area, hidden = self.area, self._height - self.area.height
        if hidden <= 0:
            return []
        track = Rect(area.right - 18, area.top + 8, area.right - 8, area.bottom - 8)
        length = max(_SHORTEST_THUMB, track.height * area.height / self._height)
        travel = track.height - length

        def draw(hover: float) -> None:
            top = track.top + travel * self._scroll / hidden
            thumb = track._replace(top=top, bottom=top + length)
            self._pen.panel(thumb, USUAL.accent_fill if hover else USUAL.track)

        def click(x: float, y: float) -> None:
            self.scroll((y - track.top - length / 2) / travel * hidden - self._scroll)

        return [Control(area, track.grown(8), draw, click=click, mouse_only=True)]
