"""The dialog that asks for the name of a new preset or framing."""

from functools import partial

from webgal_py.diagnostics import quoted
from webgal_py.messages import localized
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.actions import PreviewActions
from webgal_py.tools.preview.naming import Naming
from webgal_py.tools.preview.ui import widgets
from webgal_py.tools.preview.ui.panel_theme import TEXT, WIDTH
from webgal_py.ui.screens.page import Control
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

_DIALOG = Rect(780, 440, WIDTH - 780, 950)
_FIELD = Rect(_DIALOG.left + 60, 600, _DIALOG.right - 60, 696)
_NAME_SIZE, _INSET = 42.0, 28.0
_TITLES = {"presets": "Make this look a preset", "framings": "Make this transform a framing"}


def name_answers(pen: WidgetPainter, actions: PreviewActions, naming: Naming) -> list[Control]:
    keep, cancel = widgets.columns(_FIELD._replace(top=820, bottom=896), [1, 1], 28)
    button, label = partial(widgets.button, pen), localized("Replace" if naming.replaces else "Add")
    return [
        button(
            "yes",
            label,
            keep,
            actions.finish_naming,
            key="Enter",
            is_on=True,
            enabled=naming.is_ready,
        ),
        button("no", localized("Cancel"), cancel, actions.cancel_naming, key="Esc"),
    ]


def draw_name_dialog(pen: WidgetPainter, naming: Naming) -> None:
    """All but its answers."""
    pen.cover(USUAL.shade)
    pen.panel(_DIALOG, USUAL.dialog)
    pen.write(
        localized(_TITLES[naming.section]), 46, USUAL.text, _FIELD._replace(top=486, bottom=566)
    )
    pen.panel(_FIELD, USUAL.field)
    room, text = _FIELD.grown(-_INSET), naming.field.text
    while pen.length(text, _NAME_SIZE) > room.width - 8:  # A long name shows its end.
        text = text[1:]
    caret = room.left + pen.length(text, _NAME_SIZE)
    mark = Rect(caret + 2, _FIELD.top + 20, caret + 6, _FIELD.bottom - 20)
    if naming.field.is_selected:
        pen.panel(mark._replace(left=room.left - 6), USUAL.selection)
    else:
        pen.panel(mark, USUAL.caret)
    pen.write(text, _NAME_SIZE, USUAL.text, room, "left")
    remark = f"It replaces the {naming.noun} {quoted(naming.name)}." * naming.replaces
    remark = naming.objection or remark or "Type the name that scenes will use."
    color = USUAL.alert if naming.objection else USUAL.muted
    pen.write(localized(remark), TEXT, color, _FIELD._replace(top=720, bottom=780))
