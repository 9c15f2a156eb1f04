"""The title screen."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import product

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Origin
from webgal_py.ui.screens.background import BackgroundPage
from webgal_py.ui.screens.dialog import Callback
from webgal_py.ui.screens.page import Control, UiContext
from webgal_py.ui.screens.title_layout import TitleLayout
from webgal_py.ui.text.layout import LINE_HEIGHT

CONFIG = Origin("config.txt")
_NAME_SIZES = (150, 120, 90, 70, 50, 36)
_LONGEST_NAME = 120
_COST_OF_ROWS = 0.75  # One row at 90 is as good as two at 150.


class TitlePage(BackgroundPage):
    """`buttons` gives what each does, by its word; None greys one out."""

    def __init__(
        self,
        ui: UiContext,
        name: str,
        image: str,
        buttons: Callable[[], Mapping[str, Callback | None]],
    ) -> None:
        super().__init__(ui, "continue")
        self._buttons = buttons
        self._layout = TitleLayout(ui.story_brush, ui.styling)
        # An image usually carries the name already.
        has_image = image and ui.library.game.files.has("background", image)
        self._name = "" if has_image else name[:_LONGEST_NAME]
        self._fit_name = lru_cache(1)(self._best_fit)
        self.show_background(image, CONFIG)

    def controls(self) -> list[Control]:
        buttons = self._buttons()
        labels = [self.ui.word(word) for word in buttons]
        controls = []
        for word, label, area in zip(buttons, labels, self._layout.places(labels), strict=True):
            enabled = buttons[word] is not None
            draw = partial(self._layout.draw_button, label, area, enabled=enabled)
            controls.append(Control(word, area, draw, buttons[word], enabled=enabled))
        return controls

    def draw_behind(self) -> None:
        self.ui.pen.cover(self.ui.pen.theme.ground)
        self.draw_background()

    def draw(self) -> None:
        ui = self.ui
        self.draw_behind()
        labels, brush = [ui.word(word) for word in self._buttons()], ui.story_brush
        self._layout.draw_backdrop(labels)
        if self._name and (fit := self._fit_name(self._layout.name_areas(labels))):
            size, area = fit
            brush.centre(brush.label(self._name, size, brush.theme.accent, area.width), area)
        super().draw()

    def back(self) -> None:
        self.move_focus("exit")

    def _best_fit(self, areas: tuple[Rect, ...]) -> tuple[int, Rect] | None:
        """The name's size and place: large, in few rows. None if the buttons leave no room."""
        merits = {}
        for size, area in product(_NAME_SIZES, areas):
            if area.width > 2 * size:
                height = self.ui.story_brush.measure(self._name, size, area.width)[1]
                rows = max(1, round(height / (size * LINE_HEIGHT)))
                if height <= area.height:
                    merits[size, area] = (size / rows**_COST_OF_ROWS, area.width * area.height)
        return max(merits, key=merits.__getitem__, default=None)
