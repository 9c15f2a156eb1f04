"""A question or a message, over whatever shows."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePath

from webgal_py.diagnostics import Diagnostic
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Control, Page, UiContext
from webgal_py.ui.words import words_of

Callback = Callable[[], object]
_WIDTH, _MARGIN, _BUTTON_WIDTH, _BUTTON_HEIGHT, _GAP = 1440.0, 70.0, 440.0, 96.0, 50.0
_NOTICING_MS = 700.0


class Dialog(Page):
    is_opaque = may_be_interrupted = False

    def __init__(
        self,
        ui: UiContext,
        text: str,
        detail: str,
        answers: Mapping[str, Callback | None],
        focus: str = "",
    ) -> None:
        super().__init__(ui, focus)
        self.text, self.detail = text, detail
        self.ignores_input_until = ui.now
        self._answers = answers

    def controls(self) -> list[Control]:
        bottom = self._area().bottom - _MARGIN
        left = (self.ui.pen.stage.width - len(self._answers) * (_BUTTON_WIDTH + _GAP) + _GAP) / 2
        controls = []
        for word, callback in self._answers.items():
            area = Rect(left, bottom - _BUTTON_HEIGHT, left + _BUTTON_WIDTH, bottom)
            controls.append(self.button(word, area, partial(self._answer, callback)))
            left = area.right + _GAP
        return controls

    def draw(self) -> None:
        pen, area = self.ui.pen, self._area()
        pen.cover(pen.theme.shade)
        pen.panel(area, pen.theme.dialog)
        top = area.top + _MARGIN
        for label in self._labels():
            height = pen.size_of(label)[1]
            pen.centre(label, area._replace(top=top, bottom=top + height))
            top += height + 16
        super().draw()

    def act(self, action: Action) -> None:
        if action is not Action.CONFIRM or self.ui.now >= self.ignores_input_until:
            super().act(action)

    @property
    def _width(self) -> float:
        return min(_WIDTH, self.ui.pen.stage.width - 100)

    def _labels(self) -> list[Texture]:
        pen, width = self.ui.pen, self._width - 2 * _MARGIN
        texts = ((self.text, 50, pen.theme.text), (self.detail[:600], 34, pen.theme.muted))
        return [pen.label(text, size, color, width) for text, size, color in texts if text]

    def _area(self) -> Rect:
        height = sum(self.ui.pen.size_of(label)[1] + 16 for label in self._labels())
        height += 2 * _MARGIN + _BUTTON_HEIGHT + 40
        return self.ui.pen.stage.centered(self._width, height)

    def _answer(self, callback: Callback | None) -> None:
        self.ui.close_page()
        if callback:
            callback()


def ask(
    ui: UiContext, question: str, callback: Callback, detail: str = "", *, destroys: bool = False
) -> None:
    """Where something would be destroyed, a second press of the same key answers no."""
    answers = {"yes": callback, "no": None}
    ui.open(Dialog(ui, ui.word(question), detail, answers, "no" if destroys else "yes"))


def inform(ui: UiContext, text: str, detail: str = "") -> None:
    ui.open(Dialog(ui, text, detail, {"ok": None}))


def in_words(ui: UiContext, problem: Diagnostic, otherwise: str = "failed") -> str:
    """In the player's language. The terminal gets the full message, which is for authors."""
    return ui.word(problem.code if problem.code in words_of(ui.language) else otherwise)


def explain(ui: UiContext, problem: Diagnostic) -> None:
    """A fault with one of the player's files."""
    is_writing = problem.code == "unwritable-file"
    detail = ui.word("unwritable-help") if is_writing else PurePath(problem.file).name
    _interrupt(ui, in_words(ui, problem), detail)


def explain_load(ui: UiContext, problem: Diagnostic) -> None:
    is_in_a_scene = not PurePath(problem.file).is_absolute()
    reason = ui.word("unreadable-scene") if is_in_a_scene else in_words(ui, problem, "not-loaded")
    _interrupt(ui, reason, "")


def explain_stop(ui: UiContext, problem: Diagnostic) -> None:
    """The place is for the player to pass on to the author."""
    place = ":".join(str(part) for part in (problem.file, problem.line) if part)
    _interrupt(ui, ui.word("cannot-go-on"), place)


def _interrupt(ui: UiContext, text: str, detail: str) -> None:
    """A key that was meant for the story spares it."""
    dialog = Dialog(ui, text, detail, {"ok": None})
    dialog.ignores_input_until += _NOTICING_MS
    ui.open(dialog)


def excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 70 else f"{text[:68].rstrip()}…"
