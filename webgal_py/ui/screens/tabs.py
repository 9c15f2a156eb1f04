"""The frame that the larger screens share: a blurred picture, a row of tabs, and a way back."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageFilter

from webgal_py.project.stage_size import StageSize
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.ui import theme
from webgal_py.ui.box_layout import box_room
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Control, Page, UiContext
from webgal_py.ui.widgets.painter import texture_of

_TAB_PADDING = 90.0
_TAB_STEPS = {Action.PREVIOUS_TAB: -1, Action.NEXT_TAB: 1}


class BlurredBackground:
    """A picture, blurred, to lie behind a screen. Nothing under it need be drawn."""

    def __init__(self) -> None:
        self._texture: Texture | None = None

    def show(self, picture: Image.Image) -> None:
        self.close()
        size = StageSize(*picture.size).fitted(256, 144)
        small = picture.resize(size, Image.Resampling.BILINEAR, reducing_gap=1.0)
        self._texture = texture_of(small.filter(ImageFilter.GaussianBlur(2.5)))

    def draw(self, ui: UiContext, veil: theme.PanelStyle, *, is_themed: bool = False) -> None:
        """`is_themed` takes the theme's background in its place, if there is one."""
        if self._texture:
            ui.pen.photo(self._texture, ui.pen.stage)
        if is_themed and ui.styling.menu_background.has_picture:
            ui.styling.menu_background.draw(ui.now)
            veil = ui.pen.theme.background_veil
        ui.pen.cover(veil)

    def close(self) -> None:
        if self._texture:
            self._texture.delete()
            self._texture = None


class Tabs(NamedTuple):
    ui: UiContext
    blurred: BlurredBackground
    pages: Mapping[str, Callable[["Tabs"], "TabPage"]]  # by the word on the tab
    current: str

    def page(self) -> "TabPage":
        return self.pages[self.current](self)


class TabPage(Page):
    def __init__(self, tabs: Tabs, focus: Hashable = None) -> None:
        super().__init__(tabs.ui, focus)
        self.tabs = tabs

    @property
    def veil(self) -> theme.PanelStyle:
        return self.ui.pen.theme.veil

    @property
    def room(self) -> Rect:
        return content_area(self.ui.pen.stage)

    @property
    def is_upright(self) -> bool:
        return self.ui.pen.stage.is_upright

    def content(self) -> list[Control]:
        return []

    def draw_content(self) -> None:
        """What lies under its controls."""

    def controls(self) -> list[Control]:
        content = self.content()
        if not content and self.focus is None:
            self.focus = ("tab", self.tabs.current)
        return [*content, *self.header()]

    def header(self) -> list[Control]:
        ui, names = self.ui, list(self.tabs.pages)
        back = Rect(self.room.right - (200 if self.is_upright else 270), 34, self.room.right, 116)
        row = Rect(self.room.left - 30, 28, back.left - (16 if self.is_upright else 40), 122)
        widths = [ui.pen.length(ui.word(name), self._tab_size) + _TAB_PADDING for name in names]
        share, left = min(1.0, row.width / sum(widths)), row.left
        controls = []
        for name, width in zip(names, widths, strict=True):
            area = row._replace(left=left, right=left + width * share)
            draw, press = partial(self._draw_tab, name, area), partial(self._switch, name, True)
            controls.append(Control(("tab", name), area, draw, press))
            left = area.right
        return [*controls, self.button("back", back, ui.close_page)]

    def draw(self) -> None:
        self.tabs.blurred.draw(self.ui, self.veil, is_themed=True)
        self.ui.pen.panel(self.ui.pen.stage.grown(4)._replace(bottom=150), self.ui.pen.theme.header)
        self.draw_content()
        super().draw()

    def act(self, action: Action) -> None:
        if action in _TAB_STEPS:
            names = list(self.tabs.pages)
            index = names.index(self.tabs.current) + _TAB_STEPS[action]
            self.ui.sound.play_ui_sound("focus", self.ui.now)
            self._switch(names[index % len(names)], False)
        else:
            super().act(action)

    def write_footer(self, text: str) -> None:
        footer = self.room._replace(top=self.room.bottom + 10, bottom=self.room.bottom + 80)
        self.ui.pen.write(text, 32, self.ui.pen.theme.muted, footer)

    def write_empty(self) -> None:
        self.ui.pen.write(self.ui.word("nothing-yet"), 48, self.ui.pen.theme.muted, self.room)

    @property
    def _tab_size(self) -> float:
        return 38.0 if self.is_upright else 46.0

    def _switch(self, name: str, keeps_focus: bool) -> None:
        if name != self.tabs.current:
            page = self.tabs._replace(current=name).page()
            if keeps_focus:
                page.focus = self.focus
            self.ui.close_page()
            self.ui.open(page)

    def _draw_tab(self, name: str, area: Rect, glow: float) -> None:
        pen, is_current = self.ui.pen, name == self.tabs.current
        if glow:
            pen.panel(area, pen.theme.row, glow)
        color = pen.theme.accent if is_current else pen.theme.text if glow else pen.theme.muted
        pen.write(self.ui.word(name), self._tab_size, color, area.grown(-10))
        if is_current:
            pen.panel(Rect(area.left + 36, 142, area.right - 36, 150), pen.theme.accent_fill)


def content_area(stage: Rect) -> Rect:
    """Between the tabs and the footer."""
    room, margin = box_room(stage), 50 if stage.is_upright else 120
    return Rect(room.left + margin, 190, room.right - margin, room.bottom - 100)


def chip(ui: UiContext, label: str, area: Rect, is_current: bool, glow: float) -> None:
    """One of a row of pages or charts."""
    ui.pen.panel(area, ui.pen.theme.chip if is_current else ui.pen.theme.well)
    ui.pen.write(
        label, 36, ui.pen.theme.on_accent if is_current else ui.pen.theme.text, area.grown(-10)
    )
    if glow:
        ui.pen.panel(area.grown(5), ui.pen.theme.ring, glow)


def grid(area: Rect, columns: int, rows: int, gap: float) -> list[Rect]:
    """Equal cells, row by row."""
    width, height = (area.width + gap) / columns, (area.height + gap) / rows
    corners = (
        (area.left + column * width, area.top + row * height)
        for row in range(rows)
        for column in range(columns)
    )
    return [Rect(x, y, x + width - gap, y + height - gap) for x, y in corners]
