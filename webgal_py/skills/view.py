"""A fight as the stage needs it: plain values, in metres, degrees and the fight's ms."""

from collections.abc import Collection, Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from webgal_py.script.values import Value
from webgal_py.skills.engine.bodies import Actor, Body
from webgal_py.skills.engine.runtime import Instance, Simulation
from webgal_py.skills.geometry import ZERO, Color, Vec, bone_offset, sine_and_cosine
from webgal_py.skills.state import (
    UNIT,
    BodyState,
    ClipKind,
    ClipState,
    Combatant,
    Effect,
    Fight,
    Launch,
    LiveInstance,
    TintState,
)

# At rest or running; both have the fields that a view reads.
_AnyBody = BodyState | Body
_AnyInstance = LiveInstance | Instance
_IS_TEMPORARY = attrgetter("temporary")


class TintView(NamedTuple):
    path: str  # a layer; empty is the whole figure
    color: Color
    additive: bool


class AnimationView(NamedTuple):
    name: str
    kind: ClipKind
    progress: float  # from 0 to `length`, after speed and hit-stop
    length: float
    previous: "AnimationView | None" = None  # held where it stopped, while it fades out
    blend: float = 1.0  # this one's share in that crossfade


class BuffView(NamedTuple):
    skill: int
    name: str
    icon: str
    left: float | None  # None where it has no limit
    total: float


class CombatantView(NamedTuple):
    name: str
    target: str
    is_alive: bool  # otherwise it is playing its death skill
    hp: float
    max_hp: float
    mp: float
    max_mp: float
    shield: float
    states: tuple[str, ...]
    buffs: tuple[BuffView, ...]
    shows_bars: bool
    marks: tuple[Vec, ...]  # stored positions
    tints: tuple[TintView, ...]
    position: Vec
    displacement: Vec  # from where the script has put it
    pitch: float
    yaw: float
    roll: float
    first_facing: int  # 1 is right and -1 is left
    facing: int  # where it differs from `first_facing`, the figure is mirrored
    animation: AnimationView | None
    items: tuple[str, ...]  # what a character wears now
    parameters: Mapping[str, Value]


class EffectView(NamedTuple):
    key: int  # the same for as long as it lives
    asset: str
    position: Vec
    actor: str  # on whose `bone` it appeared; empty for one that stands free or is on a bullet
    bone: str
    follows: bool
    angles: Vec
    scale: Vec
    age: float
    life: float | None  # None lasts as long as its instance
    tint: TintView | None  # that of its bullet


class BulletView(NamedTuple):
    key: int
    asset: str
    position: Vec
    angles: Vec  # its heading is the yaw, and it climbs where the pitch is negative
    shooter: str
    from_bone: str
    victim: str
    to_bone: str
    progress: float  # from 0 to 1
    tint: TintView | None
    animation: AnimationView | None


class FightView(NamedTuple):
    time: int = 0
    combatants: tuple[CombatantView, ...] = ()  # those on stage
    effects: tuple[EffectView, ...] = ()
    bullets: tuple[BulletView, ...] = ()


def view_of(fight: Fight | None) -> FightView:
    if fight is None:
        return FightView()
    present = [Actor(record) for record in fight.combatants if record.is_present]
    return _view(fight.time, 0, present, fight.instances, fight.effects)


def live_view(sim: Simulation) -> FightView:
    """The view of its snapshot, which would take several times as long to make."""
    present = {name: actor for name, actor in sim.actors.items() if actor.is_present}
    effects = sim.effects.shown(present, sim.now)
    return _view(sim.time, sim.now, present.values(), sim.instances.values(), effects)


def facing_of(record: Combatant) -> int:
    return _facing(record.body.angles.y, record.facing)


def _facing(yaw: float, first: int) -> int:
    across = sine_and_cosine(yaw)[0]
    return first if abs(across) < 1e-6 else 1 if across > 0 else -1


def _view(
    time: int,
    now: int,
    present: Collection[Actor],
    instances: Collection[_AnyInstance],
    effects: Iterable[Effect],
) -> FightView:
    """`now` is the step at which the clocks are read."""
    owned: dict[str, list[_AnyInstance]] = {}
    for instance in instances:
        owned.setdefault(instance.args.owner, []).append(instance)
    bodies = {actor.name: actor.body for actor in present}
    bullets = {each.args.serial: each.bullet for each in instances if each.bullet}
    return FightView(
        time,
        tuple([_combatant(actor, owned.get(actor.name, []), now) for actor in present]),
        tuple([_effect(effect, bodies, bullets, now) for effect in effects]),
        tuple([_bullet(i, i.bullet, now) for i in instances if i.bullet and i.flown < 1]),
    )


