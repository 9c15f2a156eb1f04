"""Entering and leaving: one mechanism for images, backgrounds and characters."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, fault
from webgal_py.motion.animation import Animation, AnimationFormat, Pose
from webgal_py.motion.blend_modes import BLEND_MODES
from webgal_py.motion.easing import ease_named
from webgal_py.motion.timeline import Timeline, fade_out, tween
from webgal_py.motion.transform import Fields
from webgal_py.project import limits
from webgal_py.script.declarations import POSITIONS
from webgal_py.story.animating import absolute_notice
from webgal_py.story.cues import Enter, Hold, Leave, Reveal
from webgal_py.story.state import BACKGROUND, CAMERA, Entry, Figure, Source, State
from webgal_py.story.step import Line, Step, transform_in
from webgal_py.story.transitions import transition_of

CENTER = "fig-center"
# Figures that enter together stack in this order, the free ones last.
_ARRIVALS = [f"fig-{position}" for position in POSITIONS]


def position_of(line: Line) -> str | None:
    return next((position for position in POSITIONS if line.flag(position)), None)


def target_of(line: Line) -> str | None:
    """The target that the line's `-id` or position flag picks."""
    name, position = line.text("id"), position_of(line)
    if name in (BACKGROUND, CAMERA):
        raise fault("reserved-id", f'"{name}" cannot be the id of a figure', "choose another id")
    return name or (f"fig-{position}" if position else None)


def is_removal(line: Line) -> bool:
    return not line.content or line.flag("clear") or line.flag("none")


def enter(
    step: Step,
    line: Line,
    target: str,
    source: Source,
    starting: Fields | None = None,  # The line's -transform goes over these.
    fit: str = "contain",
) -> Step:
    """Give the target to a new figure. Whatever held it leaves."""
    _check_room(step, target)
    step, fields = written_transform(step, line)
    step, animation = animation_named(step, line, line.text("enter"))
    old = step.stage.targets.get(target)
    figure = Figure(
        step.stage.last_serial + 1,
        source,
        position=position_of(line) or "center",
        pose=Pose().placed({**(starting or {}), **fields}),
        fit=fit,
        exit_duration=line.number("exitDuration"),
        origin=line.origin,
    )
    transition = transition_of(line)
    entry = Entry(
        line.number("enterDuration", line.number("duration")),
        ease_named(line.text("ease")),
        continues=line.flag("continue"),
        placed=bool(fields),
        replaces=_blend_partner(old, figure) if target != BACKGROUND and not transition else None,
        fades=transition is None,
    )
    figure = entering_by(figure, entry, animation, line)
    step = restyle(leave(step, line, target).put(target, figure), line, target)
    return step.cue(Reveal(figure.serial, transition, line.origin)) if transition else step


def relocate(step: Step, line: Line, figure: Figure, current: str | None, target: str) -> Step:
    """Give the target to a figure that stays itself. `current` is None if it was displaced."""
    if current:
        step = step.on(step.stage.without(current))
    _check_room(step, target)
    return leave(displace(step, target), line, target).put(target, figure)


def displace(step: Step, target: str) -> Step:
    """Keep the character at that target in mind, so that two can trade places in one batch."""
    figure = step.stage.targets.get(target)
    if not (figure and figure.character):
        return step
    displaced = {**step.stage.displaced, figure.character.name: figure}
    return step.on(replace(step.stage, displaced=displaced))


def entering_by(figure: Figure, entry: Entry, animation: Animation | None, line: Line) -> Figure:
    """In WebGAL it discards `-transform`. So it does here, for WebGAL's characters and v2 files."""
    if animation is not None:
        look = figure.character
        if line.library.is_webgal(look.name) if look else animation.format is AnimationFormat.V2:
            figure, entry = replace(figure, pose=Pose()), replace(entry, placed=False)
    return replace(figure, entry=replace(entry, animation=animation))


def restyle(step: Step, line: Line, target: str) -> Step:
    """Apply the settings that the line gives, and keep the others."""
    figure = step.stage.targets[target]
    if "zIndex" in line and target != BACKGROUND:
        figure = replace(figure, z_index=line.number("zIndex"))
    if "blendMode" in line and target != BACKGROUND:
        mode = line.text("blendMode")
        figure = replace(figure, blend_mode=mode if mode in BLEND_MODES else "normal")
    if "exitDuration" in line:
        figure = replace(figure, exit_duration=line.number("exitDuration"))
    step, animation = animation_named(step, line, line.text("exit"))
    return step.put(target, replace(figure, exit=line.text("exit")) if animation else figure)


