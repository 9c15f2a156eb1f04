"""The commands that move and filter a target."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, quoted, suggest, warning
from webgal_py.motion.animation import Animation, AnimationFrame
from webgal_py.motion.easing import EASES, Ease, entry_curve, exit_curve
from webgal_py.motion.transform import Fields
from webgal_py.project.json_text import parse_json
from webgal_py.script.declarations import Argument, Flow, Meaning
from webgal_py.story.animating import aim, animate, pass_time, set_loop, tween_to
from webgal_py.story.commands.command import (
    EASE,
    TRANSFORM_FROM,
    TRANSITIONS,
    Command,
    defaults,
    flags,
)
from webgal_py.story.placement import animation_named, entering_by
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step, transform_in

# First frame, last frame and curve.
_COMPLEX: dict[str, tuple[Fields, Fields, Ease]] = {
    "universalSoftIn": ({}, {"alpha": 1.0}, entry_curve),
    "universalSoftOff": ({}, {"alpha": 0.0}, exit_curve),
    "testblur": ({"alpha": 0.0, "blur": 0.0}, {"alpha": 1.0, "blur": 5.0}, EASES["linear"]),
}
_TARGET = {"target": Argument(str, meaning=Meaning.TARGET, is_required=True)}
_ANIMATING = _TARGET | TRANSFORM_FROM
_ANIMATING |= flags("writeDefault", "keep", "parallel", "ignoreDefault")
_PLAYING = _ANIMATING | flags("loop")
_TWEENING = _ANIMATING | defaults(duration=500.0) | EASE


@Command("setTransform", Flow.CLICK, _TWEENING, Meaning.TRANSFORM)
def set_transform(state: State, line: Line) -> Step:
    fields, warnings = transform_in(line.markup or "{}")
    step, target = aim(Step(state, warnings), line)
    if target is None:
        return step.cue(line.hold(line.number("duration")))
    return tween_to(step, line, target, fields, line.number("duration"))


@Command("setAnimation", Flow.CLICK, _PLAYING, Meaning.ANIMATION)
def set_animation(state: State, line: Line) -> Step:
    if not line.content:
        return _loop(Step(state), line, None)
    animation, warnings = line.library.animation(line.content)
    return _play(Step(state, warnings), line, animation)


@Command("setTempAnimation", Flow.CLICK, _PLAYING | flags("relative", "inherit"), Meaning.TRANSFORM)
def set_temp_animation(state: State, line: Line) -> Step:
    from webgal_py.motion.formats import MotionReader  # pydantic is slow to import.

    if not line.content:
        return _loop(Step(state), line, None)
    source = parse_json(line.markup, "")
    overrides = {key: line.flag(key) for key in ("relative", "inherit") if key in line}
    reader = MotionReader(source)
    animation = reader.animation("absolute", overrides)
    return _play(Step(state, (*source.warnings, *reader.warnings)), line, animation)


@Command("setComplexAnimation", Flow.CLICK, _TARGET | defaults(duration=0.0), words=(*_COMPLEX,))
def set_complex_animation(state: State, line: Line) -> Step:
    if line.content not in _COMPLEX:
        hint = suggest(line.content, _COMPLEX, f"the names are {', '.join(_COMPLEX)}")
        message = f"there is no animation {quoted(line.content)}"
        raise GameError(warning("unknown-animation", message, hint))
    start, end, ease = _COMPLEX[line.content]
    frames = (AnimationFrame(start, 0.0, ease), AnimationFrame(end, line.number("duration"), ease))
    return _play(Step(state), line, Animation(frames))


@Command("setTransition", Flow.NEXT, TRANSITIONS | _TARGET)
def set_transition(state: State, line: Line) -> Step:
    """`-enter` counts only for a figure that entered in this batch."""
    step, target = aim(Step(state), line)
    if target is None:
        return step
    figure = step.stage.targets[target]
    step, entering = animation_named(step, line, line.text("enter"))
    if entering and figure.entry:
        figure = entering_by(figure, figure.entry, entering, line)
    step, leaving = animation_named(step, line, line.text("exit"))
    return step.put(target, replace(figure, exit=line.text("exit")) if leaving else figure)


def _play(step: Step, line: Line, animation: Animation) -> Step:
    if line.flag("loop") and "loop" in line.statement.declaration.arguments:
        if animation.duration > 0:
            return _loop(step, line, animation)
        message = "this animation takes no time, so it plays once and does not loop"
        step = step.cue(warning("bad-argument", message, 'give its frames a "duration"'))
    step, target = aim(step, line)
    if target is None:
        return pass_time(step, line, animation)
    return animate(step, line, target, animation)


def _loop(step: Step, line: Line, animation: Animation | None) -> Step:
    step, target = aim(step, line)
    return step.cue(line.hold(0.0)) if target is None else set_loop(step, line, target, animation)