def _combatant(actor: Actor, instances: list[_AnyInstance], now: int) -> CombatantView:
    record, body = actor.record, actor.body
    (x, y, z), (pitch, yaw, roll) = body.position, body.angles
    buffs, marks = [], []
    for instance in instances:
        if instance.args.role == "buff":
            buffs.append(_buff(instance))
        if instance.data.stored:
            marks.append(instance.data.stored)
    return CombatantView(  # Naming so many arguments takes a tenth of a view's time.
        record.name,
        record.target,
        actor.phase != "dying",
        actor.hp.now,
        actor.hp.full,
        actor.mp.now,
        actor.mp.full,
        actor.shield,
        actor.states,
        tuple(buffs),
        actor.phase != "born",
        tuple(marks),
        _tints(body.tints, now),
        body.position,
        Vec(x - record.home, y, z),
        pitch,
        yaw,
        roll,
        record.facing,
        _facing(yaw, record.facing),
        _animation(body, now),
        actor.items,
        dict(actor.parameters),
    )


def _buff(instance: _AnyInstance) -> BuffView:
    args, total = instance.args, instance.duration
    left = max(0.0, total - instance.steps) if total else None
    return BuffView(args.row, args.label, args.icon, left, total)


def _tints(tints: tuple[TintState, ...], now: int) -> tuple[TintView, ...]:
    """One for each path: the newest temporary one, else the one that stays."""
    shown = {}
    for tint in sorted(tints, key=_IS_TEMPORARY):
        shown[tint.path] = TintView(tint.path, _color(tint, now), tint.additive)
    return tuple(shown.values())


def _color(tint: TintState, now: int) -> Color:
    seconds = tint.clock_at(now) / UNIT / 1000
    (red, green, blue, alpha), (r, g, b, a) = tint.start, tint.change
    return Color(red + r * seconds, green + g * seconds, blue + b * seconds, alpha + a * seconds)


def _whole_tint(body: _AnyBody, now: int) -> TintView | None:
    return next(reversed(_tints(body.tints, now)), None)


def _animation(body: _AnyBody, now: int) -> AnimationView | None:
    fade = body.crossfade
    if body.clip is None or fade is None or fade.length <= 0 or fade.is_over(now):
        return _clip(body.clip, body.clip.progress_at(now)) if body.clip else None
    previous = _clip(fade.previous, fade.previous.progress.value)
    blend = min(1.0, fade.clock.at(now) / UNIT / fade.length)
    return _clip(body.clip, body.clip.progress_at(now))._replace(previous=previous, blend=blend)


def _clip(clip: ClipState, clock: int) -> AnimationView:
    progress = clock / UNIT
    progress = progress % clip.length if clip.loops and clip.length else min(progress, clip.length)
    return AnimationView(clip.name, clip.kind, progress, clip.length)


def _effect(
    effect: Effect, actors: Mapping[str, Body], bullets: Mapping[int, _AnyBody], now: int
) -> EffectView:
    bullet = bullets.get(effect.instance) if effect.follows == "bullet" else None
    carrier = actors.get(effect.actor) if effect.follows == "actor" else bullet
    position = effect.position
    if carrier:
        position = carrier.position.plus(bone_offset(effect.bone))
        if effect.offset != ZERO:
            position = position.plus(effect.offset.turned(carrier.angles.y))
    return EffectView(
        effect.key,
        effect.asset,
        position,
        effect.actor,
        effect.bone,
        carrier is not None,
        effect.angles,
        effect.scale,
        effect.age.at(now) / UNIT,
        effect.life or None,
        _whole_tint(bullet, now) if bullet else None,
    )


def _bullet(instance: _AnyInstance, body: _AnyBody, now: int) -> BulletView:
    args = instance.args
    asset = dict(args.resources).get("emitEffect", "")
    launch = args.launch or Launch(asset, args.sender, instance.data.aim, body.position)
    return BulletView(
        *(args.serial, launch.asset, body.position, body.angles),
        shooter=launch.shooter,
        from_bone=launch.bone,
        victim=args.owner,
        to_bone=instance.data.aim,
        progress=instance.flown,
        tint=_whole_tint(body, now),
        animation=_animation(body, now),
    )