def remove(step: Step, line: Line, targets: list[str]) -> Step:
    """Clear the targets. The line's own exit settings go before those of the figures."""
    for target in targets:
        if target in step.stage.targets:
            step = leave(restyle(step, line, target), line, target)
    return step.cue(line.hold(line.number("duration")))


def leave(step: Step, line: Line, target: str) -> Step:
    figure = step.stage.targets.get(target)
    if figure is None:
        return step
    if transition := transition_of(line, "exitDuration"):
        return step.on(step.stage.without(target)).cue(
            Leave(figure.serial, Timeline({}, transition.duration), is_fade=False),
            Reveal(figure.serial, transition, line.origin),
        )
    step, animation = animation_named(step, line, figure.exit)
    if animation:
        step = step.cue(*absolute_notice(animation, figure.pose))
        timeline, _ = animation.play(figure.pose, leaving=True)
    else:
        timeline = fade_out(figure.pose.rest.alpha, figure.exit_duration)
    return step.on(step.stage.without(target)).cue(Leave(figure.serial, timeline, not animation))


def finish_entries(state: State) -> Step:
    """At the end of a batch: stack the new figures, and play the entries that still stand."""
    step = Step(state)
    if state.stage.displaced:
        step = step.on(replace(state.stage, displaced={}))
    new = {t: figure for t, figure in state.stage.targets.items() if figure.is_new}
    serials = sorted(figure.serial for figure in new.values())
    stacked = sorted(new, key=lambda t: _ARRIVALS.index(t) if t in _ARRIVALS else len(_ARRIVALS))
    for target, arrival in zip(stacked, serials, strict=True):
        figure = new[target]
        pose = figure.pose
        if entry := figure.entry:
            if entry.animation:
                notices = absolute_notice(entry.animation, pose)
                step = step.cue(*(notice.at(*figure.origin) for notice in notices))
                timeline, pose = entry.animation.play(pose)
            else:
                fade = {"alpha": pose.rest.alpha} if entry.fades else {}
                timeline = tween({"alpha": 0.0}, fade, entry.duration, entry.ease)
            partner = None if entry.animation else entry.replaces
            duration = max(timeline.duration, 0.0 if entry.fades else entry.duration)
            step = step.cue(
                Enter(figure.serial, timeline, partner), Hold(duration, entry.continues)
            )
        step = step.put(target, replace(figure, arrival=arrival, pose=pose, entry=None))
    return step


def written_transform(step: Step, line: Line) -> tuple[Step, Fields]:
    """The line's `-transform`. A faulty one is reported, and the line plays without it."""
    if "transform" not in line:
        return step, {}
    try:
        fields, warnings = transform_in(line.raw("transform"))
    except GameError as error:
        return step.cue(error.diagnostic), {}
    return step.cue(*warnings), fields


def animation_named(step: Step, line: Line, name: str) -> tuple[Step, Animation | None]:
    """That animation. A faulty one is reported, and the line plays without it."""
    if not name:
        return step, None
    try:
        animation, warnings = line.library.animation(name)
    except GameError as error:
        return step.cue(error.diagnostic), None
    return step.cue(*warnings), animation


def _check_room(step: Step, target: str) -> None:
    targets = step.stage.targets
    figures = len(targets) - (BACKGROUND in targets) - (CAMERA in targets)
    if target != BACKGROUND and target not in targets and figures >= limits.FIGURES:
        message = f"the stage already holds {limits.FIGURES} figures, so this one does not enter"
        raise fault("too-large", message, "use an -id again, or clear those that have left")


def _blend_partner(old: Figure | None, new: Figure) -> int | None:
    """Two images in one pose cross-blend, so that the body they share never turns see-through."""
    if old is None or old.character or new.character or old.exit:
        return None
    if (old.position, old.fit, old.pose.rest) != (new.position, new.fit, new.pose.rest):
        return None
    return old.entry.replaces if old.entry else old.serial
