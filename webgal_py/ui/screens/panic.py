"""What shows instead of the game when someone walks in: an empty search page."""

from webgal_py.stage.geometry import Rect
from webgal_py.ui.screens import screen_theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Page, UiContext
from webgal_py.ui.theme import color

_FIELD = Rect(680, 660, 1880, 770)
_FIELD_STYLE = screen_theme.flat(0xFFFFFF, 1.0, 100)._replace(
    outline=color(0xD0D4DA), outline_width=2, shadow=color(0, 0.14), shadow_reach=18
)


class PanicPage(Page):
    may_be_interrupted = False

    def __init__(self, ui: UiContext) -> None:
        super().__init__(ui)
        ui.sound.mute(True, ui.now)

    def draw(self) -> None:
        pen = self.ui.pen
        pen.panel(screen_theme.EVERYWHERE, screen_theme.flat(0xF8F9FA))
        pen.write(self.ui.word("search"), 130, "#3A6BC5", _FIELD._replace(top=380, bottom=600))
        pen.panel(_FIELD, _FIELD_STYLE)
        pen.icon("search", 48, "#8A9099", _FIELD._replace(right=_FIELD.left + 130))

    def act(self, action: Action) -> None:
        if action in (Action.PANIC, Action.MENU, Action.BACK):
            self.ui.close_page()

    def close(self) -> None:
        self.ui.sound.mute(False, self.ui.now)
