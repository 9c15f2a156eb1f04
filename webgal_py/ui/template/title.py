"""The title's buttons as a template styles them."""

from collections.abc import Sequence
from functools import lru_cache

from webgal_py.stage.geometry import Rect
from webgal_py.ui.template.box_image import shows_anything
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.button import ButtonStyles
from webgal_py.ui.template.button_list import ButtonArrangement, ButtonList
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.element import Element
from webgal_py.ui.template.label import FaceFinder

_LARGEST_PANEL = 0.6  # of the stage. A larger one is a veil over the whole title.
_TEXT = "Title_button_text"
NAMES = (
    *("Title_main", "Title_buttonList", "Title_button", "Title_button_disabled"),
    *(_TEXT, f"{_TEXT}_outer", f"{_TEXT}_inner"),
)


class TemplateTitle(ButtonList):
    blamed = (_TEXT, "Title_button", "Title_buttonList")

    def __init__(self, textures: BoxTextures, classes: Classes, find: FaceFinder) -> None:
        main = Element(classes.style("Title_main"))
        super().__init__(
            textures, classes, Element(classes.style("Title_buttonList"), main), main, find
        )
        self._fitted = lru_cache(8)(self._fit)

    def places(self, labels: Sequence[str]) -> list[Rect]:
        """None at all if the template cannot show them."""
        return list(self._fitted(tuple(labels)).places)

    def covered(self, labels: Sequence[str]) -> list[Rect]:
        """What the buttons cover, with the focus or without, and the list's box if that shows."""
        area, places = self._fitted(tuple(labels))
        spread = [self._spread(label, at, area) for label, at in zip(labels, places, strict=True)]
        share = area.width * area.height / (self._stage.width * self._stage.height)
        is_a_panel = shows_anything(self._holder) and share < _LARGEST_PANEL
        return [*places, *spread, *([area] if is_a_panel else [])]

    def draw_backdrop(self, labels: Sequence[str]) -> None:
        self._draw_holder(self._fitted(tuple(labels)).area, 1.0)

    def _fit(self, labels: tuple[str, ...]) -> ButtonArrangement:
        found = self._arrange([(label, True) for label in labels], self._stage) if labels else None
        if labels and found is None:
            self._warn_of_size()
        return found or ButtonArrangement(self._stage, [])

    def _parts(self, *, enabled: bool, hovered: bool) -> ButtonStyles:
        def element(parent: Element, *names: str) -> Element:
            return Element(self._classes.style(*names, hovered=hovered), parent)

        outer = element(
            self._holder, "Title_button", *([] if enabled else ["Title_button_disabled"])
        )
        inner = element(outer, _TEXT)
        fill, edge = element(inner, f"{_TEXT}_outer"), element(inner, f"{_TEXT}_inner")
        return ButtonStyles(outer, inner, inner if fill.style.display == "none" else fill, edge)
