"""Draws the pieces that screens are made of: fitted text, buttons, icons and photographs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from PIL import Image
from pyglet import gl

from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import Quad
from webgal_py.stage.surfaces import Texture
from webgal_py.ui import theme
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.icons import draw_icon

Align = Literal["left", "centre", "right"]
_ONE_ROW = 1e6
_SMALLEST = 0.72  # Text shrinks to this share of its size before it is cut short.
_LONGEST = 200


def texture_of(image: Image.Image) -> Texture:
    return Texture(image.width, image.height, image.convert("RGBA").tobytes())


class WidgetPainter(Brush):
    def length(self, text: str, size: float) -> float:
        return self.width_of(text, size, text)

    def shortened(self, text: str, size: float, width: float) -> str:
        """On one line, and with "…" for what does not fit."""
        text = text[:_LONGEST].replace("\n", " ")
        kept = len(text)
        while kept and (over := self.length(text, size) / width) > 1:
            kept = min(kept - 1, int(kept / over))
            text = text[:kept].rstrip() + "…"
        return text

    def write(
        self,
        text: str,
        size: float,
        color: str,
        area: Rect,
        align: Align = "centre",
        opacity: float = 1.0,
    ) -> None:
        """One line, made to fit."""
        if not text:
            return
        share = area.width / max(1.0, self.length(text[:_LONGEST].replace("\n", " "), size))
        size = size if share >= 1 else int(size * max(_SMALLEST, share * 0.97))
        label = self.label(self.shortened(text, size, area.width), size, color, _ONE_ROW)
        width, height = self.size_of(label)
        across = {"left": 0.0, "centre": 0.5, "right": 1.0}[align]
        x, y = area.left + (area.width - width) * across, area.top + (area.height - height) / 2
        self.stamp(label, x, y, opacity)

    def paragraph(self, text: str, size: float, color: str, area: Rect) -> None:
        """As many rows as fit, from the top left corner."""
        row = round(self.pixels(size) * 1.6)
        rows = max(1, self.pixels(area.height) // max(1, row))
        for slack in (0.5, 3.0, 6.0):  # Rows end short where a word does not fit.
            fitted = self.shortened(text, size, rows * area.width - slack * size)
            label = self.label(fitted, size, color, area.width, align=0)
            if label.height <= rows * row:
                break
        shown = Rect(0, 0, label.width, min(label.height, rows * row))
        self.stamp(label, area.left, area.top, 1.0, shown)

    def icon(self, name: str, size: float, color: str, area: Rect, opacity: float = 1.0) -> None:
        key = (name, max(1, self.pixels(size)), color)
        self.centre(self._cached(key, lambda: draw_icon(*key)), area, opacity)

    def button(
        self, label: str, area: Rect, glow: float, *, enabled: bool = True, is_icon: bool = False
    ) -> None:
        def draw_label(color: str, opacity: float) -> None:
            if is_icon:
                self.icon(label, area.height * 0.5, color, area, opacity)
            else:
                size = min(48.0, round(area.height * 0.47))
                self.write(label, size, color, area.grown(-area.height / 4), opacity=opacity)

        colors = self.theme
        self.panel(area, colors.button if enabled else colors.button_disabled)
        draw_label(colors.text if enabled else colors.muted, 1.0)
        if glow:
            self.panel(area, colors.button_focused, glow)
            draw_label(colors.on_accent, glow)

    def cover(self, style: theme.PanelStyle) -> None:
        """A panel over the whole stage."""
        self.panel(self.stage.grown(4), style)

    def photo(self, texture: Texture, area: Rect) -> None:
        self.picture(Quad(texture, area, Rect(0, 0, 1, 1)))

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        left, top, right, bottom = map(self.pixels, area)
        surface = self.surface
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(
            surface.x + left, surface.y + surface.height - bottom, right - left, bottom - top
        )
        try:
            yield
        finally:
            gl.glDisable(gl.GL_SCISSOR_TEST)
