"""What keeps a figure's picture moving once it is on stage."""

from concurrent.futures import Future
from typing import Any, NamedTuple, Protocol

from webgal_py.stage.figures.upload import UploadedPicture


class FrameContext(NamedTuple):
    now: float
    exact: bool  # only the very frame for `now` will do, however long it takes
    blinks: bool
    mouth: float | None  # how far open, if this figure is talking
    loader_is_free: bool  # of work that matters more than a blink


class LivePicture(Protocol):
    """A face, an animated image or a video: anything that redraws a texture as time passes."""

    @property
    def job(self) -> Future[Any] | None: ...

    @property
    def is_behind(self) -> bool:
        """Whether it needs another update soon, even if no time passes."""

    def update(self, upload: UploadedPicture, context: FrameContext) -> bool:
        """Bring the texture up to date. True if it changed."""

    def next_change(self, now: float) -> float: ...

    def close(self) -> None: ...
