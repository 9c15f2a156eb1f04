"""What the writer and the reader of a save must agree on. Players' files hold these names."""

from webgal_py.motion.transform import PAIRS, SINGLES
from webgal_py.story.runner import Halt
from webgal_py.story.state import State

HALTS = {"click": Halt.CLICK, "choice": Halt.CHOICE, "input": Halt.INPUT, "time": Halt.TIME}
# A transform's fields, by the names that scripts give them.
FIELDS = {
    **{
        f"{key}.{axis}": field
        for key, pair in PAIRS.items()
        for axis, field in zip("xy", pair, strict=True)
    },
    **SINGLES,
}
# In the order of `FaceSprites`.
SPRITES = ("mouthOpen", "mouthHalfOpen", "mouthClose", "eyesOpen", "eyesClose")


def entries_in(state: State) -> int:
    """How much a reader may have to copy for one batch."""
    mappings = (state.variables, state.locals, state.styles, state.sound.loops)
    return sum(map(len, mappings)) + len(state.stage.targets)
