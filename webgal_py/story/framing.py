"""`-framing`: a transform that a character's template names, or that her shape gives."""

from dataclasses import replace

from webgal_py.diagnostics import quoted, suggest, warning
from webgal_py.motion.transform import Fields, Transform
from webgal_py.story.state import Character
from webgal_py.story.step import Line, Step

BUILT_IN_FRAMINGS = ("full", "waist", "close")


def framing_fields(
    step: Step, line: Line, name: str, look: Character, position: str, pose: Transform
) -> tuple[Step, Fields]:
    """What it sets on a figure in `pose`. An unknown one is reported, and sets nothing."""
    if not name:
        return step, {}
    template = line.library.template(look.name).value
    names = list(dict.fromkeys((*template.framings, *BUILT_IN_FRAMINGS)))
    if name not in names:
        hint = suggest(name, names, f"it has: {', '.join(names[:12])}")
        message = f"{look.name} has no framing {quoted(name)}"
        return step.cue(warning("unknown-framing", message, hint)), {}
    # The story's one look at pixels. It depends on the game's files alone, as all else does.
    from webgal_py.compositor.framing import Framer

    framer = Framer(line.library.game, template, look.items, look.flipped, position)
    return step, framer.fields(name, pose)


def remember_framing(step: Step, target: str, name: str) -> Step:
    """It is then worked out again when she glides or flips, so that she stays on the stage."""
    return step.put(target, replace(step.stage.targets[target], framing=name))
