"""The right panel: the layers in their order, and the place of the one that is picked."""

from functools import partial

from webgal_py.script.values import to_text
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.editing.edits import LayerId
from webgal_py.tools.preview.ui import panel_theme, widgets
from webgal_py.tools.preview.ui.column import Column
from webgal_py.tools.preview.ui.key_help import COMMAND
from webgal_py.tools.preview.ui.panel_theme import CANVAS, GAP, INSPECTOR, PADDING, ROW, SMALL, TEXT
from webgal_py.ui import theme
from webgal_py.ui.screens import screen_theme as menus
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

_LIST = INSPECTOR._replace(top=CANVAS.top, bottom=832)


def _row(top: float) -> Rect:
    return Rect(_LIST.left + PADDING, top, _LIST.right - PADDING, top + ROW)


_TITLE, _NAME, _FILE, _PLACE = _row(26), _row(842), _row(888), _row(960)
_GROUP, _HISTORY, _SAVE = _row(1032), _row(1132), _row(1204)


class Inspector:
    def __init__(self, actions: PreviewActions, pen: WidgetPainter) -> None:
        self.column = Column(pen, _LIST, self._build)
        self._actions, self._pen = actions, pen
        self._revealed: LayerId | None = None

    def lay_out(self) -> None:
        self.column.lay_out()
        selected, shown_parts = self._actions.canvas.selected, self._actions.selection.shown_layers
        if selected != self._revealed and selected and selected in shown_parts:
            self.column.reveal(("layer", shown_parts.index(selected)))
        self._revealed = selected

    def controls(self) -> list[Control]:
        actions, pen = self._actions, self._pen
        draft, canvas = actions.selection.draft, actions.canvas
        moves = sum(len(each.subjects) for each in actions.unsaved)
        undo, redo = widgets.columns(_HISTORY, [1, 1])
        save = f"Save {moves} change{'s' * (moves != 1)}" if moves else "Nothing to save"
        button = partial(widgets.button, pen)
        controls = [
            button("undo", "Undo", undo, actions.undo, key=f"{COMMAND}Z", enabled=bool(draft.done)),
            button(
                "redo", "Redo", redo, actions.redo, key=f"{COMMAND}Y", enabled=bool(draft.undone)
            ),
            button(
                "save", save, _SAVE, actions.save, key=f"{COMMAND}S", is_on=True, enabled=moves > 0
            ),
        ]
        if canvas.selected is None:
            return controls
        for axis, area in enumerate(widgets.columns(_PLACE, [1, 1], 24)):
            for step, label, left in ((-1, "−", area.left), (1, "+", area.right - 48)):
                nudge = partial(canvas.nudge, step * (1 - axis), step * axis)
                place = area._replace(left=left, right=left + 48)
                controls.append(button(("nudge", axis, step), label, place, nudge))
        if canvas.selected.part in draft.template.group_of:
            label, press = "Move its whole group", actions.toggle_group_moves
            controls.append(
                button("group", label, _GROUP, press, key="G", is_on=canvas.moves_group)
            )
        return controls

    def draw(self) -> None:
        """Draw all but its controls."""
        pen, selected = self._pen, self._actions.canvas.selected
        pen.write("Layers", TEXT, theme.GOLD, _TITLE, "left")
        pen.write("front to back", SMALL, theme.MUTED, _TITLE, "right")
        pen.panel(_LIST._replace(top=_LIST.bottom, bottom=_LIST.bottom + 2), panel_theme.RULE)
        if selected is None:
            text = "Click a part in the picture or a layer above. Then drag it, or nudge it."
            pen.paragraph(text, SMALL, theme.MUTED, _NAME._replace(top=862, bottom=1100))
            return
        layer = selected.of(self._actions.selection.template).layer
        pen.write(selected.part, TEXT, theme.GOLD, _NAME, "left")
        pen.write(layer.src, SMALL, theme.MUTED, _FILE, "left")
        places = widgets.columns(_PLACE, [1, 1], 24)
        for name, value, area in zip("xy", (layer.x, layer.y), places, strict=True):
            pen.panel(area, menus.WELL)
            inner = area._replace(left=area.left + 52, right=area.right - 52)
            pen.write(f"{name} {to_text(value)}", TEXT, theme.PAPER, inner)

    def _build(self, column: Column) -> None:
        for index, part in reversed(list(enumerate(self._actions.selection.shown_layers))):
            area = column.row(56, 4 if column.controls else GAP)
            draw, pick = partial(self._draw_layer, index, part, area), partial(self._pick, part)
            column.controls.append(Control(("layer", index), area, draw, pick, mouse_only=True))

    def _pick(self, part: LayerId) -> None:
        self._actions.canvas.selected = self._revealed = part

    def _draw_layer(self, index: int, part: LayerId, area: Rect, hover: float) -> None:
        actions, pen = self._actions, self._pen
        if part == actions.canvas.selected:
            pen.panel(area, menus.ROW._replace(radius=14))
        elif hover:
            pen.panel(area, panel_theme.HOVER, 0.5)
        is_moved = any(each.owner == part for each in actions.selection.draft.edits)
        number, name, note = widgets.columns(area, [1, 5.2, 2.3] if is_moved else [1, 7.3, 0.2], 14)
        color = theme.ALERT if actions.faults.is_broken(part) else theme.PAPER
        pen.write(str(index + 1), SMALL, theme.MUTED, number, "right")
        pen.write(widgets.abridged(pen, part.part, name.width), TEXT, color, name, "left")
        if is_moved:
            pen.write("moved", SMALL, theme.GOLD, note, "left")
