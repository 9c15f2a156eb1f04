"""What decides the look of the text box, the choices and the title, besides our theme."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import lru_cache
from typing import Any

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.story.options import Options
from webgal_py.ui import families
from webgal_py.ui.box_dress import Dress, Occasion, ThemeDress
from webgal_py.ui.brush import Brush
from webgal_py.ui.fonts import Face


class Styling:
    """Its owner sets `options` and `swaps`; what draws follows them from its next frame."""

    def __init__(
        self, game: Game, brush: Brush, compositor: Compositor, report: Callable[[Diagnostic], None]
    ) -> None:
        self.options = Options()
        self.swaps: Mapping[str, str] = {}
        self._brush = brush
        self._followed = self.options
        self.dress = lru_cache(maxsize=8)(self._dress)

    @property
    def fonts(self) -> list[str]:
        """The families on offer, the default first."""
        return [families.BUNDLED, *families.installed()]

    @property
    def face(self) -> Face | None:
        """The font of dialogue and choices. None is the bundled one."""
        chosen = self.options.font
        return families.installed().get(chosen) if chosen not in ("", families.BUNDLED) else None

    @property
    def jobs(self) -> list[Future[Any]]:
        return []

    @property
    def is_loading(self) -> bool:
        return False

    def update(self, now: float) -> bool:
        """True if a picture has arrived, or the options have changed."""
        followed, self._followed = self._followed, self.options
        return followed != self.options

    def close(self) -> None:
        pass

    def _dress(self, occasion: Occasion) -> Dress:
        return ThemeDress(self._brush, occasion, self.face)
