"""`playVideo`: a video, fitted inside the stage on black."""

import math
from collections.abc import Callable

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import DisplaySize
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.video import VideoClip, VideoFrame
from webgal_py.motion.transform import DEFAULT
from webgal_py.project.files import GameFiles
from webgal_py.stage.color import BLACK
from webgal_py.stage.geometry import Rect, posed
from webgal_py.stage.painter import Quad
from webgal_py.stage.surfaces import Texture
from webgal_py.story.state import Video
from webgal_py.ui.layer import Cover
from webgal_py.ui.theme import PanelStyle
from webgal_py.ui.widgets.brush import Brush

_GROWTH_THAT_BLURS = 1.2


class VideoCover(Cover):
    """The file is opened at the first update, so a video that is skipped costs nothing."""

    def __init__(
        self,
        brush: Brush,
        files: GameFiles,
        report: Callable[[Diagnostic], None],
        video: Video,
        now: float,
        unplayable: set[str],
    ) -> None:
        """`unplayable` gathers files with no picture at all, which then take no time."""
        self.is_skippable = video.skippable
        self._ends_at = now if video.file in unplayable else math.inf
        self._unplayable = unplayable
        self._fit = (0, 0)
        self._brush = brush
        self._files = files
        self._report = report
        self._video = video
        self._start = now
        self._clip: VideoClip | None = None
        self._size: tuple[int, int] | None = None
        self._frame: VideoFrame | None = None
        self._texture: Texture | None = None

    @property
    def ends_at(self) -> float:
        return self._ends_at

    def update(self, now: float, *, wait: bool) -> bool:
        if self._video.file in self._unplayable:
            return False
        fit = (self._brush.surface.width, self._brush.surface.height)
        if self._clip is None or fit[0] > _GROWTH_THAT_BLURS * self._fit[0]:
            if self._clip:
                self._clip.close()
            self._fit = fit
            self._clip = VideoClip(self._files, "video", self._video.file, loop=False, fit=fit)
        clip, elapsed = self._clip, now - self._start
        frame = clip.frame_at(elapsed, wait=wait)
        if clip.problem:
            self._report(clip.problem.at(*self._video.origin))
        if clip.has_ended(elapsed):
            self._ends_at = min(self._ends_at, now)
            if clip.problem and clip.size is None:
                self._unplayable.add(self._video.file)
        elif clip.duration is not None:
            self._ends_at = self._start + clip.duration
        self._size = clip.size or self._size
        if frame is None or frame is self._frame:
            return False
        if self._texture and (self._texture.width, self._texture.height) != frame.size:
            self._texture.delete()
            self._texture = None
        self._frame, self._texture = frame, self._texture or Texture(*frame.size)
        self._texture.write(Box(0, 0, *frame.size), frame.data)
        return True

    def draw(self, now: float) -> None:
        stage = self._brush.stage
        self._brush.panel(stage.grown(4), PanelStyle(BLACK, BLACK))
        if self._texture and (size := self._size):
            fit = DisplaySize(stage.width, stage.height).scale_for(size)
            matrix = posed(DEFAULT, size, fit, *stage.center)
            self._brush.picture(Quad(self._texture, Rect(0, 0, *size), Rect(0, 0, 1, 1), matrix))

    def close(self) -> None:
        if self._clip:
            self._clip.close()
        if self._texture:
            self._texture.delete()
