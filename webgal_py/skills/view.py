"""A fight as the stage needs it: plain values, in metres, degrees and the fight's ms."""

from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.script.values import Value
from webgal_py.skills.geometry import Color, Vec, bone_offset, sine_and_cosine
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
    owned: dict[str, list[LiveInstance]] = {}
    for instance in fight.instances:
        owned.setdefault(instance.args.owner, []).append(instance)
    present = [combatant for combatant in fight.combatants if combatant.is_present]
    bodies = {combatant.name: combatant.body for combatant in present}
    bullets = {each.args.serial: each.bullet for each in fight.instances if each.bullet}
    return FightView(
        fight.time,
        tuple(_combatant(each, owned.get(each.name, [])) for each in present),
        tuple(_effect(each, bodies, bullets) for each in fight.effects),
        tuple(_bullet(i, i.bullet) for i in fight.instances if i.bullet and i.flown < 1),
    )


def facing_of(record: Combatant) -> int:
    across = sine_and_cosine(record.body.angles.y)[0]
    return record.facing if abs(across) < 1e-6 else 1 if across > 0 else -1


def _combatant(record: Combatant, instances: list[LiveInstance]) -> CombatantView:
    body = record.body
    return CombatantView(
        name=record.name,
        target=record.target,
        is_alive=record.phase != "dying",
        hp=record.hp.now,
        max_hp=record.hp.full,
        mp=record.mp.now,
        max_mp=record.mp.full,
        shield=record.shield,
        states=record.states,
        buffs=tuple(_buff(each) for each in instances if each.args.role == "buff"),
        shows_bars=record.phase != "born",
        marks=tuple(each.data.stored for each in instances if each.data.stored),
        tints=_tints(body.tints),
        position=body.position,
        displacement=body.position.minus(Vec(record.home)),
        pitch=body.angles.x,
        yaw=body.angles.y,
        roll=body.angles.z,
        first_facing=record.facing,
        facing=facing_of(record),
        animation=_animation(body),
        items=record.items,
        parameters=dict(record.parameters),
    )


def _buff(instance: LiveInstance) -> BuffView:
    args, total = instance.args, instance.duration
    left = max(0.0, total - instance.steps) if total else None
    return BuffView(args.row, args.label, args.icon, left, total)


def _tints(tints: tuple[TintState, ...]) -> tuple[TintView, ...]:
    """One for each path: the newest temporary one, else the one that stays."""
    shown = {tint.path: tint for tint in sorted(tints, key=lambda tint: tint.temporary)}
    return tuple(TintView(path, _color(tint), tint.additive) for path, tint in shown.items())


def _color(tint: TintState) -> Color:
    seconds = tint.clock.value / UNIT / 1000
    return Color(*(a + b * seconds for a, b in zip(tint.start, tint.change, strict=True)))


def _whole_tint(body: BodyState | None) -> TintView | None:
    return next(reversed(_tints(body.tints)), None) if body else None


def _animation(body: BodyState) -> AnimationView | None:
    fade = body.crossfade
    if body.clip is None or fade is None or fade.length <= 0:
        return _clip(body.clip) if body.clip else None
    blend = min(1.0, fade.clock.value / UNIT / fade.length)
    return _clip(body.clip)._replace(previous=_clip(fade.previous), blend=blend)


def _clip(clip: ClipState) -> AnimationView:
    progress = clip.progress.value / UNIT
    progress = progress % clip.length if clip.loops and clip.length else min(progress, clip.length)
    return AnimationView(clip.name, clip.kind, progress, clip.length)


def _effect(
    effect: Effect, actors: Mapping[str, BodyState], bullets: Mapping[int, BodyState]
) -> EffectView:
    bullet = bullets.get(effect.instance) if effect.follows == "bullet" else None
    carrier = actors.get(effect.actor) if effect.follows == "actor" else bullet
    position = effect.position
    if carrier:
        offset = effect.offset.turned(carrier.angles.y)
        position = carrier.position.plus(bone_offset(effect.bone)).plus(offset)
    return EffectView(
        *(effect.key, effect.asset, position, effect.actor, effect.bone),
        follows=carrier is not None,
        angles=effect.angles,
        scale=effect.scale,
        age=effect.age.value / UNIT,
        life=effect.life or None,
        tint=_whole_tint(bullet),
    )


def _bullet(instance: LiveInstance, body: BodyState) -> BulletView:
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
        tint=_whole_tint(body),
        animation=_animation(body),
    )
