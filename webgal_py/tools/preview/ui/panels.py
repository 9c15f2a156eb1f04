"""The panels around the picture, cached in a texture so that animations need not repaint them."""

from collections.abc import Hashable

from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import layer_quad
from webgal_py.stage.surfaces import Surface, Texture
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.ui import key_help, panel_theme
from webgal_py.tools.preview.ui.bars import Bars
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.inspector import Inspector
from webgal_py.tools.preview.ui.panel_theme import CANVAS, FOOTER, INSPECTOR, SIDEBAR, TOOLBAR
from webgal_py.tools.preview.ui.sidebar import Sidebar
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

_AREAS = (SIDEBAR, TOOLBAR, INSPECTOR, FOOTER)


class Panels:
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        self.sidebar = Sidebar(actions, pen)
        self.inspector = Inspector(actions, pen)
        self.bars = Bars(actions, pen)
        self.hovered: Hashable = None
        self.list_has_focus = True  # else the picture has it
        self._actions, self._pen = actions, pen
        self._fixed: list[Control] = []
        self._texture: Texture | None = None
        self._is_laid_out = self._is_painted = False

    @property
    def columns(self) -> tuple[Column, Column]:
        self._lay_out()
        return self.sidebar.column, self.inspector.column

    @property
    def fixed(self) -> list[Control]:
        """The controls that do not scroll."""
        self._lay_out()
        return self._fixed

    def invalidate(self) -> None:
        self._is_laid_out = self._is_painted = False

    def hover(self, key: Hashable) -> bool:
        """True if the hovered control changed."""
        is_new, self.hovered = key != self.hovered, key
        self._is_painted &= not is_new
        return is_new

    def control_at(self, x: float, y: float) -> Control | None:
        found = [column.control_at(x, y) for column in self.columns]
        return next((c for c in (*self.fixed, *found) if c and c.area.holds(x, y)), None)

    def draw(self, surface: Surface) -> None:
        texture = self._texture
        if texture is None or (texture.width, texture.height) != (surface.width, surface.height):
            self.close()
            texture = self._texture = Texture(surface.width, surface.height)
            self._is_painted = False
        if not self._is_painted:
            self._pen.fit(texture.surface)
            texture.surface.clear()
            self._paint()
            self._pen.fit(surface)
            surface.bind()
        for area in _AREAS:
            self._pen.picture(layer_quad(texture, area.grown(2), self._pen.stage))

    def close(self) -> None:
        if self._texture:
            self._texture.delete()
            self._texture = None

    def _lay_out(self) -> None:
        if not self._is_laid_out:
            self._is_laid_out = True
            self.sidebar.column.lay_out()
            self.inspector.lay_out()
            self._fixed = [*self.sidebar.tabs(), *self.bars.controls(), *self.inspector.controls()]

    def _paint(self) -> None:
        pen, (choices, layers) = self._pen, self.columns
        for area in _AREAS:
            pen.fill(area, panel_theme.SIDE if area in (SIDEBAR, INSPECTOR) else panel_theme.BAR)
        for y in (CANVAS.top - 2, CANVAS.bottom):
            pen.panel(Rect(0, y, FOOTER.right, y + 2), panel_theme.RULE)
        self.inspector.draw()
        self.bars.draw(self._hints())
        choices.draw(self.hovered, shows_focus=self.list_has_focus)
        layers.draw(self.hovered)
        for control in self.fixed:
            control.draw(control.key == self.hovered)
        self._is_painted = True

    def _hints(self) -> key_help.Hints:
        if self.list_has_focus:
            return key_help.IN_THE_LIST
        if self._actions.canvas.edits_portrait:
            return key_help.WITH_THE_PORTRAIT
        has_part = self._actions.canvas.selected is not None
        return key_help.WITH_A_PART if has_part else key_help.IN_THE_PICTURE
