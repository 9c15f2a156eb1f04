"""`intro`: lines that appear one after another on a card over the stage."""

import math
from itertools import accumulate

from webgal_py.motion.easing import EASES
from webgal_py.script.rich_text import parse_rich_text
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.commands.cover import marked_lines
from webgal_py.story.runner import Batch
from webgal_py.story.state import Intro
from webgal_py.ui import theme
from webgal_py.ui.colors import css_color, rgb_code
from webgal_py.ui.layer import Cover
from webgal_py.ui.text.fonts import PLAIN
from webgal_py.ui.text.layout import TextRow, aligned, lay_out
from webgal_py.ui.text.rendering import MARGIN
from webgal_py.ui.widgets.brush import Brush, text_texture
from webgal_py.ui.widgets.image import UiImage

# WebGAL's measures: authors place their text with empty lines and spaces.
_SIZES = {"small": 71.68, "medium": 89.6, "large": 107.52}
_TOP, _SIDE, _LINE_HEIGHT = 3.0, 4.0, 1.45  # em
_UPRIGHT_SIDE = 1.2  # em
_BOTTOM_MARGIN = 100.0
_SHRINKING = (1.0, 0.85, 0.72, 0.6, 0.5, 0.42)
_LINGER = 1000.0
_BEFORE_SCROLLING = 10_000.0
_SCROLL_SPEED = 0.03  # layout units a millisecond: a row in about two seconds
_APPEARING = {"pixelateEffect": 3000.0, "revealAnimation": 3000.0}
_SLIDE, _BLUR, _WIPE_EDGE = 120.0, 18.0, 240.0
_WIPE_STEPS, _BLUR_TAPS = 12, 8


