"""Gives a Live2D model's parameters at each step, from what the script asks of it."""

import math
from typing import NamedTuple

from webgal_py.models.live2d.assets import Assets
from webgal_py.models.live2d.expression import Expressions
from webgal_py.models.live2d.eyes import Blinking, Gaze
from webgal_py.models.live2d.motion import Motion
from webgal_py.models.part import STEP_MS, Face
from webgal_py.script.model_arguments import ModelArguments
from webgal_py.story.random_state import RandomState

_BREATH_MS = 3234.5


class _Names(NamedTuple):
    eye_x: str
    eye_y: str
    head_x: str
    head_y: str
    head_z: str
    body_x: str
    breath: str
    mouth: str


_NAMES_3 = _Names(
    *("ParamEyeBallX", "ParamEyeBallY", "ParamAngleX", "ParamAngleY", "ParamAngleZ"),
    *("ParamBodyAngleX", "ParamBreath", "ParamMouthOpenY"),
)
_NAMES_2 = _Names(
    *("PARAM_EYE_BALL_X", "PARAM_EYE_BALL_Y", "PARAM_ANGLE_X", "PARAM_ANGLE_Y", "PARAM_ANGLE_Z"),
    *("PARAM_BODY_ANGLE_X", "PARAM_BREATH", "PARAM_MOUTH_OPEN_Y"),
)
_EYES_2 = ["PARAM_EYE_L_OPEN", "PARAM_EYE_R_OPEN"]


class Animator:
    """It starts from the parameters as they are. `mouth_wins` lets talking override a motion."""

    def __init__(self, assets: Assets, seed: int, *, mouth_wins: bool) -> None:
        settings, self._parameters = assets.settings, assets.parameters
        self._assets, self._mouth_wins = assets, mouth_wins
        self._is_cubism_2 = settings.version == 2
        self._names = _NAMES_2 if self._is_cubism_2 else _NAMES_3
        self._eyes = _EYES_2 if self._is_cubism_2 else settings.groups.get("EyeBlink", [])
        self._parameters.need([*self._names, *self._eyes, *settings.initial_values])
        for name, value in settings.initial_values.items():
            self._parameters.set(name, value)
        self._pose, self._physics = assets.pose(), assets.physics()
        self._random = RandomState(seed)
        self._blinking, self._gaze, self._expressions = Blinking(~seed), Gaze(), Expressions()
        self._arguments = ModelArguments()
        self._expression = ""
        self._motion: Motion | None = None
        self._motion_start = 0.0
        self._was_talking = False
        self._now = 0.0
        self.settles_at = 0.0  # when what was asked for has played
        self.values: dict[str, float] = {}
        self.opacities = dict(settings.initial_opacities)

    def follow(self, arguments: ModelArguments) -> None:
        old, self._arguments = self._arguments, arguments
        if arguments.motion != old.motion:
            self._motion, self._motion_start = self._assets.motion(arguments.motion), self._now
            self.settles_at = self._now + (self._motion.duration if self._motion else 0)
        is_new = arguments.expression not in (old.expression, self._expression)
        if is_new and (expression := self._assets.expression(arguments.expression)):
            self._expression = arguments.expression
            self._expressions.show(expression, self._now)
            self.settles_at = max(self.settles_at, self._now + expression.fade_in)
        self._blinking.set_times(arguments.blink)
        if arguments.focus != old.focus:
            self._gaze.aim(arguments.focus)
            self.settles_at = max(self.settles_at, self._now + 1000)

    def step(self, now: float, face: Face) -> None:
        """Only what talking and the motion do is kept for the next step."""
        parameters, mouth, self._now = self._parameters, self._names.mouth, now
        if face.mouth is not None or self._was_talking:
            parameters.set(mouth, face.mouth or 0.0)
        self._was_talking = face.mouth is not None
        is_moving = self._play_motion(now)
        kept = dict(parameters.values)
        self._expressions.apply(parameters, now)
        if not is_moving:
            openness = self._blinking.step(STEP_MS) if face.blinks else 1.0
            for name in self._eyes:
                (parameters.multiply if self._is_cubism_2 else parameters.set)(name, openness)
        self._look()
        self._breathe(now)
        for chain in self._physics:
            chain.step(parameters)
        if self._pose:
            self.opacities |= self._pose.step(parameters, STEP_MS)
        if self._mouth_wins and face.mouth is not None:
            parameters.set(mouth, face.mouth)
        self.values, parameters.values = parameters.values, kept

    def _play_motion(self, now: float) -> bool:
        assets = self._assets
        if not self._motion and (idle := assets.settings.motions.get(assets.idle_group)):
            index = int(self._random.draw() * len(idle))
            self._motion, self._motion_start = assets.motion(assets.idle_group, index), now
        if not (motion := self._motion):
            return False
        motion.apply(self._parameters, now - self._motion_start)
        if now - self._motion_start >= motion.duration:
            self._motion = None
        return True

    def _look(self) -> None:
        self._gaze.step(STEP_MS)
        if point := self._gaze.point:
            x, y = point.real, point.imag
            turns = (x, y, 30 * x, 30 * y, -30 * x * y, 10 * x)
            for name, amount in zip(self._names, turns, strict=False):
                self._parameters.add(name, amount)

    def _breathe(self, now: float) -> None:
        wave = math.sin(2 * math.pi * now / _BREATH_MS)
        if self._is_cubism_2:
            self._parameters.set(self._names.breath, 0.5 + 0.5 * wave)
        else:
            self._parameters.add(self._names.breath, 0.25 * wave)
