"""Which shaders a transform calls for, in WebGAL's order. Lengths are layout units."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.motion.transform import Transform
from webgal_py.stage.geometry import Rect

_SIGMA_PER_BLUR = 0.646  # What WebGAL's four passes of five taps add up to.
_FAINTEST_BLUR = 0.1
_MOST_BEVEL_TAPS = 24
_RING_RADIUS, _RING_HALF_WIDTH = 500.0, 80.0


class Pass(NamedTuple):
    shader: str
    uniforms: Mapping[str, object] = {}
    reach: float = 0.0  # how far outside the picture it may draw
    sigma: float = 0.0  # of the Gaussian that it needs


def passes_for(pose: Transform, stage: Rect) -> list[Pass]:
    """Colour comes before these, and alpha after them; neither needs a pass of its own."""
    passes = (
        _bevel(pose),
        Pass("godray") if pose.godray_film else None,
        _bloom(pose),
        Pass("old_film") if pose.old_film else None,
        Pass("glitch", reach=100) if pose.glitch_film else None,
        Pass("dot") if pose.dot_film else None,
        Pass("rgb_split", reach=10) if pose.rgb_film else None,
        _blur(pose),
        _shockwave(pose, stage),
        _iris(pose, stage),
        Pass("reflection", reach=20) if pose.reflection_film else None,
    )
    return [step for step in passes if step]


def _bevel(pose: Transform) -> Pass | None:
    if not (pose.bevel and pose.bevel_thickness):
        return None
    angle, thickness = math.radians(pose.bevel_rotation), pose.bevel_thickness
    softness = _share(pose.bevel_softness)
    channels = (pose.bevel_red, pose.bevel_green, pose.bevel_blue)
    uniforms = {
        "strength": pose.bevel,
        "shift": (thickness * math.cos(angle), thickness * math.sin(angle)),
        "softness": softness,
        "taps": min(1 + abs(thickness) * softness // 2, _MOST_BEVEL_TAPS),
        "rim": tuple(_share(channel / 255) for channel in channels),
    }
    return Pass("bevel", uniforms)


def _bloom(pose: Transform) -> Pass | None:
    if pose.bloom == 0 and pose.bloom_brightness == 1:
        return None
    uniforms = {
        "strength": pose.bloom,
        "brightness": pose.bloom_brightness,
        "threshold": pose.bloom_threshold,
    }
    # WebGAL's four Kawase passes sample this far to each side, and their variances add up.
    offsets = [abs(pose.bloom_blur) * quarters / 4 + 0.5 for quarters in (1, 2, 3, 4)]
    sigma = math.hypot(*offsets) if pose.bloom and pose.bloom_blur else 0.0
    return Pass("bloom", uniforms, 4 * sigma, sigma)


def _blur(pose: Transform) -> Pass | None:
    if abs(pose.blur) < _FAINTEST_BLUR:
        return None
    sigma = abs(pose.blur) * _SIGMA_PER_BLUR
    return Pass("blur", reach=4 * sigma, sigma=sigma)


def _shockwave(pose: Transform, stage: Rect) -> Pass | None:
    radius = pose.shockwave_filter * _RING_RADIUS
    if radius == 0 or not -_RING_HALF_WIDTH < radius < math.hypot(*stage.center) + _RING_HALF_WIDTH:
        return None
    return Pass("shockwave", {"radius": radius, "half_width": _RING_HALF_WIDTH}, reach=38)


def _iris(pose: Transform, stage: Rect) -> Pass | None:
    radius = pose.radius_alpha_filter * stage.height
    if radius == 0 or radius >= math.hypot(*stage.center):
        return None
    return Pass("iris", {"radius": radius})


def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)
