"""What holds for every batch that the runner gives, and so must for one that a file gives."""

from itertools import pairwise

from webgal_py.story.runner import Batch, Halt, forced_halt
from webgal_py.story.state import BACKGROUND, CAMERA, Figure, Intro, Stage, State


def broken_rule(batch: Batch, before: State) -> str | None:
    """What is shared with the state before has been looked at already."""
    state = batch.state
    forced = forced_halt(state)
    if batch.halt not in ((forced,) if forced else (Halt.CLICK, Halt.TIME)):
        return "its halt contradicts its state"
    if (state.choice is not None) + (state.question is not None) + state.ended > 1:
        return "it waits for two things at once"
    choice, cover = state.choice, state.cover
    if choice and choice is not before.choice and not any(o.enabled for o in choice.options):
        return "no option of its choice can be picked"
    if choice and choice.default >= len(choice.options):
        return "its choice's default is not one of the options"
    if choice and choice.timeout and not choice.options[choice.default].enabled:
        return "its choice's default cannot be picked"
    if isinstance(cover, Intro) and (cover.shown or 0) > len(cover.lines):
        return "its intro shows more lines than it has"
    return None if state.stage is before.stage else _on_stage(state.stage, before.stage)


def _on_stage(stage: Stage, before: Stage) -> str | None:
    if CAMERA not in stage.targets:
        return "its stage has no camera"
    serials = [*(figure.serial for figure in stage.targets.values()), *stage.particles.values()]
    if len(set(serials)) < len(serials) or max(serials) > stage.last_serial:
        return "its serials clash"
    for target, figure in stage.targets.items():
        old = before.targets.get(target)
        if figure is not old and (problem := _of_figure(target, figure, old)):
            return problem
    return None


def _of_figure(target: str, figure: Figure, old: Figure | None) -> str | None:
    if not (old and old.held is figure.held and old.loops is figure.loops):
        tracks = (keys for each in (*figure.held, *figure.loops) for keys in each.tracks.values())
        if any(a.time > b.time for keys in tracks for a, b in pairwise(keys)):
            return "an animation's times run backwards"
        if any(loop.duration <= 0 for loop in figure.loops):
            return "a loop takes no time"
    if target == CAMERA:
        is_bare = not (figure.serial or figure.source)
        return None if is_bare else "its camera is a figure"
    if not (target and figure.arrival):
        return "a figure has no target or has not arrived"
    if figure.source is None:
        return "a figure needs either a file or a character"
    if figure.character and target == BACKGROUND:
        return "a character is the background"
    return None
