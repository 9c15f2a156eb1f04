"""Cubism 3's `.motion3.json`: curves of straight, stepped and Bézier segments."""

from bisect import bisect
from collections.abc import Callable, Mapping
from operator import add, mul
from typing import Annotated, NamedTuple

from pydantic import Field

from webgal_py.models.json_files import EXPORT_AGAIN, Number, PascalRecord, checked
from webgal_py.models.live2d.motion import Curve, Motion
from webgal_py.models.live2d.parameters import Parameters, switch_of
from webgal_py.project import limits
from webgal_py.project.files import GameFiles

_LINEAR, _BEZIER, _STEPPED, _INVERSE_STEPPED = range(4)
# A curve of this name stands for a whole group of parameters, and joins their own curves so.
_GROUP_CURVES = {"EyeBlink": mul, "LipSync": add}


class _Fades(PascalRecord):
    fade_in_time: Number = -1
    fade_out_time: Number = -1

    @property
    def fades(self) -> list[float | None]:
        return [1000 * s if s >= 0 else None for s in (self.fade_in_time, self.fade_out_time)]


class _Meta(_Fades):
    duration: Number


class _Curve(_Fades):
    target: str
    id: str
    segments: Annotated[list[Number], Field(min_length=2)]


class _Motion(PascalRecord):
    meta: _Meta
    curves: Annotated[list[_Curve], Field(max_length=limits.MODEL_CURVES)]


class _Segment(NamedTuple):
    kind: float
    times: list[float]  # in seconds, from its first point to its last
    values: list[float]


def read_motion3(
    files: GameFiles,
    path: str,
    fades: tuple[float, float],
    parameters: Parameters,
    groups: Mapping[str, list[str]],
) -> Motion:
    source = files.read_json(path)
    motion = checked(_Motion, source)
    curves: dict[str, Curve] = {}
    of_groups: dict[str, Callable[[float], float]] = {}
    for index, curve in enumerate(motion.curves):
        at = _sampler(curve.segments)
        if at is None:
            place = ("Curves", index, "Segments")
            raise source.fault("bad-model", place, "is not a list of segments", EXPORT_AGAIN)
        if curve.target == "Parameter":
            curves[curve.id] = Curve(curve.id, at, *curve.fades)
        elif curve.target == "PartOpacity":
            curves[switch_of(curve.id)] = Curve(switch_of(curve.id), at, 0, 0)
        elif curve.id in _GROUP_CURVES:
            of_groups[curve.id] = at
    for group, at in of_groups.items():
        for name in groups.get(group, ()):
            curves[name] = _joined(curves.get(name), Curve(name, at), _GROUP_CURVES[group])
    parameters.need(curves)
    own = (
        given if own is None else own for own, given in zip(motion.meta.fades, fades, strict=True)
    )
    return Motion(list(curves.values()), 1000 * motion.meta.duration, *own)


def _joined(own: Curve | None, shared: Curve, join: Callable[[float, float], float]) -> Curve:
    return own._replace(at=lambda ms: join(own.at(ms), shared.at(ms))) if own else shared


def _sampler(numbers: list[float]) -> Callable[[float], float] | None:
    """The list is a first point, then each segment's kind and its further points."""
    segments, at = [], 2
    while at < len(numbers):
        kind = numbers[at]
        end = at + (7 if kind == _BEZIER else 3)
        if kind not in range(4) or end > len(numbers):
            return None
        points = numbers[at - 2 : at] + numbers[at + 1 : end]
        segments.append(_Segment(kind, points[::2], points[1::2]))
        at = end
    ends = [segment.times[-1] for segment in segments]

    def value_at(elapsed: float) -> float:
        index = bisect(ends, elapsed / 1000)
        return _value_in(segments[index], elapsed / 1000) if index < len(ends) else numbers[-1]

    return value_at


def _value_in(segment: _Segment, time: float) -> float:
    kind, times, values = segment
    if kind == _INVERSE_STEPPED:
        return values[-1]
    if kind == _STEPPED or time <= times[0] or times[-1] <= times[0]:
        return values[0]
    share = (time - times[0]) / (times[-1] - times[0])
    if kind == _LINEAR:
        return values[0] + (values[1] - values[0]) * share
    if abs(_bezier(times, share) - time) > 1e-3:  # Its handles are not at the thirds.
        share = step = 0.5
        while (step := step / 2) > 1e-4:
            share += step if _bezier(times, share) < time else -step
    return _bezier(values, share)


def _bezier(points: list[float], share: float) -> float:
    (a, b, c, d), rest = points, 1 - share
    return rest * rest * (rest * a + 3 * share * b) + share * share * (3 * rest * c + share * d)
