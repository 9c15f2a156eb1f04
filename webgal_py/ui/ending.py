"""The card that closes a story."""

from webgal_py.stage.geometry import STAGE, WIDTH, Rect
from webgal_py.story.state import Option
from webgal_py.ui import theme
from webgal_py.ui.brush import Brush
from webgal_py.ui.menu import Menu
from webgal_py.ui.styling import Styling

PLAY_AGAIN = 0  # The other option quits.
_WORDS = {
    "en": ("The End", "Play again", "Quit"),
    "zh_CN": ("剧终", "再玩一次", "退出"),
    "zh_TW": ("劇終", "再玩一次", "離開"),
    "ja": ("おわり", "もう一度あそぶ", "終了する"),
    "ko": ("끝", "다시 하기", "나가기"),
}


class Ending(Menu):
    """With `problem`, it says why play cannot go on."""

    fade = 900.0  # Long enough for a player who was clicking fast to stop.

    def __init__(
        self, brush: Brush, styling: Styling, language: str, problem: str, now: float
    ) -> None:
        self._heading, *actions = _WORDS[language]
        self._problem = problem
        options = [Option(action, "", True) for action in actions]
        super().__init__(brush, styling, options, now, Rect(0, 760, WIDTH, 1160))

    def draw(self, now: float) -> None:
        brush = self._brush
        opacity = self._opacity(now)
        brush.panel(STAGE.grown(4), theme.VEIL, opacity)
        if self._problem:
            heading = brush.label(self._problem, 44, theme.ALERT, 2100)
        else:
            heading = brush.label(self._heading, 150, theme.GOLD)
        brush.centre(heading, Rect(0, 300, WIDTH, 720), opacity)
        super().draw(now)
