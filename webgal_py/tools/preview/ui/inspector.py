"""The right panel: the layers in their order, and the settings of what is picked."""

import posixpath
from collections import Counter
from functools import partial

from webgal_py.messages import localized
from webgal_py.script.values import to_text
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.editing.edits import LayerId
from webgal_py.tools.preview.layer_style import BLEND_MODES
from webgal_py.tools.preview.ui import panel_theme, widgets
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.key_help import COMMAND
from webgal_py.tools.preview.ui.panel_theme import CANVAS, GAP, INSPECTOR, PADDING, ROW, SMALL, TEXT
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

_LIST = INSPECTOR._replace(top=CANVAS.top, bottom=736)


def _row(top: float) -> Rect:
    return Rect(_LIST.left + PADDING, top, _LIST.right - PADDING, top + ROW)


_TITLE, _NAME, _FILE = _row(26), _row(742), _row(784)
_PLACE, _DEPTH, _BLEND, _GROUP = (_row(846 + 68 * n) for n in range(4))
_HISTORY, _SAVE = _row(1140), _row(1208)


class Inspector:
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        self._layers = Column(pen, _LIST, self._build_layers)
        self._modes = Column(pen, _LIST, self._build_modes)
        self._actions, self._pen = actions, pen
        self._revealed: object = None
        self._modes_for: LayerId | None = None  # whose blend modes take the list's place

    @property
    def column(self) -> Column:
        return self._modes if self._modes_for else self._layers

    def lay_out(self) -> None:
        selected, shown = self._actions.canvas.selected, self._actions.selection.look.layers
        if self._modes_for != selected:
            self._modes_for = None
        self.column.lay_out()
        row = ("layer", shown.index(selected)) if selected and selected in shown else None
        if row != self._revealed:
            self._layers.reveal(row)
        self._revealed = row

    def controls(self) -> list[Control]:
        actions, button = self._actions, partial(widgets.button, self._pen)
        draft, canvas = actions.selection.draft, actions.canvas
        can_save = bool(actions.unsaved)
        undo, redo = widgets.columns(_HISTORY, [1, 1])
        save = localized("Save to figure.json" if can_save else "Nothing to save")
        controls = [
            button(
                "undo",
                localized("Undo"),
                undo,
                actions.undo,
                key=f"{COMMAND}Z",
                enabled=bool(draft.done),
            ),
            button(
                "redo",
                localized("Redo"),
                redo,
                actions.redo,
                key=f"{COMMAND}Y",
                enabled=bool(draft.undone),
            ),
            button(
                "save", save, _SAVE, actions.save, key=f"{COMMAND}S", is_on=True, enabled=can_save
            ),
        ]
        if canvas.selected:
            return controls + self._layer_controls(canvas.selected)
        if not draft.template.is_webgal:
            press, is_on = canvas.toggle_portrait, canvas.edits_portrait
            controls.append(
                button(
                    "portrait", localized("Set the portrait"), _GROUP, press, key="H", is_on=is_on
                )
            )
        return controls + (self._portrait_controls() if canvas.edits_portrait else [])

    def draw(self) -> None:
        """Draw all but its controls."""
        pen, canvas, template = self._pen, self._actions.canvas, self._actions.selection.template
        title = (
            ("Blend", "with the layers below") if self._modes_for else ("Layers", "front to back")
        )
        pen.write(localized(title[0]), TEXT, USUAL.accent, _TITLE, "left")
        pen.write(localized(title[1]), SMALL, USUAL.muted, _TITLE, "right")
        pen.panel(_LIST._replace(top=_LIST.bottom, bottom=_LIST.bottom + 2), panel_theme.RULE)
        if canvas.edits_portrait:
            name, detail = (
                localized("Portrait in the text box"),
                localized("Drag the box, or one of its corners."),
            )
        elif canvas.selected:
            name, detail = canvas.selected.part, canvas.selected.of(template).layer.src
        else:
            text = localized(
                "Click the picture or a layer above to move it, or to set its depth and blend."
            )
            pen.paragraph(text, SMALL, USUAL.muted, _NAME._replace(top=762, bottom=_BLEND.bottom))
            return
        pen.write(name, TEXT, USUAL.accent, _NAME, "left")
        pen.write(detail, SMALL, USUAL.muted, _FILE, "left")

    def _place_controls(self, x: float, y: float) -> list[Control]:
        nudge, (left, right) = self._actions.canvas.nudge, widgets.columns(_PLACE, [1, 1])
        return [
            *widgets.stepper(self._pen, "x", f"x {to_text(x)}", left, lambda by: nudge(by, 0)),
            *widgets.stepper(self._pen, "y", f"y {to_text(y)}", right, lambda by: nudge(0, by)),
        ]

    def _layer_controls(self, layer: LayerId) -> list[Control]:
        actions, pen, style = self._actions, self._pen, self._actions.style
        template = actions.selection.template
        rules = layer.of(template)
        controls = self._place_controls(rules.layer.x, rules.layer.y)
        if style.layer is None:
            return controls
        (left, right), opacity = widgets.columns(_DEPTH, [2, 3]), rules.layer.opacity
        can_restack = (style.next_z(-1) is not None, style.next_z(1) is not None)
        z = f"z {to_text(rules.z)}"
        controls += widgets.stepper(pen, "z", z, left, style.step_z, can_step=can_restack)
        controls += widgets.stepper(
            pen,
            "opacity",
            localized(f"opacity {opacity:.0%}"),
            right,
            style.step_opacity,
            can_step=(opacity > 0, opacity < 1),
        )
        button, blend = partial(widgets.button, pen), localized(f"Blend: {rules.layer.blend}")
        label = localized("Back to the layers") if self._modes_for else blend
        controls.append(button("blend", label, _BLEND, self._toggle_modes))
        is_variant = layer.part in template.group_of
        if is_variant or len(template.parts[layer.part]) > 1:
            label = localized(f"Change its whole {'group' if is_variant else 'part'}")
            press, is_on = actions.toggle_group_moves, actions.canvas.moves_group
            controls.append(button("group", label, _GROUP, press, key="G", is_on=is_on))
        return controls

    def _portrait_controls(self) -> list[Control]:
        pen, portrait = self._pen, self._actions.canvas.portrait
        box, is_set = portrait.box, self._actions.selection.template.avatar is not None
        label = localized("Back to automatic" if is_set else "Placed automatically")
        return [
            *self._place_controls(box.left, box.top),
            *widgets.stepper(pen, "size", f"{box.size[0]} × {box.size[1]}", _DEPTH, portrait.grow),
            widgets.button(pen, "automatic", label, _BLEND, portrait.reset, enabled=is_set),
        ]

    def _toggle_modes(self) -> None:
        self._modes_for = None if self._modes_for else self._actions.canvas.selected

    def _build_modes(self, column: Column) -> None:
        """They stay open, so that one after the other can be tried."""
        assert self._modes_for
        blend = self._modes_for.of(self._actions.selection.template).layer.blend
        for mode in BLEND_MODES:
            area = column.cell(widgets.button_width(self._pen, mode))
            press = partial(self._actions.style.set, "blend", mode)
            column.controls.append(
                widgets.button(self._pen, ("blend", mode), mode, area, press, is_on=mode == blend)
            )

    def _build_layers(self, column: Column) -> None:
        selection = self._actions.selection
        shown, edited = selection.look.layers, {each.owner for each in selection.draft.edits}
        counts = Counter(layer.part for layer in set(shown))
        for index, layer in reversed(list(enumerate(shown))):
            name, area = layer.part, column.row(54, 4 if column.controls else GAP)
            if counts[layer.part] > 1:
                file = posixpath.basename(layer.of(selection.template).layer.src)
                name += f" ({posixpath.splitext(file)[0]})"
            draw = partial(self._draw_layer, layer, name, layer in edited, area)
            pick = partial(self._pick, layer, ("layer", index))
            column.controls.append(Control(("layer", index), area, draw, pick, mouse_only=True))

    def _pick(self, layer: LayerId, row: object) -> None:
        self._actions.canvas.pick(layer)
        self._revealed = row

    def _draw_layer(
        self, layer: LayerId, name: str, is_edited: bool, area: Rect, hover: float
    ) -> None:
        actions, pen = self._actions, self._pen
        if layer == actions.canvas.selected:
            pen.panel(area, USUAL.row._replace(radius=14))
        elif hover:
            pen.panel(area, panel_theme.HOVER, 0.5)
        rules, inner = layer.of(actions.selection.template), area.grown(-14)
        notes = (
            localized("clip") * bool(rules.layer.clip),
            rules.layer.blend * (rules.layer.blend != "normal"),
            f"z {to_text(rules.z)}" * bool(rules.z),
        )
        note = " · ".join(filter(None, notes))
        split = inner.right - min(pen.length(note, SMALL) + 14, inner.width / 2)
        color = USUAL.accent if is_edited else USUAL.text
        color = USUAL.alert if actions.faults.is_broken(layer) else color
        name = widgets.abridged(pen, name, split - inner.left)
        pen.write(name, TEXT, color, inner._replace(right=split), "left")
        pen.write(note, SMALL, USUAL.muted, inner._replace(left=split + 10), "right")
