"""Delivers one figure's pictures: only the newest, and the same one however the jobs race."""

from collections.abc import Callable
from concurrent.futures import Future

from webgal_py.compositor.picture import DisplaySize, Picture, PictureSpec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Ticket

Origin = tuple[str, int]  # a scene and a line


class PictureRequester:
    """Nothing is requested before `poll`, so looks that play has passed by then cost nothing."""

    def __init__(self, compositor: Compositor, report: Callable[[Diagnostic], None]) -> None:
        self.picture: Picture | None = None
        self._compositor = compositor
        self._report = report
        # Looks wanted since `picture`, newest last. An older one is made only if all newer ones
        # fail, for it is then what would have stayed on stage had it arrived in time.
        self._wanted: list[tuple[PictureSpec, Origin]] = []
        self._newest: PictureSpec | None = None
        self._ticket: Ticket[Picture] | None = None
        self._resized_to = 0

    @property
    def is_behind(self) -> bool:
        """Whether a newer look than `picture` is on its way."""
        return bool(self._wanted)

    @property
    def job(self) -> Future[Picture] | None:
        return self._ticket.future if self._ticket else None

    def want(self, spec: PictureSpec, origin: Origin) -> None:
        if spec != self._newest:
            self._newest = spec
            self._wanted[1:] = [entry for entry in self._wanted[1:] if entry[0] != spec]
            self._wanted.append((spec, origin))
            self._release()

    def stop(self) -> None:
        """Keep the present picture, and want nothing more."""
        self._wanted.clear()
        self._release()

    def poll(self, view: DisplaySize) -> None:
        while self._wanted and (picture := self._fetch(self._wanted[-1][0], view)):
            _, origin = self._wanted.pop()
            for problem in picture.problems:
                self._report(problem.at(*origin))
            is_usable = not picture.problems or picture.spec.is_webgal
            if is_usable or not (self._wanted or self.picture):
                self.picture, self._resized_to = picture, 0
                self._wanted.clear()
        if self.picture and self.picture.tiles and not self._wanted:
            self._resize(self.picture, view)

    def _resize(self, shown: Picture, view: DisplaySize) -> None:
        """Fetch the same look again when it is shown much larger or smaller."""
        if view.reduction_for(shown.size) in (shown.reduction, self._resized_to):
            self._release()
        elif picture := self._fetch(shown.spec, view):
            if picture.problems == shown.problems:
                self.picture, self._resized_to = picture, 0
                self._resize(picture, view)
            else:  # A file has gone since. Keep what shows, and do not ask again.
                self._resized_to = view.reduction_for(shown.size)

    def _fetch(self, spec: PictureSpec, view: DisplaySize) -> Picture | None:
        if self._ticket is None:
            self._ticket = self._compositor.request(spec, view, is_urgent=not self.picture)
        future = self._ticket.future
        if not future.done():
            return None
        self._release()
        return future.result()

    def _release(self) -> None:
        if self._ticket:
            self._ticket.release()
            self._ticket = None
