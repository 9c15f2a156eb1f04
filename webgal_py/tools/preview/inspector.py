"""The right panel: the layers in their order, and the place of the one that is picked."""

from functools import partial

from webgal_py.script.values import to_text
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview import look, widgets
from webgal_py.tools.preview.column import Column
from webgal_py.tools.preview.keys import COMMAND
from webgal_py.tools.preview.studio import Studio
from webgal_py.ui import theme
from webgal_py.ui.screens import look as menus
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.pen import Pen

_LIST = look.INSPECTOR._replace(top=look.EASEL.top, bottom=832)


def _row(top: float) -> Rect:
    return Rect(_LIST.left + look.PADDING, top, _LIST.right - look.PADDING, top + look.ROW)


_TITLE, _NAME, _FILE, _PLACE = _row(26), _row(842), _row(888), _row(960)
_GROUP, _HISTORY, _SAVE = _row(1032), _row(1132), _row(1204)


class Inspector:
    def __init__(self, studio: Studio, pen: Pen) -> None:
        self.column = Column(pen, _LIST, self._build)
        self._studio, self._pen = studio, pen
        self._revealed: str | None = None

    def lay_out(self) -> None:
        self.column.lay_out()
        selected, worn = self._studio.easel.selected, self._studio.wardrobe.worn
        if selected != self._revealed and selected in worn:
            self.column.reveal(("layer", worn.index(selected)))
        self._revealed = selected

    def controls(self) -> list[Control]:
        studio, pen = self._studio, self._pen
        draft, easel = studio.wardrobe.draft, studio.easel
        moves = sum(len(each.moves) for each in studio.unsaved)
        undo, redo = widgets.columns(_HISTORY, [1, 1])
        save = f"Save {moves} move{'s' * (moves != 1)}" if moves else "Nothing to save"
        button = partial(widgets.button, pen)
        controls = [
            button("undo", "Undo", undo, studio.undo, key=f"{COMMAND}Z", enabled=bool(draft.done)),
            button(
                "redo", "Redo", redo, studio.redo, key=f"{COMMAND}Y", enabled=bool(draft.undone)
            ),
            button(
                "save", save, _SAVE, studio.save, key=f"{COMMAND}S", is_on=True, enabled=moves > 0
            ),
        ]
        if easel.selected is None:
            return controls
        for axis, area in enumerate(widgets.columns(_PLACE, [1, 1], 24)):
            for step, label, left in ((-1, "−", area.left), (1, "+", area.right - 48)):
                nudge = partial(easel.nudge, step * (1 - axis), step * axis)
                place = area._replace(left=left, right=left + 48)
                controls.append(button(("nudge", axis, step), label, place, nudge))
        if easel.selected in draft.template.group_of:
            label, press = "Move its whole group", studio.switch_group_moves
            controls.append(button("group", label, _GROUP, press, key="G", is_on=easel.moves_group))
        return controls

    def draw(self) -> None:
        """What lies under its controls."""
        pen, selected = self._pen, self._studio.easel.selected
        pen.write("Layers", look.TEXT, theme.GOLD, _TITLE, "left")
        pen.write("front to back", look.SMALL, theme.MUTED, _TITLE, "right")
        pen.panel(_LIST._replace(top=_LIST.bottom, bottom=_LIST.bottom + 2), look.RULE)
        if selected is None:
            text = "Click a part in the picture or a layer above. Then drag it, or nudge it."
            pen.paragraph(text, look.SMALL, theme.MUTED, _NAME._replace(top=862, bottom=1100))
            return
        layer = self._studio.wardrobe.template.parts[selected]
        pen.write(selected, look.TEXT, theme.GOLD, _NAME, "left")
        pen.write(layer.src, look.SMALL, theme.MUTED, _FILE, "left")
        places = widgets.columns(_PLACE, [1, 1], 24)
        for name, value, area in zip("xy", (layer.x, layer.y), places, strict=True):
            pen.panel(area, menus.WELL)
            inner = area._replace(left=area.left + 52, right=area.right - 52)
            pen.write(f"{name} {to_text(value)}", look.TEXT, theme.PAPER, inner)

    def _build(self, column: Column) -> None:
        for index, part in reversed(list(enumerate(self._studio.wardrobe.worn))):
            area = column.row(56, 4 if column.controls else look.GAP)
            draw, pick = partial(self._draw_layer, index, part, area), partial(self._pick, part)
            column.controls.append(Control(("layer", index), area, draw, pick, mouse_only=True))

    def _pick(self, part: str) -> None:
        self._studio.easel.selected = self._revealed = part

    def _draw_layer(self, index: int, part: str, area: Rect, hover: float) -> None:
        studio, pen = self._studio, self._pen
        if part == studio.easel.selected:
            pen.panel(area, menus.ROW._replace(radius=14))
        elif hover:
            pen.panel(area, look.HOVER, 0.5)
        is_moved = part in studio.wardrobe.draft.moves
        number, name, note = widgets.columns(area, [1, 5.2, 2.3] if is_moved else [1, 7.3, 0.2], 14)
        color = theme.ALERT if studio.faults.is_broken(part) else theme.PAPER
        pen.write(str(index + 1), look.SMALL, theme.MUTED, number, "right")
        pen.write(widgets.abridged(pen, part, name.width), look.TEXT, color, name, "left")
        if is_moved:
            pen.write("moved", look.SMALL, theme.GOLD, note, "left")
