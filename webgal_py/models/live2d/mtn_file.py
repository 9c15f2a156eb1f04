"""Cubism 2's `.mtn`: lines of `NAME=value,value,...`, with one value for each frame."""

import math
from collections.abc import Callable

from webgal_py.diagnostics import fault, quoted
from webgal_py.models.json_files import EXPORT_AGAIN
from webgal_py.models.live2d.motion import Curve, Motion
from webgal_py.models.live2d.parameters import Parameters, switch_of
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import encoding_of

_JUMP = 0.4  # A larger share of a parameter's range, from one frame to the next, is a cut.


def read_mtn(
    files: GameFiles, path: str, fades: tuple[float, float], parameters: Parameters
) -> Motion:
    """Its own fades are passed over, as in WebGAL."""
    data = files.read(path, limits.JSON_BYTES)
    # Not `decode`, which drops a lone CR among other line ends. Live2D's samples mix them.
    text = data.decode(encoding_of(data)[0], "replace").lstrip("\ufeff")
    rows: dict[str, list[float]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        name, equals, values = (piece.strip() for piece in line.partition("="))
        if equals and (name == "$fps" or not name.startswith(("#", "$", "LAYOUT:"))):
            rows[name] = _numbers(values, path, number)
    rate = (rows.pop("$fps", None) or [30])[0] / 1000
    rows = {name: values for name, values in rows.items() if values}
    if rate < 1 / limits.MAGNITUDE or not 0 < len(rows) <= limits.MODEL_CURVES:
        raise fault("bad-model", "is not a Live2D motion", EXPORT_AGAIN, file=path)
    parameters.need(rows)
    curves = []
    for name, frames in rows.items():
        least, most = parameters.ranges[name]
        if name.startswith(switch_of("")):
            curves.append(Curve(name, _sampler(frames, rate, 0), 0, 0))
        else:
            curves.append(Curve(name, _sampler(frames, rate, _JUMP * (most - least))))
    return Motion(curves, max(map(len, rows.values())) / rate, *fades)


def _numbers(text: str, path: str, line: int) -> list[float]:
    try:
        numbers = [float(piece) for piece in text.split(",") if piece.strip()]
        if all(map(math.isfinite, numbers)):
            return numbers
    except ValueError:
        pass
    message = f"{quoted(text)} is not a list of numbers"
    raise fault("bad-model", message, EXPORT_AGAIN, file=path, line=line)


def _sampler(frames: list[float], rate: float, jump: float) -> Callable[[float], float]:
    last = len(frames) - 1

    def at(elapsed: float) -> float:
        frame = elapsed * rate
        if frame >= last:
            return frames[last]
        before = frames[int(frame)]
        change = frames[int(frame) + 1] - before
        return before if abs(change) > jump else before + change * (frame % 1)

    return at
