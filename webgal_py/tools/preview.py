"""The previewer's window: the character on the left, its presets and parts on the right."""

import math

from pyglet.window import BaseWindow, key

from webgal_py.app.loop import WindowLoop
from webgal_py.compositor.feed import Feed
from webgal_py.compositor.picture import View, character_recipe
from webgal_py.compositor.service import Compositor
from webgal_py.media.loader import Loader
from webgal_py.motion.transform import DEFAULT
from webgal_py.project.game import Game
from webgal_py.stage.geometry import HEIGHT, STAGE, WIDTH, Rect, posed
from webgal_py.stage.painter import Painter
from webgal_py.stage.skin import Skin
from webgal_py.stage.surfaces import BLACK, max_texture_edge
from webgal_py.story.commands.character import BLEND_MS
from webgal_py.story.state import Origin
from webgal_py.tools.wardrobe import Chip, Wardrobe
from webgal_py.ui import theme
from webgal_py.ui.brush import Brush

_EASEL = Rect(40, 40, 1080, HEIGHT - 40)
_LIST = Rect(1160, 60, WIDTH - 60, 1130)
_FOOTER = Rect(1120, 1150, WIDTH, HEIGHT)
_CHIP_HEIGHT, _GAP, _HEADING, _SQUARE = 80.0, 18.0, 230.0, 32.0
_FOCUS_STEPS = {key.LEFT: -1, key.RIGHT: 1, key.TAB: 1}
_HELP = "Click, or use the arrow keys and Enter.  C copies the line."


class PreviewWindow(WindowLoop):
    def __init__(self, window: BaseWindow, game: Game, wardrobe: Wardrobe, loader: Loader) -> None:
        super().__init__(window)
        self._wardrobe = wardrobe
        self._compositor = Compositor(game, loader)
        self._painter = Painter()
        self._brush = Brush(self._painter)
        self._template = wardrobe.template
        self._feed = Feed(self._compositor, wardrobe.complain)
        self._skin = Skin()
        self._chips: list[tuple[Chip, Rect]] = []
        self._focus = 0
        self._scroll = 0.0

    def outlook(self) -> tuple[float, float, bool]:
        return self._skin.blends_until, math.inf, bool(self._feed.job) or self._skin.is_uploading

    def update(self, now: float) -> bool:
        wardrobe, problem = self._wardrobe, self._wardrobe.problem
        if wardrobe.template.name != self._template.name:
            self._feed.stop()
            self._skin.close()
            self._template, self._feed = (
                wardrobe.template,
                Feed(self._compositor, wardrobe.complain),
            )
        self._feed.want(character_recipe(wardrobe.template, wardrobe.items), Origin())
        scale = self.frame.letterboxed().scale
        self._feed.poll(
            View(_EASEL.width * scale, _EASEL.height * scale, False, max_texture_edge())
        )
        return self._skin.update(self._feed.picture, BLEND_MS, now) or wardrobe.problem != problem

    def draw(self, now: float) -> None:
        surface = self.frame.letterboxed()
        surface.clear(BLACK)
        self._brush.fit(surface)
        self._brush.panel(STAGE, theme.SIDEBAR)
        self._draw_character(now)
        self._draw_chips()
        self._draw_footer()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        point = self.on_stage(x, y)
        for index, (chip, area) in enumerate(self._chips):
            if area.holds(*point) and not _FOOTER.holds(*point):
                self._focus = index
                chip.press()
        self.redraw()

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        self._scroll_by(-up * 100)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if not self._chips:
            return True
        if symbol in (key.SPACE, key.ENTER, key.NUM_ENTER):
            self._chips[self._focus][0].press()
        elif symbol in _FOCUS_STEPS:
            self._focus = (self._focus + _FOCUS_STEPS[symbol]) % len(self._chips)
        elif symbol in (key.UP, key.DOWN):
            self._focus_row(1 if symbol == key.DOWN else -1)
        elif symbol == key.C:
            self.window.set_clipboard_text(self._wardrobe.line)
        self.switch_fullscreen(symbol)
        area = self._chips[self._focus][1]
        self._scroll_by(max(0, area.bottom - _LIST.bottom) + min(0, area.top - _LIST.top))
        return True

    def _focus_row(self, direction: int) -> None:
        here = self._chips[self._focus][1]
        beyond = [
            (abs(area.top - here.top), abs(area.left - here.left), index)
            for index, (_, area) in enumerate(self._chips)
            if (area.top - here.top) * direction > 0
        ]
        self._focus = min(beyond)[2] if beyond else self._focus

    def _scroll_by(self, distance: float) -> None:
        below = self._chips[-1][1].bottom - _LIST.bottom if self._chips else 0.0
        self._scroll = max(0.0, self._scroll + min(distance, below))
        self.redraw()

    def _draw_character(self, now: float) -> None:
        canvas = self._template.canvas
        fit = View(_EASEL.width, _EASEL.height).scale_for(canvas)
        matrix = posed(DEFAULT, canvas, fit, _EASEL.left + _EASEL.width / 2, HEIGHT / 2)
        area = matrix.bounds(Rect(0, 0, *canvas))
        squares = Rect(0, 0, area.width, area.height).over(_SQUARE, _SQUARE)
        self._painter.shade(("chequer",), area, squares, {})
        if quad := self._skin.quad(matrix, now):
            self._painter.picture(quad, (1.0, 1.0, 1.0, 1.0))

    def _draw_chips(self) -> None:
        brush, y = self._brush, _LIST.top - self._scroll
        self._chips = []
        for heading, chips in self._wardrobe.sections():
            title = brush.label(heading[:30], 36, theme.GOLD, _HEADING - _GAP, centre=False)
            brush.stamp(title, _LIST.left, y + 10)
            x = left = _LIST.left + _HEADING
            below = y + brush.size_of(title)[1]
            for chip in chips:
                label = brush.label(chip.label[:40], 38, theme.INK if chip.is_on else theme.PAPER)
                width = max(140.0, brush.size_of(label)[0] + 56)
                if x > left and x + width > _LIST.right:
                    x, y = left, y + _CHIP_HEIGHT + _GAP
                area = Rect(x, y, x + width, y + _CHIP_HEIGHT)
                if len(self._chips) == self._focus:
                    brush.panel(area.grown(8), theme.FOCUS_RING)
                brush.panel(area, theme.PLATE if chip.is_on else theme.BUTTON)
                brush.centre(label, area)
                self._chips.append((chip, area))
                x += width + _GAP
            y = max(below, y + _CHIP_HEIGHT) + 2 * _GAP
        self._focus = min(self._focus, len(self._chips) - 1)

    def _draw_footer(self) -> None:
        brush, wardrobe = self._brush, self._wardrobe
        brush.panel(_FOOTER, theme.FOOTER)
        layers = f"Layers, bottom first: {', '.join(wardrobe.worn)}"
        lines = [
            (wardrobe.line, 42, theme.PAPER),
            (layers, 30, theme.MUTED),
            (_HELP, 30, theme.MUTED),
        ]
        if wardrobe.problem:
            lines[1:] = [(str(wardrobe.problem), 30, theme.ALERT)]
        y = _FOOTER.top + 36
        for text, size, color in lines:
            label = brush.label(text, size, color, _LIST.width, centre=False)
            brush.stamp(label, _LIST.left, y)
            y += brush.size_of(label)[1] + 8
