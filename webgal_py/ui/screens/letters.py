"""Letters to pick from, for answering a question with no keyboard."""

from collections.abc import Callable
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.field import Field
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.page import Control, Page
from webgal_py.ui.screens.tabs import chip, grid

_PANEL = Rect(200, 930, 2360, 1420)
_COLUMNS = 20
_KEYS = grid(Rect(240, 965, 2320, 1290), _COLUMNS, 4, 10)
_DEEDS = grid(Rect(640, 1314, 1920, 1394), 4, 1, 24)
_HIRAGANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよわを"
    "らりるれろがぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽんっゃゅょぁぃぇぉー"
)
_SETS = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.'!abcdefghijklmnopqrstuvwxyzáàâãäçéèêíñóöü",
    _HIRAGANA,
    "".join(c if c == "ー" else chr(ord(c) + 0x60) for c in _HIRAGANA),
)


class LettersPage(Page):
    is_opaque = False

    def __init__(self, kit: Kit, field: Field, submit: Callable[[], None]) -> None:
        super().__init__(kit)
        self._field, self._submit = field, submit
        self._set = 0

    def controls(self) -> list[Control]:
        kit, field = self.kit, self._field
        keys = enumerate(zip(_SETS[self._set], _KEYS, strict=True))
        return [
            *(
                Control(n, area, partial(chip, kit, c, area, False), partial(field.insert, c))
                for n, (c, area) in keys
            ),
            self.button("other-letters", _DEEDS[0], self._switch),
            self.button("space", _DEEDS[1], partial(field.insert, " ")),
            self.button("erase", _DEEDS[2], partial(field.erase, -1)),
            self.button("ok", _DEEDS[3], self._finish),
        ]

    def draw(self) -> None:
        self.kit.pen.panel(_PANEL, theme.DIALOG)
        super().draw()

    def act(self, action: Action) -> None:
        if action is Action.ERASE:
            self._field.erase(-1)
        else:
            super().act(action)

    def _switch(self) -> None:
        self._set = (self._set + 1) % len(_SETS)

    def _finish(self) -> None:
        self.kit.close_page()
        self._submit()
