"""Animation."""

import math
from dataclasses import replace
from typing import NamedTuple

from webgal_py.script.values import to_text
from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import Animated, Frozen, LookChanged, Resumed
from webgal_py.skills.geometry import bounded
from webgal_py.skills.language.signature import NEXT_STEP, ArgNodes, Delay, NameArg, Wake, trigger
from webgal_py.skills.language.syntax import CallNode
from webgal_py.skills.state import UNIT, ClipState, Crossfade, LinearClock, units
from webgal_py.skills.triggers import blocks
from webgal_py.skills.triggers.blocks import KEYFRAMES, VARIABLES, Keyframe, Variable


class Speed(NamedTuple):
    s: float = 1.0
    skill: bool = False


class PlayMode(NamedTuple):
    mode: int
    ms: float = 300.0


class AdjustDuration(NamedTuple):
    pass


class AnimationTrigger(NamedTuple):
    name: str
    value: bool = True


def _flag_variable(name: str, value: bool) -> Variable:
    return Variable(name, value)


def play(
    run: TriggerRun, name: str, start: float = 0.0, speed: float = 1.0, fade: float = 0.0
) -> float:
    """Gives its length."""
    sim, body, now = run.sim, run.body, run.sim.now
    character = "" if run.instance.bullet else run.owner.record.character
    sim.spend_on_name(name)
    clip, old = sim.source.clip(name, character), body.clip
    body.crossfade = None
    if old and fade > 0:
        stopped = replace(old, progress=LinearClock(old.progress.at(now), 0))
        body.crossfade = Crossfade(stopped, fade, LinearClock(0, UNIT, now))
    begun = units(clip.length * max(0.0, min(start, 1.0)))
    progress = LinearClock(begun, units(max(0.0, speed)), now)
    body.clip = ClipState(name, clip.kind, clip.length, clip.loops, progress)
    sim.emit(Animated(sim.time, run.owner.name, name))
    if clip.kind == "look":
        apply_look(run, run.owner, name)
    if "animationevent" in run.instance.program.uses:
        run.instance.data = replace(run.instance.data, has_animated=True)
    sim.wake_triggers(run.owner, "animationevent", "lockframe")
    return clip.length


@trigger({"speed": Speed, "playmode": PlayMode, "adjustduration": AdjustDuration})
def animation(run: TriggerRun, name: NameArg, t: Delay = 0.0, from_: float = 0.0) -> None:
    """Plays an animation, starting at the fraction `from`. `speed` with `skill` also sets the
    instance's speed. A `playmode` other than 0 crossfades. `adjustduration()` makes the section as
    long as the animation.
    """
    speed, mode = run.option(Speed) or Speed(), run.option(PlayMode)
    length = play(run, name, from_, speed.s, mode.ms if mode and mode.mode else 0.0)
    if speed.skill:
        run.instance.set_speed(speed.s)
    if run.options(AdjustDuration):
        run.instance.length = length


@trigger()
def animation_speed(run: TriggerRun, t: Delay, s: float, skill: bool = False) -> None:
    """Sets the speed of the current animation and, with `skill`, that of the instance."""
    _set_clip_speed(run, s)
    if skill:
        run.instance.set_speed(s)


def _without_the_old_flag(node: CallNode) -> ArgNodes:
    written = node.arguments
    return (written[0], *written[2:]) if len(written) == 10 else written


