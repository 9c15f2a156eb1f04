"""What shows instead of the game when someone walks in: an empty search page."""

from webgal_py.ui import theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Page, UiContext
from webgal_py.ui.theme import color

_FIELD_STYLE = theme.flat(0xFFFFFF, 1.0, 100)._replace(
    outline=color(0xD0D4DA), outline_width=2, shadow=color(0, 0.14), shadow_reach=18
)


class PanicPage(Page):
    may_be_interrupted = False

    def __init__(self, ui: UiContext) -> None:
        super().__init__(ui)
        ui.sound.mute(True, ui.now)

    def draw(self) -> None:
        pen = self.ui.pen
        field = pen.stage.centered(1200, 110).moved(0, -5)
        pen.cover(theme.flat(0xF8F9FA))
        pen.write(
            self.ui.word("search"),
            130,
            "#3A6BC5",
            field._replace(top=field.top - 280, bottom=field.top - 60),
        )
        pen.panel(field, _FIELD_STYLE)
        pen.icon("search", 48, "#8A9099", field._replace(right=field.left + 130))

    def act(self, action: Action) -> None:
        if action in (Action.PANIC, Action.MENU, Action.BACK):
            self.ui.close_page()

    def close(self) -> None:
        self.ui.sound.mute(False, self.ui.now)
