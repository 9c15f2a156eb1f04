"""An on-screen keyboard, for answering a question by mouse or controller."""

from collections.abc import Callable
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Control, Page, UiContext
from webgal_py.ui.screens.tabs import chip, grid
from webgal_py.ui.story.question import Prompt

_HIRAGANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよわを"
    "らりるれろがぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽんっゃゅょぁぃぇぉー"
)
_SETS = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.'!abcdefghijklmnopqrstuvwxyzáàâãäçéèêíñóöü",
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØŒÙÚÛÜÝ¿¡?&_,:()~*àáâãäåæçèéêëìíîïñòóôõöøœùúûüýßÿ+=#@%/·…★",
    _HIRAGANA,
    "".join(c if c == "ー" else chr(ord(c) + 0x60) for c in _HIRAGANA),
)


class KeyboardPage(Page):
    """It makes way for a keyboard, since most who click on the field only mean to type."""

    is_opaque = False

    def __init__(
        self, ui: UiContext, prompt: Prompt, submit: Callable[[], None], focus: str
    ) -> None:
        super().__init__(ui, focus)
        self._prompt, self._submit = prompt, submit
        self._picked = prompt.field.text
        self._set = _SETS.index(_HIRAGANA) if ui.language == "ja" else 0
        stage = ui.pen.stage
        width, height, columns = (1340, 970, 10) if stage.is_upright else (2160, 490, 20)
        top = stage.center[1] + 210  # under the question
        self._panel = panel = stage.centered(width, 0)._replace(top=top, bottom=top + height)
        keys = Rect(panel.left + 40, panel.top + 35, panel.right - 40, panel.bottom - 130)
        self._keys = grid(keys, columns, len(_HIRAGANA) // columns, 10)
        row = keys._replace(top=panel.bottom - 106, bottom=panel.bottom - 26)
        self._buttons = grid(row.centered(min(1280, row.width), row.height), 4, 1, 24)

    def controls(self) -> list[Control]:
        ui = self.ui
        keys = enumerate(zip(_SETS[self._set], self._keys, strict=True))
        return [
            *(
                Control(n, area, partial(chip, ui, c, area, False), partial(self._type, c))
                for n, (c, area) in keys
            ),
            self.button("other-letters", self._buttons[0], self._switch),
            self.button("space", self._buttons[1], partial(self._type, " ")),
            self.button("erase", self._buttons[2], partial(self._type, "")),
            self.button("ok", self._buttons[3], self._finish),
        ]

    def draw(self) -> None:
        self.ui.pen.panel(self._panel, self.ui.pen.theme.dialog)
        super().draw()

    def update(self) -> bool:
        if makes_way := self._was_typed_in and self.ui.pages[-1] is self:
            self.ui.close_page()
        return makes_way

    def act(self, action: Action) -> None:
        if action is Action.CONFIRM and self._was_typed_in:
            self._finish()
        elif action is Action.ERASE:
            self._type("")
        else:
            super().act(action)

    def click(self, x: float, y: float) -> None:
        if self._prompt.is_button(x, y):
            self._finish()
        elif self._panel.holds(x, y):
            super().click(x, y)
        else:
            self.back()

    @property
    def _was_typed_in(self) -> bool:
        return self._prompt.field.text != self._picked

    def _type(self, letter: str) -> None:
        """With none, it erases one."""
        field = self._prompt.field
        if letter:
            field.insert(letter)
        else:
            field.erase(-1)
        self._picked = field.text

    def _switch(self) -> None:
        self._set = (self._set + 1) % len(_SETS)

    def _finish(self) -> None:
        self.ui.close_page()
        self._submit()
