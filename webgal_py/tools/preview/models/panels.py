"""The panels around a model: what there is to choose from, the toolbar, and the scene line."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from webgal_py.messages import localized
from webgal_py.project.files import fold
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.model_list import ModelName
from webgal_py.tools.preview.models.player import ModelPreview
from webgal_py.tools.preview.ui import bars, widgets
from webgal_py.tools.preview.ui.cached_panels import CachedPanels
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.key_help import Hints
from webgal_py.tools.preview.ui.panel_theme import CANVAS, INSPECTOR, PADDING, SMALL, TEXT
from webgal_py.tools.preview.ui.sections import Chip, Sections, model_sections
from webgal_py.tools.preview.ui.sidebar import LIST, tab_buttons
from webgal_py.tools.preview.viewport import Viewport
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter
from webgal_py.ui.widgets.text_field import TextField

_TABS = ("Models", "Motions")
_FIELD = bars.SWITCHES._replace(left=INSPECTOR.left + PADDING, right=INSPECTOR.right - PADDING)
_HINTS: Hints = (
    ("Arrows", "go through the list"),
    ("Enter", "choose"),
    ("Tab", "to the other list"),
    ("Esc", "choose nothing"),
    ("Wheel", "zoom"),
    ("Drag", "pan"),
)
_WHILE_TYPING: Hints = (("Enter", "to the list"), ("Esc", "show all"))


class Cast(NamedTuple):
    """All that the previewer can turn to."""

    models: list[ModelName]
    characters: list[str]
    choose_character: Callable[[str], None]


class ModelPanels(CachedPanels):
    def __init__(
        self,
        preview: ModelPreview,
        viewport: Viewport,
        cast: Cast,
        copy: Callable[[], None],
        pen: WidgetPainter,
    ) -> None:
        super().__init__(pen)
        self.cast, self.tab = cast, 1
        self.search, self.is_typing = TextField(""), False
        self.is_right_focused = False
        self._preview, self._viewport, self._copy = preview, viewport, copy
        self._sections = Sections(pen)
        self._tabs = [Column(pen, LIST, each) for each in (self._build_cast, self._build_motions)]
        self._right = Column(pen, INSPECTOR._replace(top=CANVAS.top), self._build_looks)

    @property
    def focused(self) -> Column:
        return self.columns[self.is_right_focused]

    def open(self, tab: int) -> None:
        if tab != self.tab:
            self.search = TextField("")
        self.tab, self.is_right_focused = tab, False

    def find(self) -> None:
        self.is_typing = True
        self.search.select_all()

    def zoom(self, factor: float) -> None:
        self._viewport.zoom(factor, *self._viewport.centre)

    def fit_stage(self) -> None:
        self._viewport.fit(self._viewport.stage)

    def _shown_columns(self) -> tuple[Column, Column]:
        return self._tabs[self.tab], self._right

    def _lay_out(self) -> list[Control]:
        for column in self._shown_columns():
            column.lay_out()
        preview, pen = self._preview, self._pen
        button = partial(widgets.button, pen)
        can_repeat, is_live2d = preview.model.folder == "figure", preview.is_live2d
        switches = (
            ("Play", "P", preview.play, False, True),
            ("Repeat", "R", preview.toggle_looping, preview.loops, can_repeat),
            ("Blink", "B", preview.toggle_blinking, "blink" in preview.arguments, is_live2d),
            ("Talk", "T", preview.toggle_talking, preview.talks and is_live2d, is_live2d),
        )
        fit, stage, out, closer = widgets.columns(bars.VIEWS, [12, 16, 5.5, 5.5], 8)
        return [
            *tab_buttons(pen, _TABS, self.tab, self.open),
            *bars.switch_buttons(pen, switches),
            button("fit", localized("Fit"), fit, preview.fit_model, key="F"),
            button("stage", localized("Stage"), stage, self.fit_stage, key="S"),
            button("out", "−", out, partial(self.zoom, 1 / bars.ZOOM_STEP)),
            button("closer", "+", closer, partial(self.zoom, bars.ZOOM_STEP)),
            button("copy", localized("Copy"), bars.BUTTONS, self._copy, key="C"),
            Control("search", _FIELD, self._draw_search, self.find),
        ]

    def _paint(self) -> None:
        bars.draw_footer(self._pen, self._preview.line, _WHILE_TYPING if self.is_typing else _HINTS)
        for column in self.columns:
            column.draw(self.hovered, shows_focus=column is self.focused and not self.is_typing)
            if not column.controls:
                remark = (
                    "No name has that in it." if self._is_searched(column) else "There are none."
                )
                area = column.inner._replace(bottom=column.inner.top + 80)
                self._pen.write(localized(remark), SMALL, USUAL.muted, area, "left")

    def _draw_search(self, hover: float) -> None:
        pen, text, room = self._pen, self.search.text, _FIELD.grown(-12)
        room = room._replace(left=room.left + 8)
        pen.panel(_FIELD, USUAL.field if self.is_typing else USUAL.well)
        if self.is_typing:
            caret = min(room.right, room.left + pen.length(text, TEXT))
            mark = Rect(caret + 2, room.top, caret + 5, room.bottom)
            if self.search.is_selected:
                pen.panel(mark._replace(left=room.left - 4), USUAL.selection)
            else:
                pen.panel(mark, USUAL.caret)
        else:
            room = room._replace(right=room.right - widgets.key_width(pen, "/"))
            widgets.draw_key(pen, "/", room.right, _FIELD)
        shown = text or ("" if self.is_typing else localized("Find a name"))
        pen.write(shown, TEXT, USUAL.text if text else USUAL.muted, room, "left")

    def _is_searched(self, column: Column) -> bool:
        """A search among the models leaves the expressions alone."""
        return bool(self.search.text) and (self.tab == 1 or column is self._tabs[0])

    def _fits(self, column: Column, name: str) -> bool:
        words = fold(self.search.text).split() if self._is_searched(column) else ()
        return all(word in fold(name) for word in words)

    def _build_cast(self, column: Column) -> None:
        models, characters, choose = self.cast
        names = filter(partial(self._fits, column), characters)
        chips = [Chip(name, name, False, partial(choose, name)) for name in names]
        self._sections.add(column, "Character", chips)
        fitting = [model for model in models if self._fits(column, model.file)]
        model_sections(self._sections, column, fitting, self._preview.model, self._preview.open)

    def _build_motions(self, column: Column) -> None:
        self._add_names(column, "Motions", "motion", self._preview.names.motions)

    def _build_looks(self, column: Column) -> None:
        self._add_names(column, "Expressions", "expression", self._preview.names.expressions)
        self._add_names(column, "Skins", "skin", self._preview.names.skins)

    def _add_names(self, column: Column, title: str, key: str, names: tuple[str, ...]) -> None:
        chosen, choose = self._preview.arguments.get(key), self._preview.choose
        chips = [
            Chip(name, name, name == chosen, partial(choose, key, name))
            for name in sorted(names, key=fold)
            if name and self._fits(column, name)
        ]
        self._sections.add(column, title, chips)
