"""Playing a transform or an animation on a target."""

from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.motion.animation import Animation, Pose
from webgal_py.motion.easing import ease_named
from webgal_py.motion.timeline import Timeline, tween
from webgal_py.motion.transform import Fields
from webgal_py.script.values import to_text
from webgal_py.story.cues import Animate, Enter
from webgal_py.story.state import Figure
from webgal_py.story.step import Line, Step

_FRAMED = ("x", "scale_x")
FRAME_MODE_HINT = (
    'say which it is: {"frameMode": "absolute", "effects": [its frames]}, or "relative"'
)


def aim(step: Step, line: Line) -> tuple[Step, str | None]:
    """The target that the line's `-target` names, or a warning."""
    name, stage = line.text("target"), step.stage
    target = stage.resolve(name)
    if target is not None:
        return step, target
    names = [*stage.targets, *(f.character.name for f in stage.targets.values() if f.character)]
    message = f"nothing on stage is called {quoted(name)}" if name else "-target is missing"
    hint = suggest(name, names, f"on stage now: {', '.join(names[:12])}")
    return step.cue(warning("unknown-target", message, hint)), None


def tween_to(step: Step, line: Line, target: str, fields: Fields, duration: float) -> Step:
    """Move from the resting pose to absolute `fields`, which both transforms then hold."""
    figure = step.stage.targets[target]
    pose = (Pose() if _resets_unnamed(line) else figure.pose).placed(fields)
    start = figure.pose.rest
    if any(pose.base.of(name) != figure.pose.base.of(name) for name in _FRAMED):
        figure = replace(figure, framing="", framing_shift=0.0)
    if figure.entry:  # It fades in as it goes; unless it was placed, it is there at once.
        start = start if figure.entry.placed else pose.rest
        start = start._replace(alpha=0.0) if figure.entry.fades else start
    end = {
        name: value
        for name, value in pose.rest._asdict().items()
        if name in fields or value != start.of(name)
    }
    timeline = tween(start._asdict(), end, duration, ease_named(line.text("ease")))
    return _start(step, line, target, replace(figure, pose=pose), timeline, line.flag("parallel"))


def move_sideways(step: Step, line: Line, target: str, distance: float, duration: float) -> Step:
    """Its entry and its other animations play on."""
    figure = step.stage.targets[target]
    base, rest = (each._replace(x=round(each.x + distance, 2)) for each in figure.pose)
    moved = replace(figure, pose=Pose(base, rest))
    if figure.entry:
        return step.put(target, moved)
    timeline = tween({"x": figure.pose.rest.x}, {"x": rest.x}, duration, ease_named("easeInOut"))
    return _start(step, line, target, moved, timeline, parallel=True)


def animate(
    step: Step, line: Line, target: str, animation: Animation, *, parallel: bool = False
) -> Step:
    figure = step.stage.targets[target]
    step = step.cue(*absolute_notice(animation, figure.pose))
    timeline, pose = animation.play(
        figure.pose, from_default=_from_default(line), resets_unnamed=_resets_unnamed(line)
    )
    parallel = parallel or line.flag("parallel")
    return _start(step, line, target, replace(figure, pose=pose), timeline, parallel)


def set_loop(step: Step, line: Line, target: str, animation: Animation | None) -> Step:
    """It takes its fields from the loops that were there. None ends them all."""
    figure, loops = step.stage.targets[target], []
    if animation:
        timeline, _ = animation.play(Pose())
        loops = [*(old.without(timeline.tracks) for old in figure.loops), timeline]
    kept = tuple(loop for loop in loops if loop.tracks)
    return step.put(target, replace(figure, loops=kept)).cue(line.hold(0.0))


def pass_time(step: Step, line: Line, animation: Animation) -> Step:
    """An animation with no target still takes its time."""
    return step.cue(line.hold(animation.duration))


def absolute_notice(animation: Animation, pose: Pose) -> tuple[Diagnostic, ...]:
    """That a file is taken for one in absolute numbers, if it is."""
    if (axis := animation.absolute_axis(pose.base)) is None:
        return ()
    file, own = animation.undeclared_file, to_text(pose.base.of(axis))
    message = (
        f"{file} starts and ends at the figure's own {axis.replace('_', ' ')} = {own}, "
        "so its numbers are played as absolute"
    )
    return (warning("absolute-animation", message, FRAME_MODE_HINT, subject=file),)


def _from_default(line: Line) -> bool:
    start = line.text("transformFrom")
    return start == "default" if start else line.flag("writeDefault")


def _resets_unnamed(line: Line) -> bool:
    is_spared = line.flag("ignoreDefault") and not line.text("transformFrom")
    return _from_default(line) and not (line.flag("parallel") or is_spared)


def _start(
    step: Step, line: Line, target: str, figure: Figure, timeline: Timeline, parallel: bool
) -> Step:
    """An animation on a new figure takes the place of its entry."""
    held = tuple(old.without(timeline.tracks) for old in figure.held) if parallel else ()
    held = tuple(old for old in held if old.tracks)
    keeps = line.flag("keep")
    step = step.put(target, replace(figure, held=(*held, timeline) if keeps else held, entry=None))
    if keeps:
        return step.cue(Animate(figure.serial, timeline, parallel, held=True))
    cue = (
        Enter(figure.serial, timeline)
        if figure.entry
        else Animate(figure.serial, timeline, parallel)
    )
    return step.cue(cue, line.hold(timeline.duration))
