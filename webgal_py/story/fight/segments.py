"""Runs a segment, and writes what the story can see of it into the stage."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.motion.animation import Animation, AnimationFrame
from webgal_py.motion.easing import ease_named
from webgal_py.motion.timeline import tween
from webgal_py.project import limits
from webgal_py.skills import events
from webgal_py.skills.engine.orders import Order
from webgal_py.skills.segment import FightSegment, Until
from webgal_py.skills.state import Combatant, Fight, ScriptPosition
from webgal_py.skills.view import facing_of
from webgal_py.story.cues import Animate, FightChanged, StageCue, Switch
from webgal_py.story.fight.figures import items_of, target_of
from webgal_py.story.placement import leave
from webgal_py.story.skill_library import SkillLibrary
from webgal_py.story.state import Character, Figure
from webgal_py.story.step import Line, Step

_MOVE_MS = 300.0


def run_segment(step: Step, line: Line, orders: Sequence[Order], span: Until = 0) -> Step:
    skills = line.library.skills
    segment = skills.segment(step.state.fight or Fight(), tuple(orders), span)
    changes = _StageChanges(Step(step.state), line, segment)
    fight = changes.settle()
    state = changes.step.state._replace(fight=fight if fight != Fight() else None)
    outcome = tuple(sorted(changes.outcome, key=lambda timed: timed[0]))
    problems = dict.fromkeys(
        (*segment.problems, *missing_assets(segment, skills), *changes.problems)
    )
    fought = FightChanged(segment, step.stage, outcome, tuple(changes.looks))
    return Step(state, (*step.cues, fought, *problems))


def placed_at(figure: Figure, spot: ScriptPosition) -> Figure:
    base, rest = figure.pose
    pose = figure.pose._replace(base=base._replace(x=spot.base), rest=rest._replace(x=spot.rest))
    return replace(figure, position=spot.position, pose=pose)


def missing_assets(segment: FightSegment, skills: SkillLibrary) -> Iterator[Diagnostic]:
    wanted: dict[tuple[Callable[[str], tuple[Diagnostic, ...]], str], None] = {}
    for event in segment.events:
        if isinstance(event, events.SoundStarted):
            wanted[skills.missing_sound, event.asset] = None
        elif isinstance(event, events.EffectSpawned | events.Launched):
            wanted[skills.missing_picture, event.asset] = None
        elif isinstance(event, events.Started) and event.role == "buff":
            icon = skills.catalog.rows[event.skill].resources.get("icon", "")
            wanted[skills.missing_picture, icon] = None
        elif isinstance(event, events.Animated):
            wanted[skills.broken_animation, event.animation] = None
    for faults_of, name in islice(wanted, limits.FILES_READ_AHEAD):
        yield from faults_of(name)


def _mirrored(animation: Animation) -> Animation:
    def flipped(frame: AnimationFrame) -> AnimationFrame:
        fields = {k: -v if k in ("x", "rotation") else v for k, v in frame.fields.items()}
        return replace(frame, fields=fields)

    return replace(animation, frames=tuple(map(flipped, animation.frames)))


class _StageChanges:
    def __init__(self, step: Step, line: Line, segment: FightSegment) -> None:
        self.step, self._line, self._segment = step, line, segment
        self.outcome: list[tuple[float, StageCue]] = []
        self.looks: list[tuple[float, int, Character]] = []
        self.problems: list[Diagnostic] = []

    def settle(self) -> Fight:
        segment, removed_at = self._segment, {}
        for event in segment.events:
            if isinstance(event, events.GfxMessage):
                self._animate(event)
            elif isinstance(event, events.Removed):
                removed_at[event.actor] = event.time
        were_present = {each.name for each in segment.before.combatants if each.is_present}
        combatants = []
        for combatant in segment.after.combatants:
            target = target_of(combatant, self.step.stage)
            if target and combatant.is_present:
                self._sync_items(combatant, target)
                combatant = self._let_move(combatant, target)
            elif target and combatant.phase == "dead" and combatant.name in were_present:
                self._remove(target, removed_at.get(combatant.name, segment.after.time))
            combatants.append(combatant)
        is_unchanged = tuple(combatants) == segment.after.combatants
        return (
            segment.after if is_unchanged else replace(segment.after, combatants=tuple(combatants))
        )

    def _animate(self, event: events.GfxMessage) -> None:
        stage, skills = self.step.stage, self._line.library.skills
        combatant = self._segment.after.combatant(event.target)
        target = (combatant and target_of(combatant, stage)) or stage.resolve(event.target)
        if (
            combatant
            and not (self._segment.before.combatant(combatant.name) or combatant).is_present
        ):
            combatant = None  # The figure of one who has left is an onlooker.
        if target is None:
            message = f"a skill names {quoted(event.target)}, and nothing on stage is called that"
            hint = suggest(event.target, stage.targets, "name a figure, bg-main or stage-main")
            self.problems.append(warning("unknown-target", message, hint))
            return
        figure, due = stage.targets[target], self._segment.real_time(event.time)
        look, name = figure.character, event.message
        kind = skills.clip(name, look.name if look else "").kind
        self.problems += skills.broken_animation(name)
        if animation := skills.keyframes(name, kind):
            if combatant and kind == "built-in" and facing_of(combatant) < 0:
                animation = _mirrored(animation)
            timeline, pose = animation.play(figure.pose)
            self.step = self.step.put(target, replace(figure, pose=pose, held=()))
            self.outcome.append((due, Animate(figure.serial, timeline)))
        elif look and not combatant and (items := skills.with_look(look.name, look.items, name)):
            self.step = self.step.put(target, replace(figure, source=look._replace(items=items)))
            self.looks.append((due, figure.serial, look))

    def _sync_items(self, combatant: Combatant, target: str) -> None:
        figure = self.step.stage.targets[target]
        if figure.character and combatant.items != items_of(figure):
            look = figure.character._replace(items=combatant.items)
            self.step = self.step.put(target, replace(figure, source=look))

    def _let_move(self, combatant: Combatant, target: str) -> Combatant:
        """The script's move that has waited for the move agent."""
        spot, figure = combatant.pending_move, self.step.stage.targets[target]
        is_stuck = {"sleep", "fixedposition"} & {*combatant.states}
        if spot is None or is_stuck or not combatant.can_walk:
            return combatant
        self.step = self.step.put(target, placed_at(figure, spot))
        slide = tween({"x": figure.pose.rest.x}, {"x": spot.rest}, _MOVE_MS, ease_named(""))
        self.outcome.append(
            (self._segment.real_length, Animate(figure.serial, slide, parallel=True))
        )
        if spot.position != figure.position:
            self.outcome.append((self._segment.real_length, Switch(figure.serial, 0.0, _MOVE_MS)))
        return replace(combatant, pending_move=None)

    def _remove(self, target: str, time: int) -> None:
        state, cues = leave(Step(self.step.state), self._line, target)
        self.step = Step(state)
        for cue in cues:
            if isinstance(cue, Diagnostic):
                self.problems.append(cue)
            elif isinstance(cue, StageCue):
                self.outcome.append((self._segment.real_time(time), cue))
