"""Reads transforms and the three animation formats from JSON."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from webgal_py.motion.animation import RELATIVE, Animation, Arithmetic, Frame
from webgal_py.motion.easing import ease_named
from webgal_py.motion.transform import PAIRS, SINGLES, Fields
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem

T = TypeVar("T")
Number = Annotated[float, Field(allow_inf_nan=False, ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]

# WebGAL's manual gives these two shorter names.
_SINGLES = SINGLES | {"shockwave": "shockwave_filter", "radiusAlpha": "radius_alpha_filter"}
_KEYFRAME_SUMS = "x y rotation blur bevel bevel_thickness bevel_rotation bevel_softness bloom"
_KEYFRAME_ARITHMETIC: Mapping[str, Arithmetic] = {
    **dict.fromkeys([*_KEYFRAME_SUMS.split(), "bloom_blur"], "add"),
    **dict.fromkeys(PAIRS["scale"], "multiplyWithZeroFallback"),
}
_TRANSFORM_HINT = 'a transform looks like {"position":{"x":100,"y":0},"alpha":0.5}'
_FRAMES_HINT = 'frames look like [{"alpha":0,"duration":0},{"alpha":1,"duration":300}]'


class _Effects(BaseModel):
    effects: list[object]
    frameMode: Literal["relative", "absolute"] = "relative"


class _Keyframes(BaseModel):
    keyframes: list[object]
    version: Literal[1, 2] = 2
    relative: bool = True
    inherit: bool = True
    relativeCalc: dict[str, Arithmetic] = {}


_NUMBER: TypeAdapter[float | None] = TypeAdapter(Number | None)
_OBJECT = TypeAdapter(dict[str, object])
_EFFECTS = TypeAdapter(_Effects)
_KEYFRAMES = TypeAdapter(_Keyframes)


def read_transform(source: JsonFile, value: object, path: JsonPath = ()) -> Fields:
    """The fields that a JSON object names. Unknown keys and nulls are passed over."""
    found: list[tuple[str, object, JsonPath]] = []
    for key, entry in _checked(_OBJECT, source, value, path, _TRANSFORM_HINT).items():
        if key in _SINGLES:
            found.append((_SINGLES[key], entry, (*path, key)))
        elif key in PAIRS and entry is not None:
            axes = _checked(_OBJECT, source, entry, (*path, key), _TRANSFORM_HINT)
            for axis, name in zip("xy", PAIRS[key], strict=True):
                found.append((name, axes.get(axis), (*path, key, axis)))
    numbers = {name: _checked(_NUMBER, source, n, at, _TRANSFORM_HINT) for name, n, at in found}
    return {name: number for name, number in numbers.items() if number is not None}


def read_animation(
    source: JsonFile, *, relative_arrays: bool, overrides: Mapping[str, bool] | None = None
) -> Animation:
    """`overrides` holds a line's `-relative` and `-inherit`, which select the keyframes format."""
    value = source.value
    if overrides and isinstance(value, list):
        value = {"keyframes": value, "relative": False, "inherit": False}
    if isinstance(value, list):
        return Animation(_frames(source, value, ()), RELATIVE if relative_arrays else {})
    if isinstance(value, dict) and "keyframes" in value:
        value = {**value, **(overrides or {})}
        return _keyframes(source, _checked(_KEYFRAMES, source, value, (), _FRAMES_HINT))
    if not isinstance(value, dict) or "effects" not in value:
        raise source.fault("bad-json", (), "an animation is a list of frames", _FRAMES_HINT)
    form = _checked(_EFFECTS, source, value, (), _FRAMES_HINT)
    frames = _frames(source, form.effects, ("effects",))
    return Animation(frames, RELATIVE if form.frameMode == "relative" else {})


def _keyframes(source: JsonFile, form: _Keyframes) -> Animation:
    frames = _frames(source, form.keyframes, ("keyframes",))
    if form.version == 1:
        return Animation(frames)
    chosen = dict(_KEYFRAME_ARITHMETIC)
    for key, kind in form.relativeCalc.items():
        chosen |= dict.fromkeys(PAIRS.get(key) or (_SINGLES.get(key, key),), kind)
    arithmetic = {name: kind for name, kind in chosen.items() if kind != "absolute"}
    return Animation(frames, arithmetic if form.relative else {}, True, form.inherit)


def _frames(source: JsonFile, values: list[object], path: JsonPath) -> tuple[Frame, ...]:
    frames = []
    for index, value in enumerate(values):
        at = (*path, index)
        frame = _checked(_OBJECT, source, value, at, _FRAMES_HINT)
        duration = _checked(_NUMBER, source, frame.get("duration"), (*at, "duration"), _FRAMES_HINT)
        ease = ease_named(str(frame.get("ease")))
        frames.append(Frame(read_transform(source, frame, at), max(0.0, duration or 0.0), ease))
    return tuple(frames)


def _checked(shape: TypeAdapter[T], source: JsonFile, value: object, at: JsonPath, hint: str) -> T:
    try:
        return shape.validate_python(value)
    except ValidationError as error:
        inner, message = first_problem(error)
        raise source.fault("bad-json", (*at, *inner), message, hint) from None
