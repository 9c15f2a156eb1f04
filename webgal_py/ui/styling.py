"""What decides the look of the text box, the choices and the title, besides our theme."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.story.options import Options
from webgal_py.ui.brush import Brush


class Styling:
    """Its owner sets `options` and `swaps`; what draws follows them from its next frame."""

    def __init__(
        self, game: Game, brush: Brush, compositor: Compositor, report: Callable[[Diagnostic], None]
    ) -> None:
        self.options = Options()
        self.swaps: Mapping[str, str] = {}

    @property
    def fonts(self) -> list[str]:
        """The families on offer, the default first."""
        return ["Noto Sans CJK"]

    @property
    def jobs(self) -> list[Future[Any]]:
        return []

    @property
    def is_loading(self) -> bool:
        return False

    def update(self, now: float) -> bool:
        """True if a picture has arrived."""
        return False

    def close(self) -> None:
        pass
