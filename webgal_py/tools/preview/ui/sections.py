"""Buttons that flow in rows under a heading, which folds them away."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from webgal_py.messages import localized
from webgal_py.tools.preview.model_list import ModelName
from webgal_py.tools.preview.ui import widgets
from webgal_py.tools.preview.ui.column import Column
from webgal_py.ui.widgets.painter import WidgetPainter


class Chip(NamedTuple):
    name: str
    label: str
    is_on: bool
    press: widgets.Callback
    key: str = ""
    is_broken: bool = False
    is_outlined: bool = False  # It opens a dialog.


class Sections:
    def __init__(self, pen: WidgetPainter) -> None:
        self._pen = pen
        self._folded: set[str] = set()

    def add(self, column: Column, name: str, chips: list[Chip], label: str | None = None) -> None:
        note = ", ".join(chip.label for chip in chips if chip.is_on) or "…"
        if chips and self.heading(column, name, label or localized(name), note):
            self.chips(column, name, chips)

    def heading(self, column: Column, name: str, label: str, note: str) -> bool:
        """True if its section is open."""
        is_open = name not in self._folded
        area, fold = column.row(48, 16), partial(self._folded.symmetric_difference_update, {name})
        control = widgets.heading(self._pen, (name,), label, "" if is_open else note, area, fold)
        column.controls.append(control)
        return is_open

    def chips(self, column: Column, section: str, chips: Iterable[Chip]) -> None:
        button = partial(widgets.button, self._pen)
        for name, label, is_on, press, key, broken, outlined in chips:
            area = column.cell(widgets.button_width(self._pen, label, key))
            column.controls.append(
                button(
                    (section, name),
                    label,
                    area,
                    press,
                    key=key,
                    is_on=is_on,
                    is_broken=broken,
                    is_outlined=outlined,
                )
            )


def model_sections(
    sections: Sections,
    column: Column,
    models: Iterable[ModelName],
    shown: ModelName | None,
    choose: Callable[[ModelName], None],
) -> None:
    by_folder: dict[str, list[Chip]] = {}
    for model in models:
        label = model.file.removesuffix("/model.json")
        chip = Chip(model.name, label, model == shown, partial(choose, model))
        by_folder.setdefault(model.folder, []).append(chip)
    sections.add(column, "Models", by_folder.get("figure", []))
    sections.add(column, "background/", by_folder.get("background", []), "background/")