class IntroCard(Cover):
    def __init__(self, brush: Brush, backdrop: UiImage, intro: Intro, now: float) -> None:
        self._brush = brush
        self._backdrop, self.images = backdrop, [backdrop]
        self._intro = intro
        self._fill = css_color(intro.background_color, "black")
        self.is_opaque = self._fill[3] == 255
        self._appearing = _APPEARING.get(intro.animation, 1500.0)
        count = len(intro.lines) if intro.shown is None else intro.shown
        self._times = [now + index * intro.delay for index in range(count)]
        self._language = brush.language_of("".join(intro.lines))
        self._scroll_from = now + max(_BEFORE_SCROLLING, 10 * intro.delay)
        self._laid_out_at = 0.0
        self._area = brush.stage
        self._rows: list[tuple[int, TextRow]] = []  # each with the number of its line
        self._textures: dict[int, Texture] = {}
        backdrop.show(intro.background)

    @property
    def ends_at(self) -> float:
        last_shown = max(self._times[-1], self._scrolled_at)
        return math.inf if self._intro.holds else last_shown + self._intro.delay + _LINGER

    @property
    def moves_until(self) -> float:
        return max(self._times[-1] + self._appearing, self._scrolled_at)

    @property
    def _overflow(self) -> float:
        """How much of the lines that are due does not fit, even at the smallest size."""
        height = sum(row.height for line, row in self._layout() if line < len(self._times))
        return max(0.0, height / self._brush.scale - self._area.height)

    @property
    def _scrolled_at(self) -> float:
        return self._scroll_from + self._overflow / _SCROLL_SPEED if self._overflow else 0.0

    def show(self, batch: Batch, now: float) -> None:
        self._scroll_from = -math.inf  # Each line is asked for, so it shows at once.
        self._times.append(now)

    def reveal_all(self, now: float) -> None:
        """Show all the lines that it has, as after a rollback."""
        self._times = [now - self._appearing] * len(self._times)

    def resume(self, now: float, paused_for: float) -> None:
        self._times = [time + paused_for for time in self._times]
        self._scroll_from += paused_for

    def click(self, now: float) -> bool:
        """A click brings the lines to come nearer, or scrolls on. Past those, it ends the card."""
        if now >= self._times[-1]:
            is_over = now >= self._scrolled_at
            stride = 0.8 * self._area.height / _SCROLL_SPEED
            self._scroll_from = min(now, self._scroll_from) - stride
            return is_over
        delay = self._intro.delay
        self._times = [max(min(time, now), time - delay) for time in self._times]
        return False

    def draw(self, now: float) -> None:
        brush = self._brush
        fill = theme.color(rgb_code(self._fill), self._fill[3] / 255)
        brush.panel(brush.stage.grown(4), theme.PanelStyle(fill, fill))
        self._backdrop.draw(now)

        rows = self._layout()
        bottoms = list(accumulate(row.height / brush.scale for _, row in rows))
        begun = [n for n, (line, _) in enumerate(rows) if self._progress(line, now) >= 0]
        top = self._area.top
        top -= min(self._overflow, max(0.0, now - self._scroll_from) * _SCROLL_SPEED)
        for index in begun:
            line, row = rows[index]
            y = top + bottoms[index] - row.height / brush.scale
            if -row.height / brush.scale < y < brush.stage.bottom:
                if index not in self._textures:
                    self._textures[index] = text_texture(
                        [row], self._language, self._intro.font_color
                    )
                self._draw_row(row, self._textures[index], y, self._progress(line, now))
            elif index in self._textures:
                self._textures.pop(index).delete()

    def close(self) -> None:
        self._backdrop.show(None)
        self._drop_textures()

    def _progress(self, line: int, now: float) -> float:
        if line >= len(self._times):
            return -1.0
        return min(1.0, (now - self._times[line]) / self._appearing)

    def _draw_row(self, row: TextRow, texture: Texture, y: float, progress: float) -> None:
        brush, x = self._brush, self._area.left - MARGIN / self._brush.scale
        animation, eased = self._intro.animation if progress < 1 else "", EASES["easeOut"](progress)

        def part(begins: float, ends: float) -> Rect:
            """Between those distances from where the row is read first."""
            if row.is_leftward:
                begins, ends = texture.width - ends, texture.width - begins
            whole = Rect(0, 0, texture.width, texture.height)
            return Rect(begins, 0, ends, texture.height).clipped(whole)

        length = texture.width - row.indent
        if animation == "slideIn":
            slide = _SLIDE if row.is_leftward else -_SLIDE
            brush.stamp(texture, x + slide * (1 - eased), y, eased)
        elif animation == "typingEffect":
            brush.stamp(texture, x, y, 1.0, part(0, length * progress))
        elif animation == "revealAnimation":
            step = _WIPE_EDGE * brush.scale / _WIPE_STEPS
            front = (length + step * _WIPE_STEPS) * eased
            for n in range(_WIPE_STEPS):
                left = front - (n + 1) * step if n + 1 < _WIPE_STEPS else 0.0
                brush.stamp(texture, x, y, (n + 1) / _WIPE_STEPS, part(left, front - n * step))
        elif animation == "pixelateEffect":  # Faint copies close in on a sharp one.
            for n in range(_BLUR_TAPS):
                angle, radius = n * math.tau / _BLUR_TAPS, _BLUR * (1 - eased)
                spot = (x + radius * math.cos(angle), y + radius * math.sin(angle))
                brush.stamp(texture, *spot, eased * (1 - eased) * 0.6)
            brush.stamp(texture, x, y, eased**3)
        else:
            brush.stamp(texture, x, y, eased)

    def _layout(self) -> list[tuple[int, TextRow]]:
        scale, stage = self._brush.scale, self._brush.stage
        if self._laid_out_at != scale:
            self._laid_out_at = scale
            self._drop_textures()
            for factor in _SHRINKING:
                em = _SIZES.get(self._intro.font_size, _SIZES["medium"]) * factor
                side = em * (_UPRIGHT_SIDE if stage.is_upright else _SIDE)
                bottom = stage.bottom - _BOTTOM_MARGIN
                self._area = area = Rect(side, _TOP * em, stage.right - side, bottom)
                size, width = em * scale, area.width * scale
                self._rows = [
                    (line, row)
                    for line, markup in enumerate(marked_lines(self._intro))
                    for row in self._rows_of(markup, size, width)
                ]
                if sum(row.height for _, row in self._rows) <= area.height * scale:
                    break
        return self._rows

    def _rows_of(self, markup: str, size: float, width: float) -> list[TextRow]:
        spans, font_stack = parse_rich_text(markup), self._brush.stack(PLAIN)
        rows = lay_out(spans, self._language, size, width, _LINE_HEIGHT, font_stack)
        return aligned(rows, width, 0.0)

    def _drop_textures(self) -> None:
        while self._textures:
            self._textures.popitem()[1].delete()
