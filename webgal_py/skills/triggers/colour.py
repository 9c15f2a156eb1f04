"""Colour."""

from dataclasses import replace

from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.geometry import Color
from webgal_py.skills.language.signature import Delay, Wake, trigger
from webgal_py.skills.state import LinearClock, TintState, units


@trigger(cleans_up=True)
def fade_color(
    run: TriggerRun,
    t: Delay,
    dur: float,
    path: str,
    shader: str,
    start: Color,
    change: Color,
    ms: float = 0.0,
) -> Wake | None:
    """Tints the layer `path`, else the whole figure, with `start` plus `change` for each second. It
    changes for `ms`, or with 0 for `dur`, and the last colour stays. `shader` only names a
    material of a 3D model, and may be empty.
    """
    return _fade(run, dur, ms, TintState(path.strip(), start, change, 0.0))


@trigger(cleans_up=True)
def replace_shader_and_fade_color(
    run: TriggerRun, t: Delay, dur: float, shader: str, start: Color, change: Color, ms: float = 0.0
) -> Wake | None:
    """A `fadecolor` of the whole figure that is undone after `dur`. It is drawn additively if
    `shader` contains "Add".
    """
    tint = TintState("", start, change, 0.0, additive="Add" in shader, temporary=True)
    return _fade(run, dur, ms, tint)


def _fade(run: TriggerRun, dur: float, ms: float, tint: TintState) -> Wake | None:
    instance, now = run.instance, run.sim.now
    if run.is_first:
        body = run.body
        run.sim.spend(len(body.tints))
        # Its place in the block would not do: a handler and a section may both be fading.
        run.memory["slot"] = max((old.slot for old in body.tints), default=0) + 1
        run.memory["onBullet"] = instance.bullet is not None
        others = (t for t in body.tints if tint.temporary or t.temporary or t.path != tint.path)
        new = replace(
            tint,
            limit=max(0.0, min(ms, dur) if ms > 0 else dur),
            clock=LinearClock(units(run.elapsed), instance.clock.rate, now),
            instance=instance.serial,
            slot=int(run.memory["slot"]),
        )
        body.tints = (*others, new)
    if run.elapsed < dur and not run.is_cut:
        return Wake(run.start + dur)
    body = run.body if run.memory["onBullet"] else run.owner.body
    mine = (instance.serial, run.memory["slot"])
    body.tints = tuple(
        replace(old, clock=old.clock.at_rate(0, now), instance=0, slot=0)
        if (old.instance, old.slot) == mine
        else old
        for old in body.tints
        if not (old.temporary and (old.instance, old.slot) == mine)
    )
    return None
