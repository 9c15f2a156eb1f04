"""The settings and the result of a recording."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from webgal_py.project import limits
from webgal_py.story.options import Options


@dataclass(frozen=True, slots=True)
class RecordOptions:
    out: Path
    size: tuple[int, int] = (1280, 720)
    fps: int = 30
    options: Options = field(default_factory=Options)
    interface: bool = True
    max_seconds: float = limits.RECORDING_SECONDS

    @property
    def even_size(self) -> tuple[int, int]:
        """Video keeps one colour for each 2 x 2 pixels."""
        width, height = self.size
        return width + width % 2, height + height % 2


class Recorded(NamedTuple):
    frames: int
    drawn: int  # the other frames repeat the one before
