"""Pop-ups over the picture: an error, a notice, the list of keys, a question."""

from webgal_py.diagnostics import Diagnostic
from webgal_py.messages import localized
from webgal_py.stage.geometry import Rect
from webgal_py.tools.preview.ui import key_help, panel_theme, widgets
from webgal_py.tools.preview.ui.panel_theme import CANVAS, SMALL, TEXT, WIDTH
from webgal_py.ui.theme import USUAL
from webgal_py.ui.widgets.painter import WidgetPainter

_MARGIN = 28.0
_KEYS = Rect(230, 210, WIDTH - 230, 1220)
_QUESTION = Rect(640, 500, WIDTH - 640, 900)
ANSWERS = Rect(_QUESTION.left + 60, 770, _QUESTION.right - 60, 846)


def draw_error(pen: WidgetPainter, problem: Diagnostic) -> None:
    """At the bottom, so that the face stays in sight."""
    area, problem = CANVAS.grown(-_MARGIN), problem.localized()
    place = localized(f"{problem.file}, line {problem.line}") if problem.line else problem.file
    texts = (
        (place if problem.file else "", 32, USUAL.alert),
        (problem.message[:400], TEXT, USUAL.text),
        (problem.hint[:300], SMALL, USUAL.pale_accent),
    )
    width = area.width - 2 * _MARGIN
    labels = [pen.label(text, size, color, width, align=0) for text, size, color in texts if text]
    y = area.bottom - sum(pen.size_of(label)[1] for label in labels) - _MARGIN * 0.75
    pen.panel(area._replace(top=y - _MARGIN * 0.75), panel_theme.ERROR)
    for label in labels:
        pen.stamp(label, area.left + _MARGIN, y)
        y += pen.size_of(label)[1]


def draw_notice(pen: WidgetPainter, text: str, *, at_top: bool) -> None:
    label = pen.label(text, TEXT, USUAL.text, CANVAS.width - 160)
    width, height = pen.size_of(label)
    left = CANVAS.left + (CANVAS.width - width) / 2
    top = CANVAS.top + 40 if at_top else CANVAS.bottom - 90 - height
    area = Rect(left - 36, top - 12, left + width + 36, top + height + 12)
    pen.panel(area, USUAL.notice)
    pen.centre(label, area)


def draw_keys(pen: WidgetPainter) -> None:
    pen.cover(USUAL.shade)
    pen.panel(_KEYS, USUAL.dialog)
    areas = widgets.columns(_KEYS.grown(-60), [1.1, 0.9, 1], 40)
    for (title, hints), area in zip(key_help.ALL.items(), areas, strict=True):
        row = area._replace(bottom=area.top + 60)
        pen.write(localized(title), 36, USUAL.accent, row, "left")
        for key, meaning in key_help.localized_hints(hints):
            row = row._replace(top=row.top + 68, bottom=row.bottom + 68)
            widgets.draw_key(pen, key, row.left, row)
            pen.write(meaning, TEXT, USUAL.text, row._replace(left=row.left + 170), "left")


def draw_question(pen: WidgetPainter, question: str, detail: str) -> None:
    """Its answers lie in ANSWERS."""
    pen.cover(USUAL.shade)
    pen.panel(_QUESTION, USUAL.dialog)
    pen.write(question, 46, USUAL.text, ANSWERS._replace(top=560, bottom=640))
    pen.write(detail, TEXT, USUAL.muted, ANSWERS._replace(top=650, bottom=710))
