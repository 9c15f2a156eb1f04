"""Keeps combatants with their figures when the script moves, changes or removes those."""

from contextlib import suppress
from dataclasses import replace

from webgal_py.diagnostics import GameError, warning
from webgal_py.project import limits
from webgal_py.skills.engine.orders import Order, RemoveCombatant, SyncFigure
from webgal_py.skills.state import Combatant, ScriptPosition
from webgal_py.story.cues import Animate, Cue, Enter, Switch
from webgal_py.story.fight.figures import home_of, items_of, target_of
from webgal_py.story.fight.segments import placed_at, run_segment
from webgal_py.story.placement import is_removal
from webgal_py.story.state import Figure, Stage
from webgal_py.story.step import Line, Step


def follow_stage(step: Step, line: Line, before: Stage | None = None) -> Step:
    """`before` is the stage that the line found, if the line may have tried to move a figure."""
    orders: list[Order] = []
    size = line.library.game.stage_size
    for combatant in step.state.fight.combatants if step.state.fight else ():
        if not combatant.is_present:
            continue
        target = target_of(combatant, step.stage)
        if target is None:
            if not (before and _trades_places(step, line, combatant.character)):
                orders.append(RemoveCombatant(combatant.name))
            continue
        old = None
        if before:
            old = before.displaced.get(combatant.character) or before.targets.get(combatant.target)
        if old and home_of(old, size) != home_of(step.stage.targets[target], size):
            step = _undo_move(step, combatant, target, old)
        figure = step.stage.targets[target]
        wanted = (target, home_of(figure, size), items_of(figure))
        if wanted != (combatant.target, combatant.home, combatant.items):
            orders.append(SyncFigure(combatant.name, *wanted))
    return run_segment(step, line, orders) if orders else step


def _trades_places(step: Step, line: Line, name: str) -> bool:
    """Whether she has lost her place to another, and the batch's next lines give her a new one."""
    if name not in step.stage.displaced or not line.flag("next"):
        return False
    scene, position = step.state.cursor
    for statement in line.library.scene(scene).statements[position : position + limits.FIGURES]:
        later = Line(statement, line.world)
        if later.command == "character" and not is_removal(later):
            with suppress(GameError):
                if line.library.mention(later.content).name == name:
                    return True
        if not later.flag("next"):
            break
    return False


def _undo_move(step: Step, combatant: Combatant, target: str, old: Figure) -> Step:
    """Undo a sideways move that it may not make; the rest of the line stands."""
    state = next((s for s in ("fixedposition", "sleep") if s in combatant.states), None)
    fight, figure = step.state.fight, step.stage.targets[target]
    if fight is None or (combatant.can_walk and not state):
        return step
    held = tuple(filter(lambda each: each.tracks, (each.without(["x"]) for each in figure.held)))
    step = step.put(target, replace(placed_at(figure, _position_of(old)), held=held))
    step = Step(step.state, tuple(_in_place(cue, figure.serial) for cue in step.cues))
    if state:
        message = f'{combatant.name} has the state "{state}", so it stays where it is'
        return step.cue(warning("move-refused", message, "move it once that state is over"))
    waiting = replace(combatant, pending_move=_position_of(figure))
    combatants = tuple(waiting if each is combatant else each for each in fight.combatants)
    return Step(step.state._replace(fight=replace(fight, combatants=combatants)), step.cues)


def _position_of(figure: Figure) -> ScriptPosition:
    return ScriptPosition(figure.position, figure.pose.base.x, figure.pose.rest.x)


def _in_place(cue: Cue, serial: int) -> Cue:
    if isinstance(cue, Animate | Enter) and cue.serial == serial:
        return replace(cue, timeline=cue.timeline.without(["x"]))
    return replace(cue, glide=None) if isinstance(cue, Switch) and cue.serial == serial else cue
