"""What shaping and drawing need of an open font. Lengths are in em, and y grows upwards."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from webgal_py.ui.colors import Rgba

LARGEST_GLYPH = 4.0  # A damaged font may have giant ones.


class Run(NamedTuple):
    """Clusters with one font, script and direction."""

    clusters: Sequence[str]
    before: str  # what they may join on to
    after: str
    is_leftward: bool
    script: str | None
    language: str
    has_ligatures: bool


class ShapedGlyph(NamedTuple):
    cluster: int  # the first of the run's that it stands for
    number: int
    advance: float
    x: float = 0.0
    y: float = 0.0


class Canvas(NamedTuple):
    """In pixels."""

    size: tuple[int, int]
    em: int
    stroke: float  # em, by which each edge of a letter moves outwards
    slant: float
    outline: float = 0.0  # em, further still, with round corners


Placed = tuple[int, float, float]  # a glyph's number, and its origin's pixel on a canvas


class Typeface(ABC):
    has_color = False

    @abstractmethod
    def has(self, cluster: str) -> bool: ...

    def draws_well(self, cluster: str) -> bool:
        """Cut-down fonts keep blank glyphs, and damaged ones may have giant ones."""
        return self.has(cluster)

    @abstractmethod
    def shape(self, run: Run) -> Iterator[ShapedGlyph]:
        """From left to right."""

    def reach(self, number: int) -> tuple[float, float]:
        """The bottom and the top of a glyph, if they may lie outside a row."""
        return 0.0, 0.0

    def mask(self, glyphs: Sequence[Placed], canvas: Canvas) -> Image.Image:
        return Image.new("L", canvas.size)

    def is_colored(self, number: int) -> bool:
        return False

    def picture(self, glyph: Placed, canvas: Canvas, color: Rgba) -> Image.Image:
        """Of a coloured glyph. `color` is for the parts that follow the text's."""
        return Image.new("RGBA", canvas.size)