@trigger(KEYFRAMES, reshape=_without_the_old_flag, cleans_up=True)
def lock_frame(
    run: TriggerRun,
    t: Delay,
    s: float,
    hold: float,
    anim: float = 1.0,
    ramp: float = 0.0,
    skill: bool = False,
    fx: float = 1.0,
    move: float = 1.0,
    rate: float = 1.0,
) -> Wake | None:
    """Hit-stop. The animation runs at speed `s` for `hold` ms, and then goes evenly to `anim` over
    `ramp` ms; keyframes give that ramp as a share of the final speed. With `skill`, the speeds of
    its effects, its `curvemove` and the instance go the same way, to `fx`, `move` and `rate`.
    """
    sim, instance, held = run.sim, run.instance, math.ceil(hold)
    if run.is_first:
        sim.emit(Frozen(sim.time, run.owner.name))
    is_held = run.steps < held and not run.is_cut
    passed = 1.0 if run.is_cut else 0.0 if is_held else blocks.share(run.steps - held, ramp)
    keyframes = [] if is_held or passed >= 1 else run.options(Keyframe)
    if not is_held and run.memory.gain("resumed", 1.0):
        sim.emit(Resumed(sim.time, run.owner.name))

    def towards(final: float) -> float:
        speed = (
            blocks.on_curve(keyframes, passed) * final if keyframes else s + (final - s) * passed
        )
        return max(0.0, bounded(speed))

    _set_clip_speed(run, towards(anim))
    if skill:
        instance.set_speed(towards(rate))
        if towards(fx) != instance.data.effect_speed:
            sim.spend(sim.effects.set_speed(instance.serial, towards(fx), sim.now))
        instance.data = replace(instance.data, effect_speed=towards(fx), move_speed=towards(move))
    return Wake(steps=held - run.steps) if is_held else NEXT_STEP if passed < 1 else None


@trigger(
    {
        "float": blocks.number_variable,
        "int": blocks.whole_variable,
        "bool": _flag_variable,
        "trigger": AnimationTrigger,
    }
)
def animation_parameter(run: TriggerRun, t: Delay = 0.0) -> None:
    """Stores values on the owner. A character puts on the preset `name_value` or, unless the value
    is false, `name`. A true `trigger` plays the animation `name`.
    """
    for name, value in run.options(Variable):
        run.owner.parameters[name] = value
        if not apply_look(run, run.owner, f"{name}_{to_text(value)}") and value is not False:
            apply_look(run, run.owner, name)
    for name, is_set in run.options(AnimationTrigger):
        run.owner.parameters[name] = is_set
        if is_set:
            play(run, name)


@trigger(VARIABLES)
def animation_event(
    run: TriggerRun, anim: NameArg, at: float, msg: str, t: Delay = 0.0
) -> Wake | None:
    """Once the animation of that name, or of that kind, reaches the fraction `at`, sets the
    variables and posts `msg` to this instance. One that an earlier skill left finished does not
    count.
    """
    clip = run.body.clip
    if clip and (clip.loops or clip.progress.at(run.sim.now) < units(clip.length)):
        run.memory["sawOnePlay"] = 1.0
    if not (run.memory["sawOnePlay"] or run.instance.data.has_animated):
        return Wake(sectional=True)
    if clip is None or anim.casefold() not in (clip.name.casefold(), clip.kind):
        return Wake(sectional=True)
    mark = units(clip.length * min(at, 1.0))
    if clip.progress.at(run.sim.now) < mark:
        return Wake(steps=clip.progress.steps_until(mark, run.sim.now), sectional=True)
    run.instance.assign(dict(run.options(Variable)))
    run.instance.post(msg)
    return None


def _set_clip_speed(run: TriggerRun, speed: float) -> None:
    clip, rate = run.body.clip, units(max(0.0, speed))
    if clip and clip.progress.rate != rate:
        run.body.clip = replace(clip, progress=clip.progress.at_rate(rate, run.sim.now))
        run.sim.wake_triggers(run.owner, "animationevent", "lockframe")


def apply_look(run: TriggerRun, owner: Actor, name: str) -> bool:
    """False if it has no such preset or part."""
    sim = run.sim
    sim.spend(20)
    items = sim.source.with_look(owner.record.character, owner.items, name)
    if items is not None and items != owner.items:
        owner.items = items
        sim.emit(LookChanged(sim.time, owner.name, items))
    return items is not None
