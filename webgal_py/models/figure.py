"""A figure made of one model or several: its files in, triangles at any time out."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.models.layout import Layout, lay_out_background, lay_out_figure
from webgal_py.models.live2d.composite import is_composite, members_of
from webgal_py.models.live2d.model import Live2DModel
from webgal_py.models.meshes import Meshes, unpack_meshes
from webgal_py.models.part import Face, Part, script_errors_as_faults
from webgal_py.models.scripts.isolate import Isolate, IsolateEndedError
from webgal_py.models.spine import SpineModel
from webgal_py.models.textures import TextureSet
from webgal_py.project.game import Game
from webgal_py.script.model_arguments import ModelArguments
from webgal_py.story.state import Model

T = TypeVar("T")


class Frame(NamedTuple):
    meshes: Meshes
    settles_at: float  # in ms from the figure's start
    is_at_rest: bool


class ModelFigure:
    """It blocks, so it belongs on a thread of its own. A fault of the whole raises GameError."""

    layout: Layout

    def __init__(
        self, game: Game, folder: str, model: Model, report: Callable[[Diagnostic], None]
    ) -> None:
        """`report` hears of what the figure can do without, such as a motion or one member."""
        self.parts: list[Part] = []
        self._game, self._folder, self._model, self._report = game, folder, model, report
        self._isolate: Isolate | None = None
        self._step = 0
        self._is_interrupted = False

    def find(self) -> None:
        """Read what the figure is made of. No script runs."""
        game, files = self._game, self._game.files
        self._path = path = files.find(self._folder, self._model.file)
        if self._model.kind == "Spine":
            self.parts = [SpineModel(files, path, loops=self._folder == "background")]
            return
        wins = is_composite(path) or "Positioning_Type" in game.config  # as in the MyGO fork
        read = partial(Live2DModel, game, report=self._report, mouth_wins=wins)
        self.parts = self._usable_parts(read, members_of(files, path, self._report))

    def open(self, textures: TextureSet, *, decodes: bool = True) -> None:
        """After `find`. Without `decodes`, only textures that the runtime needs are read."""
        for part in self.parts:
            part.runtime()

        def decoded(part: Part) -> Part:
            for file in part.textures if decodes else ():
                if not self._is_interrupted:
                    textures.load(file)
            return part

        def opened(part: Part) -> Part:
            part.open(isolate, textures)
            return part

        self.parts = self._usable_parts(decoded, self.parts)
        # Started beside the decoding, it would leave the frames too little of two cores.
        isolate = self._isolate = Isolate()
        if self._is_interrupted:
            isolate.interrupt()
        self.parts = self._usable_parts(opened, self.parts)
        self.layout = self._laid_out()

    def start(self, arguments: ModelArguments, seed: int) -> Frame:
        """Go to time 0, forgetting all that has played."""
        self._step = 0
        for part in self.parts:
            with script_errors_as_faults(part.path):
                part.start(arguments, seed)
        return self.frame_at(0, arguments, Face())

    def frame_at(self, step: int, arguments: ModelArguments, face: Face) -> Frame:
        """The arguments hold from that step on."""
        assert self._isolate
        steps, self._step = range(self._step + 1, step + 1), step
        with script_errors_as_faults(self.parts[0].path if len(self.parts) == 1 else self._path):
            poses = [(part.index, part.pose(steps, face, arguments)) for part in self.parts]
            meshes = unpack_meshes(self._isolate.call_for_bytes("webgal.frame", poses))
        settles_at = max(part.settles_at for part in self.parts)
        return Frame(meshes, settles_at, all(part.is_at_rest for part in self.parts))

    def interrupt(self) -> None:
        """Any thread may call this, to cut short what the figure's own thread waits for."""
        self._is_interrupted = True
        if self._isolate:
            self._isolate.interrupt()

    def close(self) -> None:
        if self._isolate:
            self._isolate.close()

    def _usable_parts(self, make: Callable[[T], Part], members: Iterable[T]) -> list[Part]:
        """A composite's bad members are left out, unless all are bad."""
        parts, faults = [], []
        for member in members:
            try:
                parts.append(make(member))
            except GameError as error:
                if isinstance(error.__cause__, IsolateEndedError):
                    raise
                faults.append(error)
        if not parts:
            raise faults[0]
        for each in faults:
            self._report(each.diagnostic)
        return parts

    def _laid_out(self) -> Layout:
        game, canvases = self._game, [part.canvas for part in self.parts]
        if self._folder == "background":
            return lay_out_background(canvases[0], game.stage_size)
        positioning = game.config.get("Positioning_Type", "")
        return lay_out_figure(
            canvases, self._model.bounds, game.stage_size, positioning, self._path
        )
