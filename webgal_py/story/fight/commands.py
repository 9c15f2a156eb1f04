"""`combatant`, `castSkill`, `skillMessage`, `onSkillMessage`, and `wait` during a fight."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, fault, quoted, suggest, warning
from webgal_py.project import limits
from webgal_py.script.values import parse_number
from webgal_py.skills.engine.orders import (
    AddCombatant,
    CastSkill,
    Order,
    RemoveCombatant,
    SendMessage,
)
from webgal_py.skills.segment import Until
from webgal_py.skills.state import Binding, Fight
from webgal_py.story.cues import FightChanged, Hold
from webgal_py.story.fight.figure_sync import follow_stage
from webgal_py.story.fight.figures import home_of, items_of
from webgal_py.story.fight.messages import deliver
from webgal_py.story.fight.segments import run_segment
from webgal_py.story.jumps import to_label
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step


def combatant(state: State, line: Line) -> Step:
    step = follow_stage(Step(state), line)
    if line.flag("clear"):
        return _clear(step, line)
    fight = step.state.fight or Fight()
    order = _add_order(step, line, fight)
    if not fight.is_on:  # A new fight, with its own clock and its own dice.
        fresh = Fight(fight.combatants, bindings=fight.bindings)
        step = Step(step.state._replace(fight=fresh), step.cues)
        step = step.cue(*line.library.skills.catalog.problems)
    if "dead" in line and order.death_skill is not None:
        try:
            line.library.skills.catalog.castable(order.death_skill)
        except GameError as error:
            step = step.cue(error.diagnostic)
    return run_segment(step, line, [order])


def cast_skill(state: State, line: Line) -> Step:
    step = follow_stage(Step(state), line)
    try:
        row = line.library.skills.catalog.castable(skill_id(line.content))
        caster = _name_of(step, line.text("caster"), "-caster")
        target = _name_of(step, line.text("target"), "-target") if "target" in line else None
    except GameError as error:
        step = step.cue(error.diagnostic)
        return step if line.flag("next") else step.cue(Hold(0.0, continues=True))
    order = CastSkill(row.id, caster, target)
    if line.flag("next"):
        return run_segment(step, line, [order])
    return _take_time(step, line, [order], "cast")


def wait(state: State, line: Line, duration: float) -> Step:
    return _take_time(follow_stage(Step(state), line), line, [], round(duration))


def skill_message(state: State, line: Line) -> Step:
    step = follow_stage(Step(state), line)
    owner = _name_of(step, line.text("target"), "-target") if "target" in line else None
    return run_segment(step, line, [SendMessage(line.content, owner)]) if step.state.fight else step


def on_skill_message(state: State, line: Line) -> Step:
    """With no label, the message is no longer bound."""
    fight, message, label = state.fight or Fight(), line.content, line.text("label")
    bindings = [binding for binding in fight.bindings if binding.message != message]
    if label:
        to_label(state, label, line.library)  # A slip is best reported on the line that has it.
        bindings.append(Binding(message, state.cursor.scene, label))
    if len(bindings) > limits.FIGHT_BINDINGS:
        problem = f"more than {limits.FIGHT_BINDINGS:,} messages would be bound"
        raise fault("too-large", problem, "unbind some: onSkillMessage with no -label")
    fight = replace(fight, bindings=tuple(sorted(bindings, key=lambda each: each.message)))
    return Step(state._replace(fight=fight if fight != Fight() else None))


def skill_id(text: str) -> int:
    number = parse_number(text) if text else None
    if number is None or not (0 <= number <= limits.SKILL_ID and number.is_integer()):
        message = f"{quoted(text)} is not the id of a skill"
        raise GameError(warning("unknown-skill", message, "give the id of a row in skills.json"))
    return int(number)


def _take_time(step: Step, line: Line, orders: list[Order], span: Until) -> Step:
    step = run_segment(step, line, orders, span)
    segment = next(cue.segment for cue in reversed(step.cues) if isinstance(cue, FightChanged))
    hold = Hold(segment.real_length, continues=True, blocking=line.flag("nobreak"), is_fight=True)
    return deliver(step.cue(hold), line.library)


def _clear(step: Step, line: Line) -> Step:
    """With no name, the whole fight ends, and its bindings with it."""
    fight = step.state.fight or Fight()
    everyone = [each.name for each in fight.combatants]
    names = [_name_of(step, line.content, "combatant")] if line.content else everyone
    if names:
        step = run_segment(step, line, [RemoveCombatant(name, forget=True) for name in names])
    if len(names) < len(everyone):
        return step
    rest = Fight(bindings=fight.bindings) if line.content and fight.bindings else None
    return Step(step.state._replace(fight=rest), step.cues)


def _add_order(step: Step, line: Line, fight: Fight) -> AddCombatant:
    name, figures = line.content, step.stage.figures
    known = next((c for c in fight.combatants if c.name == name and c.is_present), None)
    target = known.target if known else step.stage.resolve(name)
    if target is None or target not in figures:
        names = [*figures, *(f.character.name for f in figures.values() if f.character)]
        hint = suggest(name, names, "show the figure first, with character or changeFigure")
        raise GameError(warning("unknown-target", f"no figure is called {quoted(name)}", hint))
    # One figure is one combatant, whichever of its names a line uses.
    name = next((c.name for c in fight.combatants if c.target == target and c.is_present), name)
    if len(fight.combatants) >= limits.COMBATANTS and fight.combatant(name) is None:
        message = f"a fight may have {limits.COMBATANTS:,} combatants"
        raise fault("too-large", message, "take some out, with -clear")

    def amount(key: str) -> float | None:
        if key in line and parse_number(line.text(key)) is None:
            message = f"-{key} needs a number, not {quoted(line.text(key))}"
            raise GameError(warning("bad-number", message, "put a variable in braces: {name}"))
        return line.number(key) if key in line else None

    figure = figures[target]
    return AddCombatant(
        *(name, target, home_of(figure, line.library.game.stage_size)),
        character=figure.character.name if figure.character else "",
        items=items_of(figure),
        camp=line.text("camp"),
        hp=amount("hp"),
        mp=amount("mp"),
        max_hp=amount("maxHp"),
        max_mp=amount("maxMp"),
        radius=amount("radius"),
        birth_skill=skill_id(line.text("born")) if "born" in line else None,
        death_skill=skill_id(line.text("dead")) if "dead" in line else None,
    )


def _name_of(step: Step, name: str, role: str) -> str:
    fight = step.state.fight or Fight()
    if found := fight.combatant(name):
        return found.name
    message = f"there is no combatant {quoted(name)}" if name else f"{role} is missing"
    names = [each.name for each in fight.combatants]
    hint = suggest(name, names, f'enrol it first: "combatant:{name[:40] or "yuki"} -hp=100;"')
    raise GameError(warning("unknown-combatant", message, hint))
