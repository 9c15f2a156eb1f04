"""Movement."""

from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.geometry import EPSILON, ZERO, Vec, advanced, bounded
from webgal_py.skills.language.signature import NEXT_STEP, ArgNodes, Delay, Wake, trigger
from webgal_py.skills.language.syntax import CallNode, ValueNode
from webgal_py.skills.triggers.blocks import KEYFRAMES, Keyframe, on_curve, share

_PHASE = 7
_CURVE_USAGE = "curvemove(t, secs, vx, vy, vz, ax, ay, az, ...[, round])"


def can_move(run: TriggerRun) -> bool:
    return run.instance.bullet is not None or "fixedposition" not in run.owner.states


def move_to(run: TriggerRun, point: Vec) -> None:
    if can_move(run):
        run.body.place(point)


def travel(run: TriggerRun, total: Vec, yaw: float | None = None) -> None:
    """Add what `total` has gained since the last step, so that moves made at once add up."""
    memory = run.memory
    gone = Vec(memory["goneX"], memory["goneY"], memory["goneZ"])
    memory["goneX"], memory["goneY"], memory["goneZ"] = total
    if yaw is not None:
        gone, total = gone.turned(yaw), total.turned(yaw)
    move_to(run, Vec(*map(advanced, run.body.position, gone, total)))


def until_arrival(run: TriggerRun, passed: float) -> Wake | None:
    """For a move that has `passed` that share of the "dur" in its memory."""
    return Wake(run.start + run.memory["dur"], smooth=True) if passed < 1 else None


def _round_second(node: CallNode) -> ArgNodes:
    phases = list(node.arguments[1:])
    flag = phases.pop() if len(phases) % _PHASE == 1 else ValueNode(False, node.place)
    if not phases or len(phases) % _PHASE:
        message = "curvemove needs a start, and seven numbers for each phase"
        raise node.place.fault("bad-skill", message, f"write {_CURVE_USAGE}")
    return [node.arguments[0], flag, *phases]


@trigger(reshape=_round_second, usage=_CURVE_USAGE)
def curve_move(run: TriggerRun, t: Delay, round_: bool, *phases: float) -> Wake | None:
    """Moves in its own frame through one phase or more, each with its length in seconds, its
    velocity and its acceleration. With `round`, the forward part is stretched to end in front of
    the target.
    """
    memory, length = run.memory, sum([secs for secs in phases[::_PHASE] if secs > 0])
    if run.is_first:
        ahead, way = _along(phases, length).z, _approach(run, ZERO, round_)
        is_stretched = round_ and ahead > EPSILON
        memory["stretch"] = way.turned(-run.body.yaw).z / ahead if way and is_stretched else 1.0
    speed = run.instance.data.move_speed
    memory["ms"] = advanced(memory["ms"], memory["seen"] * speed, run.elapsed * speed)
    memory["seen"] = run.elapsed
    gone = _along(phases, memory["ms"] / 1000)
    travel(run, Vec(gone.x, gone.y, gone.z * memory["stretch"]), run.body.yaw)
    if (left := length * 1000 - EPSILON - memory["ms"]) <= 0:
        return None
    if run.instance.bullet:  # Its flight turns it, and so bends this path.
        return NEXT_STEP
    return Wake(run.start + run.elapsed + bounded(left / speed) if speed else None, smooth=True)


@trigger(KEYFRAMES)
def charge(
    run: TriggerRun,
    dur: float,
    v: float,
    mode: int,
    offset: Vec = ZERO,
    t: Delay = 0.0,
    round_: bool = False,
) -> Wake | None:
    """Runs at the target plus `offset`, whose z lies along the approach, or straight ahead if there
    is no target. Mode 0 keeps both `v` (m/s) and `dur`, 1 fits the speed to arrive, and 2 fits the
    time. A `dur` of 0 or less has the section's length added. Keyframes shape its progress.
    """
    if run.is_first:
        _plan(run, dur, v, mode, _approach(run, offset, round_))
    passed, keyframes = share(run.elapsed, run.memory["dur"]), run.options(Keyframe)
    travel(
        run, run.memory.vector("way").times(on_curve(keyframes, passed) if keyframes else passed)
    )
    return until_arrival(run, passed)


@trigger()
def jump(
    run: TriggerRun,
    dur: float,
    height: float,
    v: float,
    mode: int,
    offset: Vec = ZERO,
    t: Delay = 0.0,
    round_: bool = False,
) -> Wake | None:
    """A `charge` in an arc that peaks at `height`, and lands as high as it began."""
    if run.is_first:
        _plan(run, dur, v, mode, _approach(run, offset._replace(y=0.0), round_))
    passed, way = share(run.elapsed, run.memory["dur"]), run.memory.vector("way")
    travel(run, Vec(way.x * passed, 4 * height * passed * (1 - passed), way.z * passed))
    return until_arrival(run, passed)


@trigger()
def follow(run: TriggerRun, t: Delay, x: float, y: float, z: float, dur: float) -> Wake | None:
    """Stays at an offset in the target's frame."""
    if target := run.instance.target:
        move_to(run, target.body.at(Vec(x, y, z)))
    return NEXT_STEP if run.elapsed < dur else None


@trigger()
def enable_move_agent(run: TriggerRun, on: bool, t: Delay = 0.0) -> None:
    """While it is off, the script's moves of this figure wait; triggers still move it. Turning it
    on also puts the figure on the ground.
    """
    if run.instance.bullet is None:
        run.owner.can_walk = on
    if on:
        run.body.place(run.body.position._replace(y=0.0))


def _along(phases: tuple[float, ...], seconds: float) -> Vec:
    x = y = z = 0.0
    for index in range(0, len(phases), _PHASE):
        secs, vx, vy, vz, ax, ay, az = phases[index : index + _PHASE]
        s = max(0.0, min(seconds, secs))
        x, y, z = x + (vx + ax * s / 2) * s, y + (vy + ay * s / 2) * s, z + (vz + az * s / 2) * s
        seconds -= s
    return Vec(x, y, z)


def _approach(run: TriggerRun, offset: Vec, round_: bool) -> Vec | None:
    """The way from here to the target plus `offset`; None if there is no target."""
    body, target = run.body, run.instance.target
    if target is None:
        return None
    if round_:
        room = run.instance.row.distance + run.owner.record.radius + target.record.radius
        offset = offset._replace(z=offset.z - room)
    level = target.body.position.minus(body.position)._replace(y=0.0)
    return level.plus(offset.turned(level.yaw(body.yaw)))


def _plan(run: TriggerRun, dur: float, speed: float, mode: int, way: Vec | None) -> None:
    dur = max(0.0, dur if dur > 0 else dur + run.instance.length)
    if way is None or mode not in (1, 2):
        yaw = run.body.yaw if way is None else way.yaw(run.body.yaw)
        way = Vec(0.0, 0.0, speed * dur / 1000).turned(yaw)
    elif mode == 2 and speed > 0:
        dur = round(bounded(way.xz_length / speed * 1000), 3)
    run.memory["dur"] = dur
    run.memory.keep("way", way)
