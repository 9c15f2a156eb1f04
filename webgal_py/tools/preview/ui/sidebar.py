"""The left panel: the character's parts, its transform and animation, and the background."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from webgal_py.messages import localized
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.base_transform import TRANSFORM_FIELDS, TransformField
from webgal_py.tools.preview.naming import Section
from webgal_py.tools.preview.placeholders import switches
from webgal_py.tools.preview.selection import is_addition
from webgal_py.tools.preview.ui import widgets
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.panel_theme import CANVAS, PADDING, ROW, SIDEBAR
from webgal_py.tools.preview.ui.sections import Chip, Sections, model_sections
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

TABS = ("Look", "Motion", "Backdrop")
_TABS = Rect(PADDING, 26, SIDEBAR.right - PADDING, 26 + ROW)
LIST = SIDEBAR._replace(top=CANVAS.top)


def tab_buttons(
    pen: WidgetPainter, names: Sequence[str], shown: int, open_tab: Callable[[int], None]
) -> list[Control]:
    widths = [widgets.button_width(pen, localized(name), "1") for name in names]
    button = partial(widgets.button, pen)
    return [
        button(name, localized(name), area, partial(open_tab, n), key=str(n + 1), is_on=n == shown)
        for n, (name, area) in enumerate(zip(names, widgets.columns(_TABS, widths), strict=True))
    ]


class Sidebar:
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        self.tab = 0
        self._actions, self._pen = actions, pen
        builders = (self._build_look, self._build_motion, self._build_backdrop)
        self._columns = [Column(pen, LIST, build) for build in builders]
        self._columns[0].focus = ("Character", actions.selection.draft.name)
        self._columns[1].focus = ("slider", TRANSFORM_FIELDS[0].label)
        self._columns[2].focus = ("Behind the character", "")
        self._sections = Sections(pen)

    @property
    def column(self) -> Column:
        return self._columns[self.tab]

    @property
    def shows_stage(self) -> bool:
        """While parts are tried on, the stage's edges would only be in the way."""
        return self.tab != 0

    def open(self, tab: int) -> None:
        canvas, self.tab = self._actions.canvas, tab
        if canvas.viewport.is_fitted:
            (canvas.fit_stage if tab else canvas.fit_character)()

    def tabs(self) -> list[Control]:
        return tab_buttons(self._pen, TABS, self.tab, self.open)

    def _build_look(self, column: Column) -> None:
        actions, selection = self._actions, self._actions.selection
        template, hidden = selection.template, switches(selection.template)
        characters = [
            Chip(name, name, name == template.name, partial(actions.choose, name))
            for name in selection.names
        ]
        presets = [
            Chip(
                name,
                name.removeprefix("."),
                selection.has_preset(name),
                partial(selection.apply_preset, name),
            )
            for name in template.presets
            if name not in hidden.values() and self._is_offered(name)
        ]
        self._sections.add(column, "Character", characters)
        self._sections.add(
            column, "Presets", [*presets, self._keep("presets", "New from this look…")]
        )
        # Poses come first: they decide what the other groups offer.
        needed = {name.removeprefix("!") for layer in template.layers for name in layer.when}
        poses = {template.group_of.get(name) for name in needed}
        groups = self._part_chips(hidden)
        loose = groups.pop(None, [])
        for group in sorted(groups, key=lambda group: group not in poses):
            self._sections.add(column, f"group {group}", groups[group], group)
        self._sections.add(column, "Parts", loose)
        model_sections(self._sections, column, actions.models, None, actions.want_model)

    def _is_offered(self, preset: str) -> bool:
        look = self._actions.selection.look
        return not is_addition(look.template, preset) or look.fits(preset)

    def _part_chips(self, switch_names: dict[str, str]) -> dict[str | None, list[Chip]]:
        """Those that fit the look, by their group."""
        selection, groups = self._actions.selection, defaultdict(list)
        look = selection.look
        for part in filter(look.fits, look.template.parts):
            group, is_on = look.template.group_of.get(part), part in look.parts
            label, toggled = part.removeprefix(f"{group}."), part
            if group in switch_names:
                if label == "off":
                    continue
                toggled = f"{group}.off" if is_on else part
                label, group = switch_names[group], None
            is_broken = self._actions.faults.has_broken_layer(part)
            press = partial(selection.toggle, toggled)
            groups[group].append(Chip(part, label, is_on, press, is_broken=is_broken))
        return dict(groups)

    def _build_motion(self, column: Column) -> None:
        actions, selection = self._actions, self._actions.selection
        preview = actions.preview_stage
        if self._sections.heading(column, "Base transform", localized("Base transform"), "…"):
            column.controls += [
                self._slider(field, column.row(gap=4)) for field in TRANSFORM_FIELDS
            ]
            flip = Chip("flip", localized("Flip"), selection.flipped, actions.flip, "M")
            reset = Chip(
                "reset",
                localized("Reset"),
                False,
                partial(actions.change_transform, selection.reset_transform),
            )
            self._sections.chips(column, "Base transform", [flip, reset])
        framings = [
            Chip(name, name, name == selection.framing, partial(self._frame, name))
            for name in selection.framings
        ]
        keep = [] if selection.template.is_webgal else [self._keep("framings", "New…")]
        self._sections.add(column, "Framings", framings + keep)
        animations = [
            Chip(name, name, name == preview.animation, partial(actions.play, name))
            for name in actions.animations
        ]
        if self._sections.heading(
            column, "Animations", localized("Animations"), preview.animation or "…"
        ):
            again = Chip("play", localized("Play"), preview.is_playing, actions.play, "P")
            loop = Chip("loop", localized("Repeat"), preview.loops, actions.toggle_looping, "R")
            self._sections.chips(column, "Playing", [again, loop])
            column.row(0)
            self._sections.chips(column, "Animations", animations)

    def _frame(self, name: str) -> None:
        self._actions.change_transform(partial(self._actions.selection.choose_framing, name))

    def _keep(self, section: Section, label: str) -> Chip:
        return Chip(
            "", localized(label), False, partial(self._actions.ask_name, section), is_outlined=True
        )

    def _build_backdrop(self, column: Column) -> None:
        actions = self._actions

        def chip(name: str, label: str) -> Chip:
            return Chip(
                name, label, name == actions.background, partial(actions.set_background, name)
            )

        self._sections.add(column, "Behind the character", [chip("", localized("Chequer"))])
        folders: dict[str, list[Chip]] = {}
        for name in actions.backgrounds:
            folder, file = posixpath.split(f"background/{name}")
            folders.setdefault(folder, []).append(chip(name, posixpath.splitext(file)[0]))
        for folder, chips in folders.items():
            self._sections.add(column, f"{folder}/", chips, f"{folder}/")

    def _slider(self, field: TransformField, area: Rect) -> Control:
        actions, transform = self._actions, self._actions.selection.transform
        value, span = transform.read(field), field.high - field.low

        def slide(share: float) -> None:
            actions.change_transform(partial(transform.set, field, field.low + share * span))

        def step(steps: int) -> None:
            actions.change_transform(partial(transform.step, field, steps))

        reading, share = f"{value:g}{field.unit}", (value - field.low) / span
        return widgets.slider(self._pen, field.label, reading, share, area, slide, step)
