"""Movement."""

from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.geometry import SLACK, ZERO, Vec, bounded
from webgal_py.skills.language.signature import NEXT_STEP, Arguments, Start, Wake, trigger
from webgal_py.skills.language.syntax import CallNode, ValueNode
from webgal_py.skills.triggers.blocks import KEYFRAMES, Keyframe, on_curve, share

_PHASE = 7
_CURVE_USAGE = "curvemove(t, secs, vx, vy, vz, ax, ay, az, ...[, round])"


def can_move(act: TriggerRun) -> bool:
    return act.instance.bullet is not None or "fixedposition" not in act.owner.states


def move_to(act: TriggerRun, point: Vec) -> None:
    if can_move(act):
        act.body.place(point)


def travel(act: TriggerRun, total: Vec, yaw: float | None = None) -> None:
    """Add what `total` has gained since the last step, so that moves made at once add up."""
    memory, (x, y, z) = act.memory, total
    gained = Vec(x - memory["goneX"], y - memory["goneY"], z - memory["goneZ"])
    memory["goneX"], memory["goneY"], memory["goneZ"] = total
    move_to(act, act.body.position.plus(gained if yaw is None else gained.turned(yaw)))


def _round_second(node: CallNode) -> Arguments:
    phases = list(node.arguments[1:])
    flag = phases.pop() if len(phases) % _PHASE == 1 else ValueNode(False, node.place)
    if not phases or len(phases) % _PHASE:
        message = "curvemove needs a start, and seven numbers for each phase"
        raise node.place.fault("bad-skill", message, f"write {_CURVE_USAGE}")
    return [node.arguments[0], flag, *phases]


@trigger(reshape=_round_second, usage=_CURVE_USAGE)
def curve_move(act: TriggerRun, t: Start, round_: bool, *phases: float) -> Wake | None:
    """Moves in its own frame through one phase or more, each with its length in seconds, its
    velocity and its acceleration. With `round`, the forward part is stretched to end in front of
    the target.
    """
    memory, length = act.memory, sum([secs for secs in phases[::_PHASE] if secs > 0])
    if act.is_first:
        ahead, way = _along(phases, length).z, _approach(act, ZERO, round_)
        is_stretched = round_ and ahead > SLACK
        memory["stretch"] = way.turned(-act.body.yaw).z / ahead if way and is_stretched else 1.0
    memory["ms"] += memory.gain("seen", act.elapsed) * act.instance.notes.move_speed
    gone = _along(phases, memory["ms"] / 1000)
    travel(act, Vec(gone.x, gone.y, gone.z * memory["stretch"]), act.body.yaw)
    return None if memory["ms"] >= length * 1000 - SLACK else NEXT_STEP


@trigger(KEYFRAMES)
def charge(
    act: TriggerRun,
    dur: float,
    v: float,
    mode: int,
    offset: Vec = ZERO,
    t: Start = 0.0,
    round_: bool = False,
) -> Wake | None:
    """Runs at the target plus `offset`, whose z lies along the approach, or straight ahead if there
    is no target. Mode 0 keeps both `v` (m/s) and `dur`, 1 fits the speed to arrive, and 2 fits the
    time. A `dur` of 0 or less has the section's length added. Keyframes shape its progress.
    """
    if act.is_first:
        _plan(act, dur, v, mode, _approach(act, offset, round_))
    passed, keyframes = share(act.elapsed, act.memory["dur"]), act.options(Keyframe)
    travel(
        act, act.memory.vector("way").times(on_curve(keyframes, passed) if keyframes else passed)
    )
    return NEXT_STEP if passed < 1 else None


@trigger()
def jump(
    act: TriggerRun,
    dur: float,
    height: float,
    v: float,
    mode: int,
    offset: Vec = ZERO,
    t: Start = 0.0,
    round_: bool = False,
) -> Wake | None:
    """A `charge` in an arc that peaks at `height`, and lands as high as it began."""
    if act.is_first:
        _plan(act, dur, v, mode, _approach(act, offset._replace(y=0.0), round_))
    passed, way = share(act.elapsed, act.memory["dur"]), act.memory.vector("way")
    travel(act, Vec(way.x * passed, 4 * height * passed * (1 - passed), way.z * passed))
    return NEXT_STEP if passed < 1 else None


@trigger()
def follow(act: TriggerRun, t: Start, x: float, y: float, z: float, dur: float) -> Wake | None:
    """Stays at an offset in the target's frame."""
    if target := act.instance.target:
        move_to(act, target.body.at(Vec(x, y, z)))
    return NEXT_STEP if act.elapsed < dur else None


@trigger()
def enable_move_agent(act: TriggerRun, on: bool, t: Start = 0.0) -> None:
    """While it is off, the script's moves of this figure wait; triggers still move it. Turning it
    on also puts the figure on the ground.
    """
    if act.instance.bullet is None:
        act.owner.walks = on
    if on:
        act.body.place(act.body.position._replace(y=0.0))


def _along(phases: tuple[float, ...], seconds: float) -> Vec:
    x = y = z = 0.0
    for index in range(0, len(phases), _PHASE):
        secs, vx, vy, vz, ax, ay, az = phases[index : index + _PHASE]
        s = max(0.0, min(seconds, secs))
        x, y, z = x + (vx + ax * s / 2) * s, y + (vy + ay * s / 2) * s, z + (vz + az * s / 2) * s
        seconds -= s
    return Vec(x, y, z)


def _approach(act: TriggerRun, offset: Vec, round_: bool) -> Vec | None:
    """The way from here to the target plus `offset`; None if there is no target."""
    body, target = act.body, act.instance.target
    if target is None:
        return None
    if round_:
        room = act.instance.row.distance + act.owner.record.radius + target.record.radius
        offset = offset._replace(z=offset.z - room)
    level = target.body.position.minus(body.position)._replace(y=0.0)
    return level.plus(offset.turned(level.yaw(body.yaw)))


def _plan(act: TriggerRun, dur: float, speed: float, mode: int, way: Vec | None) -> None:
    dur = max(0.0, dur if dur > 0 else dur + act.instance.length)
    if way is None or mode not in (1, 2):
        yaw = act.body.yaw if way is None else way.yaw(act.body.yaw)
        way = Vec(0.0, 0.0, speed * dur / 1000).turned(yaw)
    elif mode == 2 and speed > 0:
        dur = round(bounded(way.reach / speed * 1000), 3)
    act.memory["dur"] = dur
    act.memory.keep("way", way)
