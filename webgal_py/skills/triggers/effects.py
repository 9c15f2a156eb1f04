"""Effects."""

from webgal_py.skills.engine.bodies import Actor
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import EffectSpawned
from webgal_py.skills.geometry import ONE, ZERO, Vec
from webgal_py.skills.language.signature import AssetArg, Delay, NameArg, trigger
from webgal_py.skills.state import Carrier, Effect, LinearClock, units
from webgal_py.skills.triggers.blocks import PLACEMENT, Placement

DEFAULT_MS = 1000.0


@trigger(PLACEMENT)
def self_effect(
    run: TriggerRun, fx: AssetArg, life: float, bone: NameArg, t: Delay = 0.0, attach: bool = True
) -> None:
    """Shows an effect at the owner's bone, which it follows if `attach` is true. A `life` of 0 or
    less is the impact's or the buff's duration, else as long as the instance runs.
    """
    show_on(run, None if run.instance.bullet else run.owner, fx, life, bone, attach)


@trigger(PLACEMENT)
def target_effect(
    run: TriggerRun, fx: AssetArg, life: float, bone: NameArg, t: Delay = 0.0, attach: bool = True
) -> None:
    """A `selfeffect` on the target, if there is one."""
    if target := run.instance.target:
        show_on(run, target, fx, life, bone, attach)


@trigger()
def scene_effect(
    run: TriggerRun,
    fx: AssetArg,
    life: float,
    pos: Vec = ZERO,
    t: Delay = 0.0,
    angles: Vec = ZERO,
    scale: Vec = ONE,
    rel_rot: bool = False,
) -> None:
    """Shows an effect that stays put, at an offset in the owner's frame. `relRot` adds the owner's
    angles to its own.
    """
    turned = angles.plus(run.body.angles) if rel_rot else angles
    _show(run, fx, life, run.body.at(pos), Placement(ZERO, turned, scale))


@trigger()
def stop_effect(run: TriggerRun, t: Delay = 0.0) -> None:
    """Removes the effects that this instance has shown."""
    run.sim.effects.remove(run.instance.serial)


@trigger()
def hit_effect(
    run: TriggerRun,
    fx: AssetArg,
    bone: NameArg,
    start: float,
    life: float,
    anim: NameArg,
    anim_time: float,
    delay: float = 0.0,
) -> None:
    """Styles later hits by setting `hitEffect`, `hitEffectBone`, `hitEffectStartTime`,
    `hitEffectDeleteTime`, `hitAnim`, `hitAnimTime` and `hitDelayTime`. It runs at time 0. A `life`
    or an `animTime` of 0 is 1000.
    """
    run.instance.assign(
        {
            "hitEffect": fx,
            "hitEffectBone": bone,
            "hitEffectStartTime": start,
            "hitEffectDeleteTime": life if life > 0 else DEFAULT_MS,
            "hitAnim": anim,
            "hitAnimTime": anim_time if anim_time > 0 else DEFAULT_MS,
            "hitDelayTime": delay,
        }
    )


def show_on(
    run: TriggerRun, actor: Actor | None, fx: str, life: float, bone: str, attach: bool
) -> None:
    """With no actor, on the instance's bullet, which has no bones."""
    placement = run.option(Placement) or Placement()
    body, bone = (actor.body, bone) if actor else (run.body, "")
    position = body.at(placement.offset, bone)
    if not attach:
        placement = placement._replace(offset=placement.offset.turned(body.yaw))
    follows: Carrier = "" if not attach else "actor" if actor else "bullet"
    _show(run, fx, life, position, placement, actor.name if actor else "", bone, follows)


def _show(
    run: TriggerRun,
    asset: str,
    life: float,
    position: Vec,
    placement: Placement,
    actor: str = "",
    bone: str = "",
    follows: Carrier = "",
) -> None:
    sim, instance = run.sim, run.instance
    sim.spend(4)
    sim.effects.add(
        Effect(
            *(sim.effects.next_key(), asset, position),
            life=life if life > 0 else instance.impact_duration,
            age=LinearClock(0, units(instance.data.effect_speed), sim.now),
            actor=actor,
            bone=bone,
            offset=placement.offset,
            follows=follows,
            angles=placement.angles,
            scale=placement.scale,
            instance=instance.serial,
        )
    )
    sim.emit(EffectSpawned(sim.time, actor or run.owner.name, asset, position))
