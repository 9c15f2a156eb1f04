"""Plays a video as a background or a figure: looping, and without its sound."""

import math
from collections.abc import Callable

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Picture
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.video import VideoClip, VideoFrame
from webgal_py.project.files import GameFiles
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.upload import UploadedPicture

_POLL_MS = 1000 / 60


class VideoPlayer:
    # The clip has a thread of its own, and does its own waiting when the exact frame is needed.
    job = None
    is_behind = False

    def __init__(
        self, files: GameFiles, first: Picture, start: float, report: Callable[[Diagnostic], None]
    ) -> None:
        self._files = files
        self._start = start
        self._report = report
        self._first, self._clip = first, self._open(first)
        self._shown: VideoFrame | None = None
        self._problem: Diagnostic | None = None

    def update(self, upload: UploadedPicture, context: FrameContext) -> bool:
        if upload.picture is not self._first:  # It is shown much larger or smaller now.
            self._clip.close()
            self._first, self._clip = upload.picture, self._open(upload.picture)
        frame = self._clip.frame_at(context.now - self._start, wait=context.exact)
        if self._clip.problem and not self._problem:
            self._problem = self._clip.problem
            self._report(self._problem)
        if frame is None or frame is self._shown:
            return False
        self._shown = frame
        upload.stretch(frame.size, frame.data)
        return True

    def next_change(self, now: float) -> float:
        return math.inf if self._clip.has_ended(now - self._start) else now + _POLL_MS

    def close(self) -> None:
        self._clip.close()

    def _open(self, first: Picture) -> VideoClip:
        folder, name = first.spec.folder, first.spec.layers[0].src
        fit = Box(0, 0, *first.size).reduced(first.reduction).size
        return VideoClip(self._files, folder, name, loop=True, fit=fit)
