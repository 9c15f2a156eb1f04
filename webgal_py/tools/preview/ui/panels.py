"""The panels around a character."""

from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.ui import key_help
from webgal_py.tools.preview.ui.bars import Bars, draw_footer
from webgal_py.tools.preview.ui.cached_panels import CachedPanels
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.inspector import Inspector
from webgal_py.tools.preview.ui.sidebar import Sidebar
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter


class Panels(CachedPanels):
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        super().__init__(pen)
        self.sidebar = Sidebar(actions, pen)
        self.inspector = Inspector(actions, pen)
        self.bars = Bars(actions, pen)
        self.list_has_focus = True  # else the picture has it
        self._actions = actions

    def _shown_columns(self) -> tuple[Column, Column]:
        return self.sidebar.column, self.inspector.column

    def _lay_out(self) -> list[Control]:
        self.sidebar.column.lay_out()
        self.inspector.lay_out()
        return [*self.sidebar.tabs(), *self.bars.controls(), *self.inspector.controls()]

    def _paint(self) -> None:
        choices, layers = self.columns
        self.inspector.draw()
        draw_footer(self._pen, self._actions.selection.line, self._hints())
        choices.draw(self.hovered, shows_focus=self.list_has_focus)
        layers.draw(self.hovered)

    def _hints(self) -> key_help.Hints:
        if self.list_has_focus:
            return key_help.IN_THE_LIST
        if self._actions.canvas.edits_portrait:
            return key_help.WITH_THE_PORTRAIT
        has_part = self._actions.canvas.selected is not None
        return key_help.WITH_A_PART if has_part else key_help.IN_THE_PICTURE
