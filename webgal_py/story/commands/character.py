"""`character`: a figure built from parts. Its template says whose rules it plays by."""

from dataclasses import replace

from webgal_py.character.items import Items, split_items
from webgal_py.character.layers import unfitting_warnings
from webgal_py.character.looks import LookReference
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.motion.transform import DEFAULT
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.story import animating, placement
from webgal_py.story.commands.command import PLACEMENT, TRANSFORM_FROM, Command, flags, texts
from webgal_py.story.cues import Leave, Reveal, Switch
from webgal_py.story.framing import framing_of, keep_on_stage, remember_framing
from webgal_py.story.library import Library
from webgal_py.story.state import Character, Figure, State
from webgal_py.story.step import Line, Step
from webgal_py.story.transitions import transition_faults, transition_of

BLEND_MS = 150.0
TRANSFORM_MS = GLIDE_MS = 500.0
_ARGUMENTS = PLACEMENT | texts("preset", "components", "framing") | TRANSFORM_FROM
_ARGUMENTS |= flags("flip", "glide")


@Command("character", Flow.CLICK, _ARGUMENTS, Meaning.CHARACTER, places="figure")
def character(state: State, line: Line) -> Step:
    step = Step(state, transition_faults(line))
    if placement.is_removal(line):
        return _remove(step, line)
    mention = line.library.mention(line.content)
    template, warnings = line.library.template(mention.name)
    mention = mention._replace(
        preset=mention.preset or line.text("preset"), components=_components(line, template)
    )
    show = _show_as_webgal if template.is_webgal else _show
    step = show(step.cue(*warnings), line, mention)
    switch = next((cue for cue in step.cues if isinstance(cue, Switch)), None)
    if switch and (transition := transition_of(line)):
        step = step.cue(Reveal(switch.serial, transition, line.origin))
        return step.holding_once(line.hold(transition.duration))
    return step


def look_warnings(library: Library, look: Character, written: Items) -> tuple[Diagnostic, ...]:
    """Of parts that have no file, and of written items that do not fit the rest of the look."""
    template = library.template(look.name).value
    unfitting = unfitting_warnings(template, look.items, written, flipped=look.flipped)
    return (*unfitting, *library.missing_parts(look))


def _show(step: Step, line: Line, mention: LookReference) -> Step:
    """Enter, switch or move a character; a name holds at most one target."""
    current = step.stage.target_of(mention.name)
    figure = step.stage.targets[current] if current else step.stage.displaced.get(mention.name)
    step, look = _look(step, line, mention, figure)
    step = _forget_displaced(step, mention.name)
    target = placement.target_of(line) or current or placement.CENTER
    if target == current:
        return _switch(step, line, target, look)
    if figure and line.flag("glide"):
        return _switch(placement.relocate(step, line, figure, current, target), line, target, look)
    if current:
        step = placement.leave(step, line, current)
    return _enter(step, line, target, look)


def _show_as_webgal(step: Step, line: Line, mention: LookReference) -> Step:
    """The line alone picks the target, so one character may stand in several."""
    stage = step.stage
    if line.flag("glide") and (stage.target_of(mention.name) or mention.name in stage.displaced):
        return _show(step, line, mention)
    target = placement.target_of(line) or placement.CENTER
    old = stage.targets.get(target)
    step, look = _look(step, line, mention, old)
    is_there = old and old.character and old.character.name == look.name
    if not (old and is_there and old.position == (placement.position_of(line) or "center")):
        return _enter(step, line, target, look)
    step = step.put(target, replace(old, source=look, origin=line.origin))
    step = placement.restyle(step.cue(Switch(old.serial, 0.0)), line, target)
    duration = line.number("enterDuration", line.number("duration"))
    step, has_moved = _transform(step, line, target, old, duration)
    if not has_moved and "transform" in line and "transformFrom" in line:
        return animating.tween_to(step, line, target, {}, duration)
    return step if has_moved else step.cue(line.hold(0.0))


def _forget_displaced(step: Step, name: str) -> Step:
    if name not in step.stage.displaced:
        return step
    others = {each: figure for each, figure in step.stage.displaced.items() if each != name}
    return step.on(replace(step.stage, displaced=others))


def _look(
    step: Step, line: Line, mention: LookReference, figure: Figure | None
) -> tuple[Step, Character]:
    """Edits apply to what that figure wears, if it is this character."""
    worn = figure.character if figure else None
    worn = worn if worn and worn.name == mention.name else None
    items, warnings = line.library.items_for(mention, worn and worn.items)
    flipped = line.flag("flip") if "flip" in line else bool(worn and worn.flipped)
    look = Character(mention.name, items, flipped)
    written = (*mention.components, *mention.items)
    return step.cue(*warnings, *look_warnings(line.library, look, written)), look


