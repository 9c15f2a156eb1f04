"""Sound."""

from dataclasses import replace
from typing import NamedTuple

from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import SoundStarted, SoundStopped
from webgal_py.skills.geometry import ZERO, Vec
from webgal_py.skills.language.signature import (
    WITH_SECTION,
    AssetArg,
    Delay,
    NameArg,
    Wake,
    trigger,
)


class Group(NamedTuple):
    clips: tuple[str, ...]


class SoundPosition(NamedTuple):
    offset: Vec
    bone: str
    attach: bool


class Volume(NamedTuple):
    v: float = 1.0


def _group(*clips: AssetArg) -> Group:
    return Group(clips)


def _position(offset: Vec, attach: bool = False) -> SoundPosition:
    return SoundPosition(offset, "", attach)


def _bone(name: NameArg, attach: bool = False) -> SoundPosition:
    return SoundPosition(ZERO, name, attach)


@trigger({"audiogroup": _group, "position": _position, "bone": _bone, "volume": Volume})
def play_sound(
    run: TriggerRun, t: Delay, name: str, source: str, life: float, clip: AssetArg, need_hit: bool
) -> Wake | None:
    """Plays `clip`, or one picked at random from it and the `audiogroup`, on this instance's
    channel `name`; with an empty `source`, on the channel `default`. A new channel closes after
    `life`, unless that is 0. With `needHit`, it waits until the instance has sent a hit. The sound
    moves with its maker, unless `position` or `bone` is given without `attach`.
    """
    sim, instance = run.sim, run.instance
    if need_hit and not instance.data.has_hit:
        return WITH_SECTION
    grouped = (each for group in run.options(Group) for each in group.clips)
    clips = [each for each in (clip, *grouped) if each.strip()]
    if not clips:
        return None
    channels = _open_channels(run)
    name = name if source.strip() or name in channels else "default"
    closes = channels.setdefault(name, instance.steps + life if life > 0 else 0.0)
    instance.data = replace(instance.data, channels=tuple(channels.items()))
    spot = run.option(SoundPosition) or SoundPosition(ZERO, "", attach=True)
    sim.emit(
        SoundStarted(
            *(sim.time, run.owner.name, _channel(run, name)),
            asset=clips[int(sim.random() * len(clips))] if clips[1:] else clips[0],
            volume=max(0.0, min((run.option(Volume) or Volume()).v, 1.0)),
            position=run.body.at(spot.offset, spot.bone),
            follows="" if not spot.attach else "bullet" if instance.bullet else "actor",
            offset=spot.offset,
            life=closes - instance.steps if closes else None,
        )
    )
    return None


@trigger()
def stop_sound(run: TriggerRun, t: Delay, name: str) -> None:
    """Stops this instance's channel `name`."""
    channels = _open_channels(run)
    if channels.pop(name, None) is not None:
        run.instance.data = replace(run.instance.data, channels=tuple(channels.items()))
        run.sim.emit(SoundStopped(run.sim.time, run.owner.name, _channel(run, name)))


def _open_channels(run: TriggerRun) -> dict[str, float]:
    channels, age = run.instance.data.channels, run.instance.steps
    run.sim.spend(len(channels) // 8)
    return {name: closes for name, closes in channels if not closes or closes > age}


def _channel(run: TriggerRun, name: str) -> str:
    """Serials are used again, but never by two instances that began at the same time."""
    return f"{run.sim.time - run.instance.steps}.{run.instance.serial}.{name}"
