"""The left panel: what the character wears, how it stands and moves, and what lies behind it."""

import posixpath
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview import panel_theme, widgets
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.column import Column
from webgal_py.tools.preview.framing import DIALS, TransformField
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

TABS = ("Look", "Motion", "Backdrop")
_TABS = Rect(
    panel_theme.PADDING, 26, panel_theme.SIDEBAR.right - panel_theme.PADDING, 26 + panel_theme.ROW
)
_LIST = panel_theme.SIDEBAR._replace(top=panel_theme.EASEL.top)


class _Chip(NamedTuple):
    name: str
    label: str
    is_on: bool
    press: widgets.Deed
    key: str = ""
    is_broken: bool = False


class Sidebar:
    def __init__(self, studio: PreviewActions, pen: WidgetPainter) -> None:
        self.tab = 0
        self._studio, self._pen = studio, pen
        builders = (self._build_look, self._build_motion, self._build_backdrop)
        self._columns = [Column(pen, _LIST, build) for build in builders]
        self._columns[0].focus = ("Character", studio.selection.draft.name)
        self._columns[1].focus = ("dial", DIALS[0].label)
        self._columns[2].focus = ("Behind the character", "")
        self._folded: set[str] = set()

    @property
    def column(self) -> Column:
        return self._columns[self.tab]

    @property
    def shows_stage(self) -> bool:
        """While parts are tried on, the stage's edges would only be in the way."""
        return self.tab != 0

    def open(self, tab: int) -> None:
        canvas, self.tab = self._studio.canvas, tab
        if canvas.viewport.is_fitted:
            (canvas.fit_stage if tab else canvas.fit_character)()

    def tabs(self) -> list[Control]:
        pen = self._pen
        widths = [widgets.button_width(pen, name, "1") for name in TABS]
        return [
            widgets.button(
                pen, name, name, area, partial(self.open, n), key=str(n + 1), is_on=n == self.tab
            )
            for n, (name, area) in enumerate(zip(TABS, widgets.columns(_TABS, widths), strict=True))
        ]

    def _build_look(self, column: Column) -> None:
        studio, selection = self._studio, self._studio.selection
        template, worn = selection.template, selection.worn
        is_worn = set(worn).__contains__

        characters = [
            _Chip(name, name, name == template.name, partial(studio.choose, name))
            for name in selection.names
        ]
        presets = [
            _Chip(
                name, name.removeprefix("."), selection.wears(name), partial(selection.wear, name)
            )
            for name in template.presets
        ]
        groups: dict[str | None, list[_Chip]] = {}
        for part in template.parts:
            group = template.group_of.get(part)
            label, press = part.removeprefix(f"{group}."), partial(selection.toggle, part)
            chip = _Chip(part, label, is_worn(part), press, is_broken=studio.faults.is_broken(part))
            groups.setdefault(group, []).append(chip)
        loose = groups.pop(None, [])
        self._section(column, "Character", characters)
        self._section(column, "Presets", presets)
        for group, chips in groups.items():
            self._section(column, f"group {group}", chips, group)
        self._section(column, "Parts", loose)

    def _build_motion(self, column: Column) -> None:
        studio, framing, preview_stage = (
            self._studio,
            self._studio.selection.framing,
            self._studio.preview_stage,
        )
        if self._heading(column, "Base transform", "Base transform", "…"):
            column.controls += [self._slider(dial, column.row(gap=4)) for dial in DIALS]
            is_mirrored = framing.base.scale_x < 0
            mirror = _Chip("mirror", "Mirror", is_mirrored, partial(studio.reframe, framing.mirror))
            reset = _Chip("reset", "Reset", False, partial(studio.reframe, framing.reset))
            self._chips(column, "Base transform", [mirror, reset])
        animations = [
            _Chip(name, name, name == preview_stage.animation, partial(studio.play, name))
            for name in studio.animations
        ]
        if self._heading(column, "Animations", "Animations", preview_stage.animation or "…"):
            again = _Chip("play", "Play", preview_stage.is_playing, studio.play, "P")
            loop = _Chip("loop", "Repeat", preview_stage.loops, studio.switch_looping, "R")
            self._chips(column, "Playing", [again, loop])
            column.row(0)
            self._chips(column, "Animations", animations)

    def _build_backdrop(self, column: Column) -> None:
        studio = self._studio

        def chip(name: str, label: str) -> _Chip:
            return _Chip(
                name, label, name == studio.background, partial(studio.set_background, name)
            )

        self._section(column, "Behind the character", [chip("", "Chequer")])
        folders: dict[str, list[_Chip]] = {}
        for name in studio.backgrounds:
            folder, file = posixpath.split(f"background/{name}")
            folders.setdefault(folder, []).append(chip(name, posixpath.splitext(file)[0]))
        for folder, chips in folders.items():
            self._section(column, f"{folder}/", chips)

    def _section(
        self, column: Column, name: str, chips: list[_Chip], label: str | None = None
    ) -> None:
        note = ", ".join(chip.label for chip in chips if chip.is_on) or "…"
        if chips and self._heading(column, name, label or name, note):
            self._chips(column, name, chips)

    def _heading(self, column: Column, name: str, label: str, note: str) -> bool:
        """True if its section is open."""
        is_open = name not in self._folded
        area, fold = column.row(48, 16), partial(self._folded.symmetric_difference_update, {name})
        control = widgets.heading(self._pen, (name,), label, "" if is_open else note, area, fold)
        column.controls.append(control)
        return is_open

    def _chips(self, column: Column, section: str, chips: Iterable[_Chip]) -> None:
        for name, label, is_on, press, key, is_broken in chips:
            area = column.cell(widgets.button_width(self._pen, label, key))
            column.controls.append(
                widgets.button(
                    self._pen,
                    (section, name),
                    label,
                    area,
                    press,
                    key=key,
                    is_on=is_on,
                    is_broken=is_broken,
                )
            )

    def _slider(self, dial: TransformField, area: Rect) -> Control:
        studio, framing = self._studio, self._studio.selection.framing
        value, span = framing.read(dial), dial.high - dial.low

        def slide(share: float) -> None:
            studio.reframe(partial(framing.set, dial, dial.low + share * span))

        def step(steps: int) -> None:
            studio.reframe(partial(framing.turn, dial, steps))

        reading, share = f"{value:g}{dial.unit}", (value - dial.low) / span
        return widgets.slider(self._pen, dial.label, reading, share, area, slide, step)