def _enter(step: Step, line: Line, target: str, look: Character) -> Step:
    own = line.library.template(look.name).value.transform
    position = placement.position_of(line) or "center"
    step, framing = framing_of(step, line, look, position, DEFAULT.updated(own))
    starting = {**own, **framing.fields}
    step = placement.enter(placement.displace(step, target), line, target, look, starting)
    entry = step.stage.targets[target].entry
    if entry and entry.animation and line.library.is_webgal(look.name):
        return step  # Its -enter has discarded the framing, as it does a -transform.
    return remember_framing(step, target, framing, placement.written_transform(step, line)[1])


def _transform(
    step: Step, line: Line, target: str, old: Figure, duration: float
) -> tuple[Step, bool]:
    """Play the line's `-framing`, with its `-transform` on top. False if nothing moves."""
    figure = step.stage.targets[target]
    look, worn = figure.character, old.character
    assert look and worn
    pose, shift = figure.pose.rest, figure.framing_shift
    step, framing = framing_of(step, line, look, figure.position, pose, shift)
    step, written = placement.written_transform(step, line)
    if fields := {**framing.fields, **written}:
        step = animating.tween_to(step, line, target, fields, duration)
    if framing.name:
        step = remember_framing(step, target, framing, written)
    elif (figure.position, look.flipped) != (old.position, worn.flipped) and "x" not in written:
        step = keep_on_stage(step, line, target, duration)
    return step, bool(fields) or step.stage.targets[target].pose != figure.pose


def _components(line: Line, template: CharacterTemplate) -> Items:
    """A bare `-components` is read as true and `-components=` as 0. Neither lists anything."""
    text = line.text("components")
    return () if text in ("true", "false", "0") and not template.knows(text) else split_items(text)


def _remove(step: Step, line: Line) -> Step:
    """Our characters go by name, or all at once. WebGAL's go one target at a time."""
    library, pointed = line.library, placement.target_of(line)
    standing = {t: f.character.name for t, f in step.stage.targets.items() if f.character}
    target = pointed or placement.CENTER
    holds_webgal = target in standing and library.is_webgal(standing[target])
    try:
        name = library.mention(line.content).name if line.content else ""
    except GameError as error:
        if holds_webgal:
            return _clear_as_webgal(step, line, target)
        if any(map(library.is_webgal, library.character_names())):  # Any word may stand there.
            return step.cue(replace(error.diagnostic, severity="warning"))
        raise
    step = _forget_displaced(step, name)
    if not (name or pointed):
        step = step.on(replace(step.stage, displaced={}))
    if name and not library.is_webgal(name):
        leaving = [each for each, holder in standing.items() if holder == name]
    elif name or pointed:
        leaving = [target] if target in standing else []
    else:
        leaving = [
            t for t, holder in standing.items() if t == target or not library.is_webgal(holder)
        ]
    if holds_webgal and leaving == [target]:
        return _clear_as_webgal(step, line, target)
    return placement.remove(step, line, leaving)


def _clear_as_webgal(step: Step, line: Line, target: str) -> Step:
    """The line lasts as long as the exit."""
    step = placement.leave(placement.restyle(step, line, target), line, target)
    exit_ = next(cue for cue in step.cues if isinstance(cue, Leave))
    return step.cue(line.hold(exit_.timeline.duration))


def _switch(step: Step, line: Line, target: str, look: Character) -> Step:
    """Only the picture changes. What the line says besides goes on top."""
    figure = step.stage.targets[target]
    position = placement.position_of(line) or figure.position
    step = step.put(target, replace(figure, source=look, position=position, origin=line.origin))
    blend = line.number("duration", BLEND_MS)
    glide = line.number("duration", GLIDE_MS if line.flag("glide") else 0.0)
    has_glide = position != figure.position
    start = figure.position if line.flag("glide") else ""
    step = step.cue(Switch(figure.serial, blend, glide if has_glide else None, start))

    step = placement.restyle(step, line, target)
    step, has_moved = _transform(step, line, target, figure, line.number("duration", TRANSFORM_MS))
    step, animation = placement.animation_named(step, line, line.text("enter"))
    if animation:
        step = animating.animate(step, line, target, animation, parallel=has_moved)
    return step.holding_once(line.hold(max(blend, glide) if has_glide else blend))
