"""One Live2D model, opened in its runtime."""

from collections.abc import Callable
from functools import partial

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.models.json_files import EXPORT_AGAIN
from webgal_py.models.layout import Canvas, live2d_canvas
from webgal_py.models.live2d.animator import Animator
from webgal_py.models.live2d.assets import Assets
from webgal_py.models.live2d.composite import Member
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.models.live2d.settings import read_settings
from webgal_py.models.part import STEP_MS, Face, script_errors_as_faults
from webgal_py.models.scripts.isolate import Isolate
from webgal_py.models.scripts.runtimes import find_runtime
from webgal_py.models.textures import TextureFile, TextureSet
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.script.model_arguments import ModelArguments

# Of a long gap between frames, only these are taken: enough to end a motion, and to settle.
_FIRST_STEPS, _LAST_STEPS = 1800, 120


class Live2DModel:
    """Making one only reads its settings, and finds the files that it cannot do without."""

    index: int
    canvas: Canvas

    def __init__(
        self, game: Game, member: Member, report: Callable[[Diagnostic], None], *, mouth_wins: bool
    ) -> None:
        files = game.files
        self.settings = settings = read_settings(files, files.find(member.folder, member.name))
        self.path = files.find(settings.folder, settings.moc)
        self.textures = [TextureFile(files.find(settings.folder, t)) for t in settings.textures]
        self.runtime = partial(find_runtime, files, settings.runtime_kind)
        self._game, self._member, self._report, self._mouth_wins = game, member, report, mouth_wins

    @property
    def settles_at(self) -> float:
        return self._animator.settles_at

    @property
    def is_at_rest(self) -> bool:
        return False  # It breathes.

    def open(self, isolate: Isolate, textures: TextureSet) -> None:
        runtime = self.runtime()
        with script_errors_as_faults(runtime.shown_as, is_runtime=True):
            isolate.load(runtime)
        data = self._game.files.read(self.path, limits.MODEL_BYTES)
        with script_errors_as_faults(self.path):
            opened = isolate.call(
                f"webgal.{runtime.kind.name}.open", len(self.textures), data=data or b"\0"
            )
            if opened.get("fault") == "refused":
                major, minor = divmod(opened["version"] >> 16, 256)
                message = f"is damaged, or is newer than {runtime.shown_as} ({major}.{minor})"
                hint = "use the script of Live2D's newest SDK, or export for an older one"
                raise fault("bad-model", message, hint, file=self.path)
            if "fault" in opened or not min(opened["size"]) > 0:
                raise fault("bad-model", "is damaged", EXPORT_AGAIN, file=self.path)
            for number, file in enumerate(self.textures):
                if pixels := textures.decoded.get(file):
                    place = (opened["index"], number, *pixels.alpha.size)
                    isolate.call("webgal.setAlpha", *place, data=pixels.alpha.tobytes())
        member, self.index = self._member, opened["index"]
        canvas = live2d_canvas(opened["size"], self.settings.layout)
        self.canvas = canvas._replace(offset=member.offset, scale=member.scale)
        parameters = Parameters(partial(isolate.call, f"webgal.models[{self.index}].parameters"))
        self._assets = Assets(self._game, self.settings, parameters, self._report)

    def start(self, arguments: ModelArguments, seed: int) -> None:
        parameters = self._assets.parameters
        parameters.need(self._member.values)
        parameters.reset()
        self._animator = Animator(self._assets, seed, mouth_wins=self._mouth_wins)
        for name, value in self._member.values.items():
            parameters.set(name, value)
        self._animator.follow(arguments)
        self._animator.step(0.0, Face())

    def pose(self, steps: range, face: Face, arguments: ModelArguments) -> object:
        animator = self._animator
        for step in (*steps[:_FIRST_STEPS], *steps[_FIRST_STEPS:][-_LAST_STEPS:]):
            animator.step(step * STEP_MS, face)
        animator.follow(arguments)
        return {"values": animator.values, "opacities": animator.opacities}
