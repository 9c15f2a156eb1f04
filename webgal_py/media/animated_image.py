"""Animated images, timed and composed as a browser does it, one frame in memory at a time."""

from bisect import bisect_right
from itertools import accumulate

from PIL import Image

from webgal_py.diagnostics import GameError
from webgal_py.media.frame_splitting import Disposal, EncodedFrame, Size, split_frames
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.project import limits

# Browsers take a delay this short for a mistake, and files are made to look right in browsers.
_TOO_SHORT_MS, _INSTEAD_MS = 10, 100


def animation_in(data: bytes, path: str) -> "AnimatedImage | None":
    """None if the file is no animation, or too large to play as one."""
    size, frames = split_frames(data)
    plays = len(frames) > 1 and 0 < size[0] * size[1] <= limits.CANVAS_PIXELS
    return AnimatedImage(size, frames, path) if plays else None


class AnimatedImage:
    """It loops for ever. Any thread may ask about times, but only one at a time for frames."""

    def __init__(self, size: Size, frames: list[EncodedFrame], path: str) -> None:
        self.size = size
        self._frames = frames
        self._path = path
        self._ends = list(
            accumulate(_INSTEAD_MS if f.delay <= _TOO_SHORT_MS else f.delay for f in frames)
        )
        self._canvas: Image.Image | None = None  # what frame `_next` is drawn over
        self._next = 0

    def __len__(self) -> int:
        return len(self._frames)

    def index_at(self, ms: float) -> int:
        return bisect_right(self._ends, max(0.0, ms) % self._ends[-1])

    def time_left(self, ms: float) -> float:
        """How much longer the frame that shows at `ms` stays."""
        return self._ends[self.index_at(ms)] - max(0.0, ms) % self._ends[-1]

    def frame(self, index: int) -> Image.Image:
        """A frame that cannot be decoded leaves the picture as it was, unless it is the first."""
        first = index
        while first != self._next and not self._starts_afresh(first):
            first -= 1
        if self._canvas is None or self._starts_afresh(first):
            self._canvas = Image.new("RGBA", self.size)
        for earlier in range(first, index):
            self._advance(self._canvas, earlier)
        return self._advance(self._canvas, index)

    def _starts_afresh(self, index: int) -> bool:
        """Whether neither this frame nor a later one shows anything of those before it."""
        whole, frame, before = (0, 0, *self.size), self._frames[index], self._frames[index - 1]
        covers = frame.box == whole and not frame.blends and frame.disposal is not Disposal.RESTORE
        return index == 0 or covers or (before.box == whole and before.disposal is Disposal.CLEAR)

    def _advance(self, canvas: Image.Image, index: int) -> Image.Image:
        """Draw a frame, and leave the canvas ready for the one after it."""
        frame, shown = self._frames[index], canvas.copy()
        self._next = index + 1
        try:
            _draw(decode_image(b"".join(frame.pieces), self._path, PICTURE_FORMATS), shown, frame)
        except GameError as error:
            if index == 0 or error.diagnostic.code == "unexpected-error":
                raise
        if frame.disposal is Disposal.KEEP:
            canvas.paste(shown)
        elif frame.disposal is Disposal.CLEAR:
            canvas.paste(0, frame.box)
        return shown


def _draw(image: Image.Image, canvas: Image.Image, frame: EncodedFrame) -> None:
    x, y = frame.box[:2]
    if not frame.blends:
        canvas.paste(image, (x, y))
        return
    for top in range(0, image.height, 128):  # In strips, for this call holds other threads up.
        strip = (0, top, image.width, min(image.height, top + 128))
        canvas.alpha_composite(image, (x, y + top), strip)
