"""What shows instead of the game when someone walks in: an empty search page."""

from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens import look
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.page import Page
from webgal_py.ui.theme import color

_FIELD = Rect(680, 660, 1880, 770)
_FIELD_STYLE = look.flat(0xFFFFFF, 1.0, 100)._replace(
    outline=color(0xD0D4DA), outline_width=2, shadow=color(0, 0.14), shadow_reach=18
)


class PanicPage(Page):
    may_be_interrupted = False

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        kit.sound.mute(True, kit.now)

    def draw(self) -> None:
        pen = self.kit.pen
        pen.panel(look.EVERYWHERE, look.flat(0xF8F9FA))
        pen.write(self.kit.word("search"), 130, "#3A6BC5", _FIELD._replace(top=380, bottom=600))
        pen.panel(_FIELD, _FIELD_STYLE)
        pen.icon("search", 48, "#8A9099", _FIELD._replace(right=_FIELD.left + 130))

    def act(self, action: Action) -> None:
        if action in (Action.PANIC, Action.MENU, Action.BACK):
            self.kit.close_page()

    def close(self) -> None:
        self.kit.sound.mute(False, self.kit.now)
