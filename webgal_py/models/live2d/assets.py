"""A model's motions, expressions, pose and physics, each read when it is first needed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.models.live2d.expression import Expression, read_expression2, read_expression3
from webgal_py.models.live2d.motion import Motion
from webgal_py.models.live2d.motion3_file import read_motion3
from webgal_py.models.live2d.mtn_file import read_mtn
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.models.live2d.physics2 import Pendulum, read_physics2
from webgal_py.models.live2d.physics3 import Chain, read_physics3
from webgal_py.models.live2d.pose import Pose, read_pose
from webgal_py.models.live2d.settings import Settings
from webgal_py.project.game import Game

T = TypeVar("T")
_FADE_MS, _IDLE_FADE_MS = 500.0, 2000.0


class Assets:
    """A file that cannot be read is reported, and the model goes on without it."""

    def __init__(
        self,
        game: Game,
        settings: Settings,
        parameters: Parameters,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.settings, self.parameters = settings, parameters
        self.idle_group = "idle" if settings.version == 2 else "Idle"
        self._files, self._report = game.files, report
        self._always_sets = game.config.get("Legacy_Expression_Blend_Mode") == "true"
        self._motions: dict[tuple[str, int], Motion | None] = {}

    def motion(self, group: str, index: int = 0) -> Motion | None:
        entries = self.settings.motions.get(group, ())
        if index >= len(entries):
            return None
        if (group, index) not in self._motions:
            file, *given = entries[index]
            usual = _IDLE_FADE_MS if group == self.idle_group else _FADE_MS
            fade_in, fade_out = (ms if ms > 0 else usual for ms in given)
            self._motions[group, index] = self._read(
                file, lambda path: self._motion_in(path, (fade_in, fade_out))
            )
        return self._motions[group, index]

    def expression(self, name: str) -> Expression | None:
        return self._read(self.settings.expressions.get(name), self._expression_in)

    def pose(self) -> Pose | None:
        version, read_json = self.settings.version, self._files.read_json
        return self._read(
            self.settings.pose, lambda path: read_pose(read_json(path), version, self.parameters)
        )

    def physics(self) -> Sequence[Pendulum | Chain]:
        return self._read(self.settings.physics, self._physics_in) or ()

    def _motion_in(self, path: str, fades: tuple[float, float]) -> Motion:
        if self.settings.version == 2:
            return read_mtn(self._files, path, fades, self.parameters)
        return read_motion3(self._files, path, fades, self.parameters, self.settings.groups)

    def _expression_in(self, path: str) -> Expression:
        source = self._files.read_json(path)
        if self.settings.version == 2:
            expression = read_expression2(source, always_sets=self._always_sets)
        else:
            expression = read_expression3(source)
        self.parameters.need(name for _, name, _ in expression.changes)
        return expression

    def _physics_in(self, path: str) -> Sequence[Pendulum | Chain]:
        read = read_physics2 if self.settings.version == 2 else read_physics3
        return read(self._files.read_json(path), self.parameters)

    def _read(self, name: str | None, read: Callable[[str], T]) -> T | None:
        try:
            return read(self._files.find(self.settings.folder, name)) if name else None
        except GameError as error:
            self._report(error.diagnostic)
            return None
