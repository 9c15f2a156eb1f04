"""`-framing`: a transform that a character's template names, or that her shape gives."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from webgal_py.diagnostics import quoted, suggest, warning
from webgal_py.motion.transform import Fields, Transform
from webgal_py.story.animating import move_sideways
from webgal_py.story.state import Character
from webgal_py.story.step import Line, Step

if TYPE_CHECKING:
    from webgal_py.compositor.framing import Framer

BUILT_IN_FRAMINGS = ("full", "waist", "close")


class Framing(NamedTuple):
    name: str
    fields: Fields
    shift: float  # the part of its x that keeps her on the stage


_NONE = Framing("", {}, 0.0)


def framing_of(
    step: Step, line: Line, look: Character, position: str, pose: Transform, shift: float = 0.0
) -> tuple[Step, Framing]:
    """The line's, on a figure in `pose`, whose x holds an earlier framing's `shift`.

    An unknown one is reported, and sets nothing.
    """
    if not (name := line.text("framing")):
        return step, _NONE
    names = list(
        dict.fromkeys((*line.library.template(look.name).value.framings, *BUILT_IN_FRAMINGS))
    )
    if name not in names:
        hint = suggest(name, names, f"it has: {', '.join(names[:12])}")
        message = f"{look.name} has no framing {quoted(name)}"
        return step.cue(warning("unknown-framing", message, hint)), _NONE
    framer = _framer(line, look, position)
    fields = framer.unshifted(name, pose)
    framed = pose.updated({"x": pose.x - shift, **fields})
    inwards = framer.shift(framed)
    if inwards or shift:
        fields = {**fields, "x": round(framed.x + inwards, 2)}
    return step, Framing(name, fields, inwards)


def remember_framing(step: Step, target: str, framing: Framing, written: Fields) -> Step:
    """Unless the line's `-transform`, which is `written`, decides how far across she reaches."""
    if not framing.name or written.keys() & {"x", "scale_x"}:
        return step
    figure = step.stage.targets[target]
    return step.put(target, replace(figure, framing=framing.name, framing_shift=framing.shift))


def keep_on_stage(step: Step, line: Line, target: str, duration: float) -> Step:
    """After a glide or a flip, move a framed character inwards as far as her new place needs."""
    figure = step.stage.targets[target]
    if not (figure.framing and figure.character):
        return step
    base, old = figure.pose.base, figure.framing_shift
    new = _framer(line, figure.character, figure.position).shift(base._replace(x=base.x - old))
    if new == old:
        return step
    step = step.put(target, replace(figure, framing_shift=new))
    return move_sideways(step, line, target, new - old, duration)


def _framer(line: Line, look: Character, position: str) -> "Framer":
    # The story's one look at pixels. It depends on the game's files alone, as all else does.
    from webgal_py.compositor.framing import Framer

    template = line.library.template(look.name).value
    return Framer(line.library.game.untranslated, template, look.items, look.flipped, position)
