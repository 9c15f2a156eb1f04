"""The interface of every kind of figure: it turns a source into a texture, frame by frame."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from webgal_py.compositor.picture import DisplaySize, MediaKind, Picture, PictureSpec
from webgal_py.compositor.requester import PictureRequester
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.stage.figures.face import FaceAnimator
from webgal_py.stage.figures.figure_spec import figure_spec
from webgal_py.stage.figures.live_picture import FrameContext, LivePicture
from webgal_py.stage.figures.texture import FigureTexture
from webgal_py.story.library import Library
from webgal_py.story.state import Origin, Source

Tint = tuple[float, ...]
S = TypeVar("S", bound=Source)


class FigureRenderer(Generic[S]):
    """A kind says which still picture a source gives, and what then keeps its texture moving."""

    def __init__(
        self,
        folder: str,
        seed: int,
        library: Library,
        compositor: Compositor,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.texture = FigureTexture()
        self.requester = PictureRequester(compositor, report)
        self._folder, self._seed = folder, seed
        self._library, self._compositor, self._report_fault = library, compositor, report
        self._origin = Origin()
        self._live: LivePicture | None = None
        self._live_is_stale = False
        # For the picture that shows and for those on their way, since any of them may fail.
        self._sources: dict[PictureSpec, S] = {}

    @property
    def jobs(self) -> list[Future[Any]]:
        return [job for job in (self.requester.job, self._live and self._live.job) if job]

    @property
    def is_fetching(self) -> bool:
        """Whether a picture that the state asks for is on its way."""
        return bool(self.requester.is_behind or self.requester.job or self.texture.is_uploading)

    @property
    def is_loading(self) -> bool:
        return self.is_fetching or bool(self._live and self._live.is_behind)

    @property
    def is_making_a_face(self) -> bool:
        return isinstance(self._live, FaceAnimator) and self._live.job is not None

    @property
    def settles_at(self) -> float:
        """When a model's motion ends. Play does not wait for that, but a settled shot does."""
        return 0.0

    def next_change(self, now: float) -> float:
        return self._live.next_change(now) if self._live else math.inf

    def show(self, source: S, origin: Origin) -> None:
        """Called at the start, and whenever the source or any of its arguments changes."""
        self._origin = origin
        try:
            spec = self._spec(source)
        except GameError as error:  # The template broke after the line had checked it.
            self._report(error.diagnostic)
            return
        self.requester.want(spec, origin)
        self._sources[spec] = source
        self._live_is_stale |= bool(self.texture.picture and self.texture.picture.spec == spec)

    def jump_to(self, source: S) -> None:
        """Called before `show`, if that source does not follow from the last."""

    def tint_parts(self, source: S, tints: Mapping[str, Tint]) -> list[Tint]:
        """Tint the parts so named. It gives the other tints, which are for the whole figure."""
        return list(tints.values())

    def fetch(self, size: DisplaySize | None, blend: float, now: float) -> bool:
        """Work towards the wanted picture, if there is a size. True if it has just arrived."""
        if size:
            self.requester.poll(size)
        wanted = self.requester.picture if size and not self.requester.is_behind else None
        arrived = self.texture.update(wanted, blend, now)
        if (shown := self.texture.picture) and arrived:
            self._restart_live(shown, now)
        return arrived

    def animate(self, frame: FrameContext) -> bool:
        """Called for every frame. True if the texture changed."""
        upload, changed = self.texture.shown, False
        if upload and self._live_is_stale and upload.picture.kind is MediaKind.STILL:
            self._restart_live(upload.picture, frame.now)
            changed = upload.redraw(upload.picture)
        return bool(upload and self._live and self._live.update(upload, frame)) or changed

    def close(self) -> None:
        self.requester.stop()
        self.texture.close()
        if self._live:
            self._live.close()

    def _spec(self, source: S) -> PictureSpec:
        return figure_spec(source, self._folder, self._library)

    def _live_picture(self, source: S, picture: Picture, now: float) -> LivePicture | None:
        """What redraws the texture once `picture` is in it. None for a figure that keeps still."""
        return None

    def _report(self, problem: Diagnostic) -> None:
        self._report_fault(problem.at(*self._origin))

    def _restart_live(self, picture: Picture, now: float) -> None:
        if self._live:
            self._live.close()
        self._live, self._live_is_stale = None, False
        if source := self._sources.get(picture.spec):
            if not self.is_fetching:
                self._sources = {picture.spec: source}
            self._live = self._live_picture(source, picture, now)
