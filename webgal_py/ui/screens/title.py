"""The title screen."""

from collections.abc import Callable, Mapping
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Origin
from webgal_py.ui import theme
from webgal_py.ui.screens import look
from webgal_py.ui.screens.dialog import Deed
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.scenery import SceneryPage
from webgal_py.ui.title_look import TitleLook

CONFIG = Origin("config.txt")
_NAME = Rect(860, 200, 2440, 1240)


class TitlePage(SceneryPage):
    """`buttons` gives what each does, by its word; None greys one out."""

    def __init__(
        self, kit: Kit, name: str, image: str, buttons: Callable[[], Mapping[str, Deed | None]]
    ) -> None:
        super().__init__(kit, "continue")
        self._buttons = buttons
        self._look = TitleLook(kit.story_brush, kit.styling)
        # An image usually carries the name already.
        self._name = "" if image and kit.library.game.files.has("background", image) else name
        self.show_scenery(image, CONFIG)

    def controls(self) -> list[Control]:
        buttons = self._buttons()
        labels = [self.kit.word(word) for word in buttons]
        controls = []
        for word, label, area in zip(buttons, labels, self._look.places(labels), strict=True):
            enabled = buttons[word] is not None
            draw = partial(self._look.draw_button, label, area, enabled=enabled)
            controls.append(Control(word, area, draw, buttons[word], enabled=enabled))
        return controls

    def draw_behind(self) -> None:
        self.kit.pen.panel(look.EVERYWHERE, look.NIGHT)
        self.draw_scenery()

    def draw(self) -> None:
        kit = self.kit
        self.draw_behind()
        if self._name:
            size = 150 if len(self._name) < 24 else 90
            brush = kit.story_brush
            brush.centre(brush.label(self._name[:120], size, theme.GOLD, _NAME.width), _NAME)
        self._look.draw_backdrop([kit.word(word) for word in self._buttons()], kit.now)
        super().draw()

    def back(self) -> None:
        self.move_focus("exit")
