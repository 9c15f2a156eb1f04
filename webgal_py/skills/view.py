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
    Tint,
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
    camp: str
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
    offset: Vec  # from that bone, in the world's frame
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
        owned.setdefault(instance.errand.owner, []).append(instance)
    present = [combatant for combatant in fight.combatants if combatant.is_present]
    bearings = {combatant.name: combatant.bearing for combatant in present}
    bullets = {each.errand.serial: each.bullet for each in fight.instances if each.bullet}
    return FightView(
        fight.time,
        tuple(_combatant(each, owned.get(each.name, [])) for each in present),
        tuple(_effect(each, bearings, bullets) for each in fight.effects),
        tuple(_bullet(i, i.bullet) for i in fight.instances if i.bullet and i.flown < 1),
    )


def facing_of(record: Combatant) -> int:
    across = sine_and_cosine(record.bearing.angles.y)[0]
    return record.facing if abs(across) < 1e-6 else 1 if across > 0 else -1


def _combatant(record: Combatant, instances: list[LiveInstance]) -> CombatantView:
    bearing = record.bearing
    return CombatantView(
        name=record.name,
        target=record.target,
        camp=record.camp,
        is_alive=record.phase != "dying",
        hp=record.hp.now,
        max_hp=record.hp.full,
        mp=record.mp.now,
        max_mp=record.mp.full,
        shield=record.shield,
        states=record.states,
        buffs=tuple(_buff(each) for each in instances if each.errand.role == "buff"),
        shows_bars=record.phase != "born",
        marks=tuple(each.notes.stored for each in instances if each.notes.stored),
        tints=_tints(bearing.tints),
        position=bearing.position,
        displacement=bearing.position.minus(Vec(record.home)),
        pitch=bearing.angles.x,
        yaw=bearing.angles.y,
        roll=bearing.angles.z,
        first_facing=record.facing,
        facing=facing_of(record),
        animation=_animation(bearing),
        items=record.items,
        parameters=dict(record.parameters),
    )


def _buff(instance: LiveInstance) -> BuffView:
    errand, total = instance.errand, instance.duration
    left = max(0.0, total - instance.steps) if total else None
    return BuffView(errand.row, errand.label, errand.icon, left, total)


def _tints(tints: tuple[Tint, ...]) -> tuple[TintView, ...]:
    """One for each path: the newest passing one, else the one that stays."""
    shown = {tint.path: tint for tint in sorted(tints, key=lambda tint: tint.passing)}
    return tuple(TintView(path, _color(tint), tint.additive) for path, tint in shown.items())


def _color(tint: Tint) -> Color:
    seconds = tint.clock.value / UNIT / 1000
    return Color(*(a + b * seconds for a, b in zip(tint.start, tint.change, strict=True)))


def _whole_tint(bearing: BodyState | None) -> TintView | None:
    return next(reversed(_tints(bearing.tints)), None) if bearing else None


def _animation(bearing: BodyState) -> AnimationView | None:
    fade = bearing.crossfade
    if bearing.clip is None or fade is None or fade.length <= 0:
        return _clip(bearing.clip) if bearing.clip else None
    blend = min(1.0, fade.clock.value / UNIT / fade.length)
    return _clip(bearing.clip)._replace(previous=_clip(fade.previous), blend=blend)


def _clip(clip: ClipState) -> AnimationView:
    progress = clip.progress.value / UNIT
    progress = progress % clip.length if clip.loops and clip.length else min(progress, clip.length)
    return AnimationView(clip.name, clip.kind, progress, clip.length)


def _effect(
    effect: Effect, actors: Mapping[str, BodyState], bullets: Mapping[int, BodyState]
) -> EffectView:
    bullet = bullets.get(effect.instance) if effect.follows == "bullet" else None
    carrier = actors.get(effect.actor) if effect.follows == "actor" else bullet
    position, offset = effect.position, effect.offset
    if carrier:
        offset = offset.turned(carrier.angles.y)
        position = carrier.position.plus(bone_offset(effect.bone)).plus(offset)
    return EffectView(
        *(effect.key, effect.asset, position, effect.actor, effect.bone, offset),
        follows=carrier is not None,
        angles=effect.angles,
        scale=effect.scale,
        age=effect.age.value / UNIT,
        life=effect.life or None,
        tint=_whole_tint(bullet),
    )


def _bullet(instance: LiveInstance, bearing: BodyState) -> BulletView:
    errand = instance.errand
    asset = dict(errand.resources).get("emitEffect", "")
    launch = errand.launch or Launch(asset, errand.sender, instance.notes.aim, bearing.position)
    return BulletView(
        *(errand.serial, launch.asset, bearing.position, bearing.angles),
        shooter=launch.shooter,
        from_bone=launch.bone,
        victim=errand.owner,
        to_bone=instance.notes.aim,
        progress=instance.flown,
        tint=_whole_tint(bearing),
        animation=_animation(bearing),
    )
