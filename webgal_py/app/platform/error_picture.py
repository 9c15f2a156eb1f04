"""A message box drawn as a picture, for Linux, which has no box that every desktop can show."""

from PIL import Image, ImageDraw

from webgal_py.script.rich_text import Span
from webgal_py.ui.text.fonts import language_of
from webgal_py.ui.text.layout import lay_out
from webgal_py.ui.text.rendering import render_text

_WIDTH, _MARGIN, _TEXT_SIZE = 720, 32, 19
_BUTTON_WIDTH, _BUTTON_HEIGHT = 140, 44
_NIGHT, _PAPER, _GOLD = "#1C2550", "#FAF6EC", "#F0C878"


def draw_message(
    text: str, answer: str, language: str
) -> tuple[Image.Image, tuple[int, int, int, int]]:
    """The picture, and where its button is."""
    message, label = _text(text, language, _PAPER), _text(answer, language, _NIGHT)
    left, top = _WIDTH - _MARGIN - _BUTTON_WIDTH, message.height + 2 * _MARGIN
    button = (left, top, left + _BUTTON_WIDTH, top + _BUTTON_HEIGHT)
    picture = Image.new("RGBA", (_WIDTH, button[3] + _MARGIN), _NIGHT)
    picture.alpha_composite(message, (_MARGIN, _MARGIN))
    ImageDraw.Draw(picture).rounded_rectangle(button, 8, _GOLD)
    corner = (left + (_BUTTON_WIDTH - label.width) // 2, top + (_BUTTON_HEIGHT - label.height) // 2)
    picture.alpha_composite(label, corner)
    return picture, button


def _text(text: str, language: str, color: str) -> Image.Image:
    script = language_of(text, language)
    rows = lay_out([Span(text)], script, _TEXT_SIZE, _WIDTH - 2 * _MARGIN, 1.45)
    return render_text(rows, script, color).convert("RGBA")
