"""The panels around the picture, cached in a texture so that animations need not repaint them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import layer_quad
from webgal_py.stage.surfaces import Surface, Texture
from webgal_py.tools.preview.ui import panel_theme
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.panel_theme import CANVAS, FOOTER, INSPECTOR, SIDEBAR, TOOLBAR
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

_AREAS = (SIDEBAR, TOOLBAR, INSPECTOR, FOOTER)


class CachedPanels(ABC):
    def __init__(self, pen: WidgetPainter) -> None:
        self.hovered: Hashable = None
        self._pen = pen
        self._fixed: list[Control] = []
        self._texture: Texture | None = None
        self._is_laid_out = self._is_painted = False

    @property
    def columns(self) -> tuple[Column, Column]:
        self._ensure_layout()
        return self._shown_columns()

    @property
    def fixed(self) -> list[Control]:
        """The controls that do not scroll."""
        self._ensure_layout()
        return self._fixed

    def fit(self, frame: Surface, old: Surface) -> Surface:
        """The part of the frame to draw on."""
        if (surface := frame.letterboxed()) != old:
            self._pen.fit(surface)
            self.invalidate()
        return surface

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
            self._paint_all()
            self._pen.fit(surface)
            surface.bind()
        for area in _AREAS:
            self._pen.picture(layer_quad(texture, area.grown(2), self._pen.stage))

    def close(self) -> None:
        if self._texture:
            self._texture.delete()
            self._texture = None

    @abstractmethod
    def _shown_columns(self) -> tuple[Column, Column]: ...

    @abstractmethod
    def _lay_out(self) -> list[Control]:
        """Lay out the columns, and give the controls that do not scroll."""

    @abstractmethod
    def _paint(self) -> None:
        """All but the panels' ground and the controls that do not scroll."""

    def _ensure_layout(self) -> None:
        if not self._is_laid_out:
            self._is_laid_out = True
            self._fixed = self._lay_out()

    def _paint_all(self) -> None:
        pen, fixed = self._pen, self.fixed
        for area in _AREAS:
            pen.fill(area, panel_theme.SIDE if area in (SIDEBAR, INSPECTOR) else panel_theme.BAR)
        for y in (CANVAS.top - 2, CANVAS.bottom):
            pen.panel(Rect(0, y, FOOTER.right, y + 2), panel_theme.RULE)
        self._paint()
        for control in fixed:
            control.draw(control.key == self.hovered)
        self._is_painted = True
