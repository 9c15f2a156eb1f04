"""How letters are coloured. Lengths are in em."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from webgal_py.ui.colors import Rgba

Pattern = Callable[[tuple[int, int]], Image.Image]


class TextShadow(NamedTuple):
    x: float
    y: float
    blur: float
    color: Rgba


class TextPaint(NamedTuple):
    color: Rgba
    outline: float = 0.0  # how far it stands out from a letter
    outline_color: Rgba = (0, 0, 0, 0)
    shadows: tuple[TextShadow, ...] = ()
    pattern: Pattern | None = None  # in place of the colour, anew for each word or character
    pattern_spans_all: bool = False
    strength: float = 1.0  # of the fill alone
    on_light: bool = False  # whether what lies just around the letters is pale
    takes_inline_colors: bool = True

    @property
    def reach(self) -> float:
        """How far it may go beyond a letter."""
        shadows = (max(abs(s.x), abs(s.y)) + 1.2 * s.blur for s in self.shadows)
        return self.outline + max(shadows, default=0.0)
