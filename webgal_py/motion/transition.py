"""`-transition`: how one picture gives way to another."""

from typing import NamedTuple

from webgal_py.motion.easing import Ease

FOLDER = "transition"
FADE, IMAGE = "fade", "image"
# Each, and IMAGE, is a feature of stage/shaders/transition.frag.glsl.
BUILT_IN = ("wipe-right", "wipe-left", "wipe-up", "wipe-down", "iris", "blinds", "pixelate", FADE)


class Transition(NamedTuple):
    kind: str
    duration: float
    ease: Ease
    softness: float  # the share of the way that the edge covers
    image: str = ""  # in transition/, where the kind is IMAGE
