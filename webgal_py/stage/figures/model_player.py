"""Plays one model: its own thread loads and poses it, and the frame thread draws it."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue

from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import DisplaySize, Picture, PictureSpec
from webgal_py.diagnostics import Diagnostic, diagnostic_for
from webgal_py.media.loader import DaemonThreads
from webgal_py.models.figure import Frame, ModelFigure
from webgal_py.models.part import STEP_MS, Face
from webgal_py.models.textures import TextureSet
from webgal_py.project.game import Game
from webgal_py.script.model_arguments import ModelArguments, model_arguments
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.upload import UploadedPicture
from webgal_py.stage.meshes.mesh_painter import MeshPainter, PartDrawing, drawn_bounds
from webgal_py.stage.meshes.model_textures import ModelTextures
from webgal_py.stage.surfaces import max_texture_edge
from webgal_py.story.state import Model

_AREA_GRID = 64  # The texture follows what is drawn in steps of this, so it is seldom made anew.
_MOST_PIXELS = 4  # of that texture, in stages


class ModelPlayer:
    def __init__(
        self,
        game: Game,
        spec: PictureSpec,
        model: Model,
        seed: int,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.model = model
        self.picture: Picture | None = None  # once it can be drawn
        self.has_failed = False
        self._game, self._spec, self._seed, self._report = game, spec, seed, report
        self._faults: SimpleQueue[Diagnostic] = SimpleQueue()  # from its thread
        self._figure = ModelFigure(game, spec.folder, model, self._faults.put)
        self._pixels = TextureSet(game.files, max_texture_edge())
        self._textures: ModelTextures | None = None
        self._painter = MeshPainter()
        self._parts: dict[int, PartDrawing] = {}
        self.view = self._drawn_for = DisplaySize(1, 1)
        self._frame: Frame | None = None
        self._drawn: Frame | None = None
        self._start: float | None = None  # when its time 0 is, once it shows
        self._asked = (0, self._arguments)  # the step and arguments of the newest pose
        self._restarts = False
        self._thread = DaemonThreads(1)
        self.job: Future[Frame] | None = self._thread.submit(partial(self._load, self._arguments))

    @property
    def settles_at(self) -> float:
        return (
            self._start + self._frame.settles_at if self._frame and self._start is not None else 0.0
        )

    def restart(self) -> None:
        """From the next frame, play its arguments as a loaded save would."""
        self._restarts = True

    def load_some(self) -> None:
        """Work towards `picture`."""
        if self.picture is None:
            self._take_frame(wait=False)
        if self.picture or not self._frame:
            return
        textures = self._textures = self._textures or ModelTextures(self._pixels.decoded)
        self._pixels.decoded = {}
        if textures.is_uploading:
            textures.send_some()
            return
        frame, placements = self._figure.layout
        for part, placement in zip(self._figure.parts, placements, strict=True):
            names = [textures.names[file] for file in part.textures]
            self._parts[part.index] = PartDrawing(placement, names)
        reach = round(max(self._game.stage_size.layout))
        area = Box(-reach, -reach, frame[0] + reach, frame[1] + reach)
        if not self._painter.warm_up(self._frame.meshes, self._parts, area):
            self.picture = Picture(self._spec, frame, reach, {}, (None,), overhang=area)

    def report_faults(self) -> None:
        while not self._faults.empty():
            self._report(self._faults.get())

    def update(self, upload: UploadedPicture, context: FrameContext) -> bool:
        """In a window, the pose for the next frame is worked out while this one is drawn."""
        self._start = context.now if self._start is None else self._start
        self._take_frame(wait=context.exact)
        if not (self.job or self.has_failed):
            self._ask(context)
            self._take_frame(wait=context.exact)
        self.report_faults()
        if not self._frame or (self._frame is self._drawn and self.view == self._drawn_for):
            return False
        self._draw(self._frame, upload)
        return True

    def next_change(self, now: float) -> float:
        is_at_rest = self._frame and self._frame.is_at_rest and not self.job
        return math.inf if is_at_rest or self.has_failed else now + STEP_MS

    def close(self) -> None:
        self._figure.interrupt()
        self._thread.submit(self._figure.close)
        self._thread.shutdown()
        self._painter.close()
        if self._textures:
            self._textures.close()

    @property
    def _arguments(self) -> ModelArguments:
        return model_arguments(self.model.arguments)

    def _load(self, arguments: ModelArguments) -> Frame:
        self._figure.find()
        self._figure.open(self._pixels)
        return self._figure.start(arguments, self._seed)

    def _ask(self, context: FrameContext) -> None:
        assert self._frame and self._start is not None
        arguments, (last_step, last_arguments) = self._arguments, self._asked
        step = max(last_step, int((context.now - self._start) / STEP_MS + 1e-6))
        if self._restarts:
            self._restarts, self._start, step = False, context.now, 0
            self.job = self._thread.submit(partial(self._figure.start, arguments, self._seed))
        elif arguments != last_arguments or (step > last_step and not self._frame.is_at_rest):
            face = Face(context.mouth, context.blinks)
            work = partial(self._figure.frame_at, step, arguments, face)
            self.job = self._thread.submit(work)
        self._asked = step, arguments

    def _take_frame(self, *, wait: bool) -> None:
        if not (self.job and (wait or self.job.done())):
            return
        job, self.job = self.job, None
        try:
            self._frame = job.result()
        except Exception as error:
            path = f"{self._spec.folder}/{self.model.file}"
            self._faults.put(diagnostic_for(error, "cannot be drawn", path))
            self.has_failed = True
            self._thread.submit(self._figure.close)

    def _draw(self, frame: Frame, upload: UploadedPicture) -> None:
        self._drawn, self._drawn_for = frame, self.view
        bounds = drawn_bounds(frame.meshes, self._parts)
        bounds = (bounds and bounds.overlap(upload.picture.area)) or Box(0, 0, 1, 1)
        area = bounds.reduced(_AREA_GRID).enlarged(_AREA_GRID)
        (width, height), view = area.size, self.view
        scale = view.width / self._game.stage_size.layout[0]
        most_pixels = max(4096**2, _MOST_PIXELS * min(view.width * view.height, 3840 * 2160))
        scale = min(scale, view.max_edge / max(area.size), math.sqrt(most_pixels / width / height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        self._painter.draw(frame.meshes, self._parts, area, upload.surface_for(area, bounds, size))
