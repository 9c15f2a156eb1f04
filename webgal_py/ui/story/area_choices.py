"""A choice whose options are places on the stage: a map, or a room to search."""

import math

from webgal_py.stage.color import CLEAR
from webgal_py.stage.figure_masks import FigureMasks, Shapes, bounds_of
from webgal_py.stage.geometry import Rect
from webgal_py.stage.renderer import StageRenderer
from webgal_py.story.state import BACKGROUND, Choice, Option
from webgal_py.ui import theme
from webgal_py.ui.box_layout import box_layout, choice_area
from webgal_py.ui.navigation import neighbour, reaches_all
from webgal_py.ui.story.choices import ChoiceMenu, option_look
from webgal_py.ui.story.countdown import BAR_HEIGHT
from webgal_py.ui.styling import Styling
from webgal_py.ui.text.fonts import FontStack
from webgal_py.ui.widgets.brush import Brush

_SIZE, _WIDEST, _GAP, _LINE = 44.0, 900.0, 16.0, 6.0
_HINT_MS = 1400.0


def has_areas(choice: Choice) -> bool:
    return any(option.region or option.figure for option in choice.options)


class AreaMenu(ChoiceMenu):
    """Nothing has the focus at first, which would give a search away.

    An option with no place, or whose place is out of sight, is a small button above the text box.
    """

    takes_all_arrows = True

    def __init__(
        self,
        brush: Brush,
        styling: Styling,
        choice: Choice,
        now: float,
        stage: StageRenderer,
        masks: FigureMasks,
    ) -> None:
        super().__init__(brush, styling, choice, now)
        self.focus = None
        self._stage, self._masks = stage, masks
        self._now = now
        self._hinted_at = -math.inf

    @property
    def moves_until(self) -> float:
        return max(super().moves_until, self._hinted_at + _HINT_MS)

    def update(self, now: float, *, wait: bool) -> bool:
        self._now = now
        return super().update(now, wait=wait)

    def step(self, across: int, down: int) -> None:
        places = self._places(self._shapes())
        areas = places | self._buttons(places)
        # By their middles, or a tall one would pass over all that stand beside it.
        spots = {n: areas[n].centered(100, 100) for n in self._enabled if n in areas}
        if self.focus in spots and reaches_all(self.focus, spots):
            self.focus = neighbour(self.focus, spots, across, down)
        else:
            self.move_focus(across + down)

    def point(self, x: float, y: float) -> None:
        self.focus = self.option_at(x, y)

    def hint(self, now: float) -> None:
        if now >= self.ready_at:
            self._hinted_at = now

    def option_at(self, x: float, y: float) -> int | None:
        """Buttons come first, then figures, then the smallest region, then the background.

        A region that lies within a figure, such as what she holds, goes before her.
        """
        shapes, options = self._shapes(), self.options
        places = self._places(shapes)
        pressed = [n for n, area in self._buttons(places).items() if area.holds(x, y)]
        near = [n for n, area in places.items() if area.holds(x, y)]
        target = None
        if any(options[n].figure for n in near):
            target = self._masks.target_at(shapes, x, y, self._brush.surface)
        hits = [n for n in near if options[n].region or options[n].figure == target]

        figures = [places[n] for n in hits if options[n].figure not in ("", BACKGROUND)]

        def rank(index: int) -> tuple[bool, bool, float]:
            area = places[index]
            is_in_front = any(area.clipped(figure) == area for figure in figures)
            return options[index].figure == BACKGROUND, not is_in_front, area.width * area.height

        return next(iter(pressed or sorted(hits, key=rank)), None)

    def draw_on_stage(self, now: float) -> None:
        shapes, opacity = self._shapes(), self._opacity(now)
        hint = min(1.0, 2 * (1 - (now - self._hinted_at) / _HINT_MS))
        for index, area in self._places(shapes).items():
            strength = opacity if index == self.focus else hint
            if strength > 0 and self.options[index].enabled:
                self._light(self.options[index], area, shapes, strength)

    def draw(self, now: float) -> None:
        places, opacity = self._places(self._shapes()), self._opacity(now)
        for index, area in self._buttons(places).items():
            self._draw_plate(index, area, opacity)
        if self.focus in places:
            self._draw_plate(self.focus, self._name_area(self.focus, places[self.focus]), opacity)
        self._draw_countdown(self._bar, now)

    @property
    def _bar(self) -> Rect:
        return self._brush.stage._replace(bottom=120).centered(1040, BAR_HEIGHT)

    def _shapes(self) -> Shapes:
        return self._stage.shapes(self._now)

    def _places(self, shapes: Shapes) -> dict[int, Rect]:
        """By option, what shows of its region or its figure's bounds. Both follow the camera."""
        camera, zoom, places = self._stage.camera_matrix(self._now), self._brush.zoom, {}
        for index, option in enumerate(self.options):
            area = bounds_of(shapes, option.figure) if option.figure else None
            if option.region:
                x, y, width, height = (length * zoom for length in option.region)
                area = camera.bounds(Rect(x, y, x + width, y + height))
            if area and (area := area.clipped(self._brush.stage)).width and area.height:
                places[index] = area
        return places

    def _buttons(self, places: dict[int, Rect]) -> dict[int, Rect]:
        """In rows from the right, the last one nearest to the corner of the box."""
        stage, is_settled = self._brush.stage, not self._stage.is_loading
        room = box_layout(stage).area._replace(top=0, bottom=choice_area(stage).bottom + 30)
        right, bottom, tallest, buttons = room.right, room.bottom, 0.0, {}
        for index, option in reversed(list(enumerate(self.options))):
            if index not in places and (is_settled or not option.figure) and bottom > room.top:
                width, height = self._plate_size(option)
                if right - width < room.left:
                    right, bottom, tallest = room.right, bottom - tallest - _GAP, 0.0
                buttons[index] = Rect(right - width, bottom - height, right, bottom)
                right, tallest = right - width - _GAP, max(tallest, height)
        return buttons

    def _name_area(self, index: int, place: Rect) -> Rect:
        """Above the place, or else below it or in its top, and clear of the text box."""
        (width, height), stage = self._plate_size(self.options[index]), self._brush.stage
        room = choice_area(stage)._replace(top=self._bar.bottom if self.countdown else 0)
        room = room.grown(-_GAP)
        top = min(place.top - _GAP, room.bottom) - height
        if top < room.top:  # A tall figure's must not jump about as she breathes.
            top = room.top if place.height > 4 * height else place.bottom + _GAP
        left = max(room.left, min(place.center[0] - width / 2, room.right - width))
        return Rect(left, top, left + width, top + height)

    def _plate_size(self, option: Option) -> tuple[float, float]:
        font_stack = FontStack(self._styling.face)
        width, height = self._brush.measure(option.label, _SIZE, _WIDEST, font_stack)
        return width + 100, height + 16

    def _draw_plate(self, index: int, area: Rect, opacity: float) -> None:
        brush, option, font_stack = self._brush, self.options[index], FontStack(self._styling.face)
        if option.text:
            style, color = option_look(brush, self._styling, option, focused=index == self.focus)
            brush.panel(area, style, opacity)
            label = brush.label(option.label, _SIZE, color, _WIDEST, font_stack=font_stack)
            brush.centre(label, area, opacity)

    def _light(self, option: Option, area: Rect, shapes: Shapes, strength: float) -> None:
        brush, is_stark = self._brush, self._styling.options.high_contrast
        style = brush.theme.lit_area
        if is_stark:
            style = theme.STARK_FOCUSED._replace(top=CLEAR, bottom=CLEAR)
        if option.region:
            brush.panel(area, style, strength)
            return
        fill, line = (theme.weakened(each, strength) for each in (style.top, style.outline))
        self._masks.light(shapes, option.figure, brush.surface, fill, line, _LINE)
