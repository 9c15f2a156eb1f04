"""The choices as a template styles them."""

from collections.abc import Sequence
from functools import lru_cache

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Option
from webgal_py.ui import bar_position
from webgal_py.ui.box_layout import choice_area
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.button import ButtonStyles
from webgal_py.ui.template.button_list import ButtonArrangement, ButtonList
from webgal_py.ui.template.classes import Classes, VariantClasses
from webgal_py.ui.template.css.style import ZERO, Length, Settings, Style
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.label import FaceFinder

NAMES = ("Choose_Main", "Choose_item_outer", "Choose_item", "Choose_item_disabled")
VARIANT_NAMES = ("Choose_Main", "Choose_item", "Choose_item_disabled")
# In a variant, an option is a <button>, which a browser gives a look of its own.
_BUTTON: Settings = {
    "sizes_border": True,
    "text_align": 0.5,
    "color": (0, 0, 0, 255),
    "background_color": (239, 239, 239, 255),
    "border_width": (Length(2),) * 4,
    "border_shows": (True,) * 4,
}
_BUTTON_WORDS = Style(margin=(None, ZERO, None, ZERO))  # midway down


class TemplateChoices(ButtonList):
    blamed = ("Choose_item", "Choose_item_outer", "Choose_Main")

    def __init__(
        self, textures: BoxTextures, classes: Classes, main: Style, find: FaceFinder
    ) -> None:
        super().__init__(textures, classes, Element(main), Element(Style()), find)
        # A column in the middle of the stage moves up, rather than cover the question.
        stage = self._stage
        above_the_box = choice_area(stage)._replace(bottom=choice_area(stage).bottom + 30)
        above_the_bar = stage._replace(bottom=bar_position.usual(stage).top)
        is_central = self._share(1) == 0.5 and self._room[1] > 0.95 * stage.height
        self._bounds = above_the_box if is_central else above_the_bar
        self._fitted = lru_cache(32)(self._fit)

    def places(self, options: Sequence[Option]) -> list[Rect]:
        """Of as many as fit, from the first; of none if the template cannot show it."""
        return self._fitted(tuple(options)).places

    def draw_backdrop(self, options: Sequence[Option], opacity: float) -> None:
        self._draw_holder(self._fitted(tuple(options)).area, opacity)

    def draw_option(self, option: Option, area: Rect, opacity: float, *, focused: bool) -> None:
        self.draw_button(option.label, area, float(focused), opacity, enabled=option.enabled)

    def _fit(self, options: tuple[Option, ...]) -> ButtonArrangement:
        items = [(option.label, option.enabled) for option in options]
        best = None
        for count in range(1, len(items) + 1):
            if (found := self._arrange(items[:count], self._bounds)) is None:
                break
            best = found
        if best is None:
            self._warn_of_size()
        return best or ButtonArrangement(self._stage, [])

    def _parts(self, *, enabled: bool, hovered: bool) -> ButtonStyles:
        name = "Choose_item" if enabled else "Choose_item_disabled"
        outer = Element(self._classes.style("Choose_item_outer", hovered=hovered), self._holder)
        inner = Element(self._classes.style(name, hovered=hovered), outer)
        return ButtonStyles(outer, inner, inner)


class _VariantChoices(TemplateChoices):
    _MAIN = "div Choose_Main"

    def __init__(self, textures: BoxTextures, classes: VariantClasses, find: FaceFinder) -> None:
        self._variant = classes
        super().__init__(textures, classes, classes.at(self._MAIN), find)

    def _parts(self, *, enabled: bool, hovered: bool) -> ButtonStyles:
        state = ":enabled" + " :hover" * hovered if enabled else ":disabled Choose_item_disabled"
        style = self._variant.at(self._MAIN, f"button Choose_item {state}", usual=_BUTTON)
        item = Element(style, self._holder)
        return ButtonStyles(item, Element(_BUTTON_WORDS, item), item)


def styled_choices(textures: BoxTextures, classes: Classes, find: FaceFinder) -> TemplateChoices:
    if isinstance(classes, VariantClasses):
        return _VariantChoices(textures, classes, find)
    return TemplateChoices(textures, classes, classes.style("Choose_Main"), find)
