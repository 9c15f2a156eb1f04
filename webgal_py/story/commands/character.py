"""`character`: a figure built from parts. Its template says whose rules it plays by."""

from dataclasses import replace

from webgal_py.character.items import Items, split_items
from webgal_py.character.looks import LookReference
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import GameError
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.story import animating, placement
from webgal_py.story.commands.command import PLACEMENT, Command, texts
from webgal_py.story.cues import Leave, Switch
from webgal_py.story.state import Character, State
from webgal_py.story.step import Line, Step

BLEND_MS = 150.0
TRANSFORM_MS = 500.0
_ARGUMENTS = PLACEMENT | texts("preset", "components", "transformFrom")


@Command("character", Flow.CLICK, _ARGUMENTS, Meaning.CHARACTER, places="figure")
def character(state: State, line: Line) -> Step:
    if placement.is_removal(line):
        return _remove(Step(state), line)
    mention = line.library.mention(line.content)
    template, warnings = line.library.template(mention.name)
    mention = mention._replace(
        preset=mention.preset or line.text("preset"), components=_components(line, template)
    )
    show = _show_as_webgal if template.is_webgal else _show
    return show(Step(state, warnings), line, mention)


def _show(step: Step, line: Line, mention: LookReference) -> Step:
    """Enter, switch or move a character; a name holds at most one target."""
    current = step.stage.target_of(mention.name)
    step, look = _look(step, line, mention, current)
    target = placement.target_of(line) or current or placement.CENTER
    if target == current:
        return _switch(step, line, target, look)
    if current:
        step = placement.leave(step, line, current)
    framing = line.library.template(look.name).value.transform
    return placement.enter(step, line, target, look, framing)


def _show_as_webgal(step: Step, line: Line, mention: LookReference) -> Step:
    """The line alone picks the target, so one character may stand in several."""
    target = placement.target_of(line) or placement.CENTER
    step, look = _look(step, line, mention, target)
    old = step.stage.targets.get(target)
    is_there = old and old.character and old.character.name == look.name
    if not (old and is_there and old.position == (placement.position_of(line) or "center")):
        return placement.enter(step, line, target, look)
    step = step.put(target, replace(old, source=look, origin=line.origin))
    step = placement.restyle(step.cue(Switch(old.serial, 0.0)), line, target)
    step, fields = placement.written_transform(step, line)
    if fields or ("transform" in line and "transformFrom" in line):
        duration = line.number("enterDuration", line.number("duration"))
        return animating.tween_to(step, line, target, fields, duration)
    return step.cue(line.hold(0.0))


def _look(
    step: Step, line: Line, mention: LookReference, target: str | None
) -> tuple[Step, Character]:
    """Edits apply to what the character wears at that target, if it is there."""
    figure = step.stage.targets.get(target) if target else None
    worn = figure.character if figure else None
    present = worn.items if worn and worn.name == mention.name else None
    items, warnings = line.library.items_for(mention, present)
    missing = line.library.missing_parts(line.library.template(mention.name).value, items)
    return step.cue(*warnings, *missing), Character(mention.name, items)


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
    glide = line.number("duration", 0.0) if position != figure.position else None
    step = step.cue(Switch(figure.serial, blend, glide))

    step, fields = placement.written_transform(placement.restyle(step, line, target), line)
    if fields:
        step = animating.tween_to(step, line, target, fields, line.number("duration", TRANSFORM_MS))
    step, animation = placement.animation_named(step, line, line.text("enter"))
    if animation:
        step = animating.animate(step, line, target, animation, parallel=bool(fields))
    return step.holding_once(line.hold(blend))
