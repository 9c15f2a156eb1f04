"""The choices as a template styles them."""

from collections.abc import Sequence
from functools import lru_cache

from webgal_py.stage.geometry import HEIGHT, STAGE, WIDTH, Rect
from webgal_py.story.state import Option
from webgal_py.ui.template.button import Parts
from webgal_py.ui.template.button_list import Arrangement, ButtonList
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.label import FaceFinder
from webgal_py.ui.template.studio import Studio
from webgal_py.ui.template.style import Style

NAMES = ("Choose_Main", "Choose_item_outer", "Choose_item", "Choose_item_disabled")
_ABOVE_THE_BOX = Rect(0, 50, WIDTH, 1010)
_ABOVE_THE_BAR = Rect(0, 0, WIDTH, 1380)
_MOST_SHOWN = 24


class TemplateChoices(ButtonList):
    blamed = ("Choose_item", "Choose_item_outer", "Choose_Main")

    def __init__(self, studio: Studio, classes: Classes, find: FaceFinder) -> None:
        holder = Element(classes.style("Choose_Main"))
        super().__init__(studio, classes, holder, Element(Style()), find)
        # A column in the middle of the stage moves up, rather than cover the question.
        is_central = self._share(1) == 0.5 and self._room[1] > 0.95 * HEIGHT
        self._bounds = _ABOVE_THE_BOX if is_central else _ABOVE_THE_BAR
        self._fitted = lru_cache(32)(self._fit)

    def places(self, options: Sequence[Option]) -> list[Rect]:
        """Of as many as fit, from the first; of none if the template cannot show it."""
        return self._fitted(tuple(options[:_MOST_SHOWN])).places

    def draw_backdrop(self, options: Sequence[Option], opacity: float) -> None:
        self._draw_holder(self._fitted(tuple(options[:_MOST_SHOWN])).area, opacity)

    def draw_option(self, option: Option, area: Rect, opacity: float, *, focused: bool) -> None:
        self.draw_button(option.text, area, float(focused), opacity, enabled=option.enabled)

    def _fit(self, options: tuple[Option, ...]) -> Arrangement:
        items = [(option.text, option.enabled) for option in options]
        best = None
        for count in range(1, len(items) + 1):
            if (found := self._arrange(items[:count], self._bounds)) is None:
                break
            best = found
        if best is None:
            self._warn_of_size()
        return best or Arrangement(STAGE, [])

    def _parts(self, *, enabled: bool, hovered: bool) -> Parts:
        name = "Choose_item" if enabled else "Choose_item_disabled"
        outer = Element(self._classes.style("Choose_item_outer", hovered=hovered), self._holder)
        inner = Element(self._classes.style(name, hovered=hovered), outer)
        return Parts(outer, inner, inner)
