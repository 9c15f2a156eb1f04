"""`character`: a figure built from parts."""

from dataclasses import replace

from webgal_py.character.items import split_items, split_look
from webgal_py.story import moves, placement
from webgal_py.story.cues import Switch
from webgal_py.story.state import Character, State
from webgal_py.story.step import Line, Step

BLEND_MS = 150.0
TRANSFORM_MS = 500.0


def character(state: State, line: Line) -> Step:
    """Enter, switch or move a character; a name holds at most one target."""
    name, written = split_look(line.content)
    name = line.library.character_named(name) if line.content else ""
    if placement.is_removal(line):
        return placement.remove(Step(state), line, _leaving(state, line, name))

    template, warnings = line.library.template(name)
    current = state.stage.target_of(name)
    worn = state.stage.targets[current].character if current else None
    written = (*split_items(line.text("preset")), *written)
    look = Character(name, line.library.dressed(name, worn.items if worn else None, written))
    step = Step(state, warnings).cue(*line.library.missing_parts(template, look.items))

    target = placement.target_of(line) or current or "fig-center"
    if target == current:
        return _switch(step, line, target, look)
    if current:
        step = placement.leave(step, line, current)
    return placement.enter(step, line, target, look, template.transform)


def _leaving(state: State, line: Line, name: str) -> list[str]:
    """That character; with no name, the one that the line points at, else all of them."""
    standing = {t: f.character.name for t, f in state.stage.targets.items() if f.character}
    if name:
        return [target for target, holder in standing.items() if holder == name]
    return [target for target in standing if placement.target_of(line) in (None, target)]


def _switch(step: Step, line: Line, target: str, look: Character) -> Step:
    """Only the picture changes. What the line says besides goes on top."""
    figure = step.stage.targets[target]
    position = placement.position_of(line) or figure.position
    step = step.put(target, replace(figure, character=look, position=position, origin=line.origin))
    blend = line.number("duration", BLEND_MS)
    glide = line.number("duration", 0.0) if position != figure.position else None
    step = step.cue(Switch(figure.serial, blend, glide))

    step, fields = placement.written_transform(placement.restyle(step, line, target), line)
    if fields:
        step = moves.tween_to(step, line, target, fields, line.number("duration", TRANSFORM_MS))
    step, animation = placement.animation_named(step, line, line.text("enter"))
    if animation:
        step = moves.animate(step, line, target, animation, parallel=bool(fields))
    return step.holding_once(line.hold(blend))
