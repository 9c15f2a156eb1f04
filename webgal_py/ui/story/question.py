"""`getUserInput`: a title, a field and a button."""

from webgal_py.stage.geometry import STAGE, WIDTH, Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.state import Question
from webgal_py.ui import theme
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.text.rendering import MARGIN
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.text_field import TextField

_PANEL = Rect(620, 400, WIDTH - 620, 900)
FIELD = Rect(720, 560, WIDTH - 720, 680)
_BUTTON = Rect(WIDTH / 2 - 190, 736, WIDTH / 2 + 190, 836)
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
        return FIELD.holds(x, y)

    def draw(self, now: float) -> None:
        brush = self._brush
        opacity = min(1.0, (now - self._opened_at) / theme.FADE)
        brush.panel(STAGE.grown(4), theme.VEIL, opacity * 0.5)
        title = self._fitted(self.question.title, theme.GOLD, 440)
        panel = _PANEL._replace(top=FIELD.top - brush.size_of(title)[1] - 80)
        brush.panel(panel, theme.DIALOG, opacity)
        if self.refusal:
            message = self._fitted(self.refusal, theme.ALERT, _BUTTON.top - panel.top - 20)
            brush.centre(message, panel._replace(bottom=_BUTTON.top), opacity)
        else:
            brush.centre(title, panel._replace(top=panel.top + 16, bottom=FIELD.top), opacity)
            self._draw_field(opacity)
        brush.panel(self._button_area(), theme.BUTTON_FOCUSED, opacity)
        brush.centre(brush.label(self._button_text(), 46, theme.INK), _BUTTON, opacity)

    def _fitted(self, text: str, color: str, height: float) -> Texture:
        for size in (52, 42, 32, 22):
            label = self._brush.label(text, size, color, FIELD.width)
            if self._brush.size_of(label)[1] <= height:
                break
        return label

    def _button_text(self) -> str:
        return (self.question.refusal_button if self.refusal else self.question.button)[:40]

    def _button_area(self) -> Rect:
        width = self._brush.size_of(self._brush.label(self._button_text(), 46, theme.INK))[0]
        extra = max(0.0, width + 100 - _BUTTON.width) / 2
        return _BUTTON._replace(left=_BUTTON.left - extra, right=_BUTTON.right + extra)

    def _draw_field(self, opacity: float) -> None:
        brush, field = self._brush, self.field
        brush.panel(FIELD, theme.FIELD, opacity)
        room = FIELD.width - 2 * _INSET
        # A long text shows the part that ends at, or holds, the caret.
        first = 0
        while brush.width_of(field.text[first : field.caret], _TEXT_SIZE, field.text) > room:
            first += 1
        last = field.caret
        while last < len(field.text) and (
            brush.width_of(field.text[first : last + 1], _TEXT_SIZE, field.text) <= room
        ):
            last += 1
        left = FIELD.left + _INSET
        caret = left + brush.width_of(field.text[first : field.caret], _TEXT_SIZE, field.text)
        mark = Rect(
            left - 6 if field.is_selected else caret, FIELD.top + 24, caret + 5, FIELD.bottom - 24
        )
        brush.panel(mark, theme.SELECTION if field.is_selected else theme.CARET, opacity)
        label = brush.label(field.text[first:last], _TEXT_SIZE, theme.PAPER, _ONE_ROW)
        top = FIELD.top + (FIELD.height - brush.size_of(label)[1]) / 2
        brush.stamp(label, left - MARGIN / brush.scale, top, opacity)
