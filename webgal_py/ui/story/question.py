"""`getUserInput`: a title, a field and a button."""

from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.state import Question
from webgal_py.ui import theme
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.text.direction import has_leftward
from webgal_py.ui.text.rendering import MARGIN
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.text_field import TextField

_TEXT_SIZE, _INSET = 54.0, 36.0
_ONE_ROW = 1e6


class Prompt(ScreenLayer):
    """While `refusal` is set, it shows that in place of the field."""

    def __init__(self, brush: Brush, question: Question, now: float) -> None:
        self.question = question
        self.field = TextField(question.default)
        self.refusal = ""
        self._brush = brush
        self._opened_at = now
        self._panel = brush.stage.centered(1320, 500).moved(0, -70)
        self._field_area = brush.stage.centered(1120, 120).moved(0, -100)
        self._button = brush.stage.centered(380, 100).moved(0, 66)

    @property
    def moves_until(self) -> float:
        """Until it has faded in, a key or a click was meant for the line before."""
        return self._opened_at + theme.FADE

    def refuse(self) -> None:
        self.refusal = self.question.refusal.replace("$0", self.field.text)
        self.field.select_all()

    def is_button(self, x: float, y: float) -> bool:
        return self._button_area().holds(x, y)

    def is_field(self, x: float, y: float) -> bool:
        return self._field_area.holds(x, y)

    def draw(self, now: float) -> None:
        brush = self._brush
        opacity = min(1.0, (now - self._opened_at) / theme.FADE)
        brush.panel(brush.stage.grown(4), brush.theme.question_veil, opacity * 0.5)
        title = self._fitted(self.question.title, brush.theme.accent, 440)
        panel = self._panel._replace(top=self._field_area.top - brush.size_of(title)[1] - 80)
        brush.panel(panel, brush.theme.dialog, opacity)
        if self.refusal:
            message = self._fitted(
                self.refusal, brush.theme.alert, self._button.top - panel.top - 20
            )
            brush.centre(message, panel._replace(bottom=self._button.top), opacity)
        else:
            brush.centre(
                title, panel._replace(top=panel.top + 16, bottom=self._field_area.top), opacity
            )
            self._draw_field(opacity)
        brush.panel(self._button_area(), brush.theme.button_focused, opacity)
        brush.centre(
            brush.label(self._button_text(), 46, brush.theme.on_accent), self._button, opacity
        )

    def _fitted(self, text: str, color: str, height: float) -> Texture:
        for size in (52, 42, 32, 22):
            label = self._brush.label(text, size, color, self._field_area.width)
            if self._brush.size_of(label)[1] <= height:
                break
        return label

    def _button_text(self) -> str:
        return (self.question.refusal_button if self.refusal else self.question.button)[:40]

    def _button_area(self) -> Rect:
        width = self._brush.size_of(
            self._brush.label(self._button_text(), 46, self._brush.theme.on_accent)
        )[0]
        extra = max(0.0, width + 100 - self._button.width) / 2
        return self._button._replace(
            left=self._button.left - extra, right=self._button.right + extra
        )

    def _draw_field(self, opacity: float) -> None:
        brush, field = self._brush, self.field
        brush.panel(self._field_area, brush.theme.field, opacity)
        room = self._field_area.width - 2 * _INSET
        # A long text shows the part that ends at, or holds, the caret.
        first = 0
        while brush.width_of(field.text[first : field.caret], _TEXT_SIZE, field.text) > room:
            first += 1
        last = field.caret
        while last < len(field.text) and (
            brush.width_of(field.text[first : last + 1], _TEXT_SIZE, field.text) <= room
        ):
            last += 1
        left = self._field_area.left + _INSET
        shown = field.text[first:last]
        if field.is_selected or not has_leftward(shown):
            caret = left + brush.width_of(field.text[first : field.caret], _TEXT_SIZE, field.text)
        else:
            caret = left + brush.caret_in(shown, field.caret - first, _TEXT_SIZE)
        mark = Rect(
            left - 6 if field.is_selected else caret,
            self._field_area.top + 24,
            caret + 5,
            self._field_area.bottom - 24,
        )
        brush.panel(
            mark, brush.theme.selection if field.is_selected else brush.theme.caret, opacity
        )
        label = brush.label(shown, _TEXT_SIZE, brush.theme.text, _ONE_ROW)
        top = self._field_area.top + (self._field_area.height - brush.size_of(label)[1]) / 2
        brush.stamp(label, left - MARGIN / brush.scale, top, opacity)
