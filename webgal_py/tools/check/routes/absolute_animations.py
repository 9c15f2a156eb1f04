"""Spots an animation that was written in absolute numbers, and is now added to a figure's own."""

from collections.abc import Iterator
from contextlib import suppress

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.motion.animation import RELATIVE, Animation, Pose
from webgal_py.motion.transform import DEFAULT
from webgal_py.script.declarations import Meaning
from webgal_py.script.values import to_text
from webgal_py.story.animating import FRAME_MODE_HINT
from webgal_py.story.placement import CENTER, target_of
from webgal_py.story.state import BACKGROUND, Stage
from webgal_py.story.step import Line


def absolute_animations(line: Line, before: Stage, after: Stage) -> Iterator[Diagnostic]:
    with suppress(GameError):
        target = _target(line, after) or _target(line, before) or ""
        for key, name in line.statement.parts(Meaning.ANIMATION).items():
            stages = (after, before) if key else (before, after)
            figure = next((s.targets[target] for s in stages if target in s.targets), None)
            animation = name and _plain_array(line, name)
            if figure and animation and (sign := _sign(animation, figure.pose, key)):
                message = f"{quoted(name)} looks written in absolute numbers, but {sign}"
                yield warning("absolute-animation", message, FRAME_MODE_HINT).at(*line.origin)


def _plain_array(line: Line, name: str) -> Animation | None:
    """The game's own file, unless it or config.txt says how its numbers are meant."""
    with suppress(GameError):
        if (animation := line.library.animation(name).value).undeclared_file:
            return animation
    return None


def _target(line: Line, stage: Stage) -> str | None:
    command = line.statement.declaration
    if command.targets:
        return stage.resolve(line.text("target"))
    if command.content is Meaning.CHARACTER:
        return _character_target(line, stage)
    return BACKGROUND if command.places == "background" else target_of(line) or CENTER


def _character_target(line: Line, stage: Stage) -> str | None:
    name = line.library.mention(line.content).name if line.content else ""
    return target_of(line) or (CENTER if line.library.is_webgal(name) else stage.target_of(name))


def _sign(animation: Animation, pose: Pose, use: str) -> str | None:
    """Relative numbers start or end neutral, or go on from where the last animation stopped."""
    if animation.absolute_axis(pose.base):
        return None  # It is played as absolute, and play says so.
    for name, arithmetic in RELATIVE.items():
        values = [frame.fields[name] for frame in animation.frames if name in frame.fields]
        neutral, base, rest = DEFAULT.of(name), pose.base.of(name), pose.rest.of(name)
        if not values or base in (neutral, 0):
            continue
        first, last = (
            base + v if arithmetic == "add" else base * v for v in (values[0], values[-1])
        )
        never_neutral = neutral not in (values[0], values[-1])
        if use == "enter" and (values[-1] == base or never_neutral):
            written, played = values[-1], last
        elif use != "enter" and first != rest and (values[0] == rest or never_neutral):
            written, played = values[0], first
        else:
            continue
        field, numbers = (
            name.replace("_", " "),
            [to_text(round(n, 3)) for n in (base, written, played)],
        )
        return "the figure was given {0} = {1}, so its {0} = {2} plays as {3}".format(
            field, *numbers
        )
    return None
