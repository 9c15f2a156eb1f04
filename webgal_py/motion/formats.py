"""Reads transforms and the animation formats from JSON. A bad field costs only itself."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, Strict, StrictBool, TypeAdapter, ValidationError

from webgal_py.diagnostics import Diagnostic, suggest
from webgal_py.motion.animation import (
    RELATIVE,
    Animation,
    AnimationFormat,
    AnimationFrame,
    Arithmetic,
)
from webgal_py.motion.easing import ease_named
from webgal_py.motion.transform import PAIRS, SINGLES, Fields
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem

T = TypeVar("T")
Number = Annotated[float, Field(allow_inf_nan=False, ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
ArrayMode = Literal["relative", "absolute", ""]

# WebGAL's manual gives these two shorter names.
_SINGLES = SINGLES | {"shockwave": "shockwave_filter", "radiusAlpha": "radius_alpha_filter"}
_KEYFRAME_SUMS = "x y rotation blur bevel bevel_thickness bevel_rotation bevel_softness bloom"
_KEYFRAME_ARITHMETIC: Mapping[str, Arithmetic] = {
    **dict.fromkeys([*_KEYFRAME_SUMS.split(), "bloom_blur"], "add"),
    **dict.fromkeys(PAIRS["scale"], "multiplyWithZeroFallback"),
}
_KEYFRAMES_KEYS = ("keyframes", "version", "relative", "inherit", "relativeCalc")
_EFFECTS_KEYS = ("effects", "frameMode", "name")
_TRANSFORM_HINT = 'a transform looks like {"position":{"x":100,"y":0},"alpha":0.5}'
_FRAMES_HINT = 'frames look like [{"alpha":0,"duration":0},{"alpha":1,"duration":300}]'
_V2_HINT = 'v2 frames look like {"keyframes":[{"time":300,"alpha":0.5}]}'
_MOST_WARNINGS = 10

_NUMBER: TypeAdapter[float] = TypeAdapter(Number)
_UNQUOTED_NUMBER: TypeAdapter[float] = TypeAdapter(Annotated[Number, Strict()])
_OBJECT = TypeAdapter(dict[str, Any])
_LIST = TypeAdapter(list[object])
_BOOLEAN: TypeAdapter[bool] = TypeAdapter(bool)
_UNQUOTED_BOOLEAN: TypeAdapter[bool] = TypeAdapter(StrictBool)
_VERSION: TypeAdapter[int] = TypeAdapter(Annotated[int, Strict(), Field(ge=1, le=2)])
_ARITHMETIC: TypeAdapter[Arithmetic] = TypeAdapter(Arithmetic)
_MODE: TypeAdapter[ArrayMode] = TypeAdapter(Literal["relative", "absolute"])


class MotionReader:
    """Raises GameError if the whole has the wrong shape. What it passes over, it notes."""

    def __init__(self, source: JsonFile) -> None:
        self.warnings: list[Diagnostic] = []
        self.notes: list[Diagnostic] = []  # of options that take their defaults, for `check`
        self._source = source
        self._number = _NUMBER

    def transform(self, value: object, path: JsonPath = ()) -> Fields:
        """The fields that a JSON object names. Unknown keys and nulls are passed over."""
        return self._fields(self._required(_OBJECT, value, path, _TRANSFORM_HINT), path)

    def animation(
        self, arrays: ArrayMode, overrides: Mapping[str, bool] | None = None
    ) -> Animation:
        """`overrides` holds a line's `-relative` and `-inherit`, which make an array v2."""
        value = self._source.value
        if isinstance(value, list) and overrides:
            return self._tracks(self._frames(value, ()), AnimationFormat.V2, dict(overrides))
        if isinstance(value, list):
            arithmetic = {} if arrays == "absolute" else RELATIVE
            undeclared = "" if arrays else self._source.file
            return Animation(self._frames(value, ()), arithmetic, undeclared_file=undeclared)
        if isinstance(value, dict) and "keyframes" in value:
            self._note_unknown_keys(value, _KEYFRAMES_KEYS)
            return self._keyframes({**value, **(overrides or {})})
        if not isinstance(value, dict) or "effects" not in value:
            message = "an animation is a list of frames"
            raise self._source.fault("bad-json", (), message, _FRAMES_HINT)
        self._note_unknown_keys(value, _EFFECTS_KEYS)
        mode = self._required(_MODE, value.get("frameMode", "relative"), ("frameMode",))
        effects = self._required(_LIST, value["effects"], ("effects",))
        undeclared = "" if arrays or "frameMode" in value else self._source.file
        arithmetic = RELATIVE if mode == "relative" else {}
        return Animation(
            self._frames(effects, ("effects",)), arithmetic, undeclared_file=undeclared
        )

    def _keyframes(self, form: dict[str, Any]) -> Animation:
        path = ("keyframes",)
        written = self._required(_LIST, form["keyframes"], path, _V2_HINT)
        if self._option(_VERSION, form.get("version"), ("version",)) == 1:
            return Animation(self._frames(written, path))
        keys = {key for frame in written if isinstance(frame, dict) for key in frame}
        if "time" not in keys and ("duration" in keys or "version" not in form):
            return self._tracks(self._frames(written, path), AnimationFormat.KEYFRAMES, form)
        self._number = _UNQUOTED_NUMBER
        return self._tracks(self._frames(written, path, "time"), AnimationFormat.V2, form)

    def _tracks(
        self, frames: tuple[AnimationFrame, ...], kind: AnimationFormat, form: dict[str, Any]
    ) -> Animation:
        boolean = _UNQUOTED_BOOLEAN if kind is AnimationFormat.V2 else _BOOLEAN
        relative, inherit = (
            self._option(boolean, form.get(key), (key,)) is not False
            for key in ("relative", "inherit")
        )
        chosen = dict(_KEYFRAME_ARITHMETIC)
        words = self._option(_OBJECT, form.get("relativeCalc"), ("relativeCalc",)) or {}
        for key, word in words.items():
            if arithmetic := self._option(_ARITHMETIC, word, ("relativeCalc", key)):
                chosen |= dict.fromkeys(PAIRS.get(key) or (_SINGLES.get(key, key),), arithmetic)
        combined = {name: how for name, how in chosen.items() if relative and how != "absolute"}
        return Animation(frames, combined, kind, inherit)

    def _frames(
        self, values: list[object], path: JsonPath, timing: str = "duration"
    ) -> tuple[AnimationFrame, ...]:
        frames, time = [], 0.0
        hint = _V2_HINT if timing == "time" else _FRAMES_HINT
        for index, value in enumerate(values):
            at = (*path, index)
            if (frame := self._optional(_OBJECT, value, at, hint)) is None:
                continue
            if frame.get("loop"):
                self._warn_of_loop((*at, "loop"))
            ms = max(0.0, self._optional(self._number, frame.get(timing), (*at, timing), hint) or 0)
            time = ms if timing == "time" else time + ms
            frames.append(
                AnimationFrame(self._fields(frame, at), time, ease_named(str(frame.get("ease"))))
            )
        return tuple(sorted(frames, key=lambda frame: frame.time))

    def _fields(self, written: dict[str, Any], path: JsonPath) -> Fields:
        found: list[tuple[str, object, JsonPath]] = []
        for key, entry in written.items():
            if key in _SINGLES:
                found.append((_SINGLES[key], entry, (*path, key)))
            elif key in PAIRS:
                axes = self._optional(_OBJECT, entry, (*path, key)) or {}
                for axis, name in zip("xy", PAIRS[key], strict=True):
                    found.append((name, axes.get(axis), (*path, key, axis)))
        numbers = {name: self._optional(self._number, number, at) for name, number, at in found}
        return {name: number for name, number in numbers.items() if number is not None}

    def _note_unknown_keys(self, form: dict[str, Any], known: tuple[str, ...]) -> None:
        for key, value in form.items():
            if key == "loop" and value:
                self._warn_of_loop((key,))
            elif key not in known and not key.startswith(("$", "_", "//")):
                hint = suggest(key, known, f"the keys here are {', '.join(known)}")
                self._add(self.notes, "unknown-field", (key,), "this key is ignored", hint)

    def _warn_of_loop(self, at: JsonPath) -> None:
        hint = "to repeat it, play it with -loop"
        self._add(self.warnings, "unknown-field", at, "is ignored: an animation plays once", hint)

    def _required(
        self, shape: TypeAdapter[T], value: object, at: JsonPath, hint: str = _FRAMES_HINT
    ) -> T:
        try:
            return shape.validate_python(value)
        except ValidationError as error:
            raise self._source.fault("bad-json", at, first_problem(error)[1], hint) from None

    def _optional(
        self, shape: TypeAdapter[T], value: object, at: JsonPath, hint: str = _TRANSFORM_HINT
    ) -> T | None:
        try:
            return None if value is None else shape.validate_python(value)
        except ValidationError as error:
            problem = first_problem(error)[1].partition(", unable")[0]
            self._add(self.warnings, "bad-json", at, f"{problem}, so it is left out", hint)
            return None

    def _option(self, shape: TypeAdapter[T], value: object, at: JsonPath) -> T | None:
        try:
            return None if value is None else shape.validate_python(value)
        except ValidationError as error:
            message = f"{first_problem(error)[1]}, so it takes its default"
            self._add(self.notes, "bad-argument", at, message, "mend it, or leave it out")
            return None

    def _add(self, to: list[Diagnostic], code: str, at: JsonPath, message: str, hint: str) -> None:
        if len(to) < _MOST_WARNINGS:
            fault = self._source.fault(code, at, message, hint).diagnostic
            to.append(replace(fault, severity="warning", subject=fault.file and str(fault)))
