"""Our trials in the real window. `renpy_game.py` has Ren'Py's."""

import os
import resource
import time
from collections import defaultdict
from itertools import pairwise

from measure.benchmark import protocol
from measure.benchmark.probes.window_driver import Steps, WindowDriver

_EVERYONE = 4  # three characters and the background


def launch(driver: WindowDriver) -> Steps:
    yield lambda: driver.shows(_EVERYONE)
    return {"launch": [driver.passed_at - float(os.environ["BENCH_STARTED"])]}


def moving(driver: WindowDriver) -> Steps:
    yield from launch(driver)
    driver.lift_frame_cap()
    driver.press("SPACE")
    yield protocol.READING
    first = len(driver.frames)
    yield protocol.MOVING
    frames = driver.frames[first:]
    return {"fps": [(len(frames) - 1) / (frames[-1] - frames[0])]}


def faces(driver: WindowDriver) -> Steps:
    yield from launch(driver)
    times = []
    for _ in range(protocol.FACE_CHANGES):
        yield protocol.READING
        start = _next_line(driver)
        yield lambda: driver.shows(_EVERYONE)
        times.append(1000 * (driver.passed_at - start))
    return {"face": times}


def stranger(driver: WindowDriver) -> Steps:
    yield lambda: driver.shows(_EVERYONE - 1)
    driver.press("SPACE")
    yield protocol.READING
    driver.type("cy")
    yield protocol.READING
    first, start = len(driver.frames), driver.press("ENTER")
    yield lambda: driver.shows(_EVERYONE)
    yield protocol.AFTER_ARRIVAL
    longest = max(b - a for a, b in pairwise([start, *driver.frames[first:]]))
    return {"stall": [1000 * longest], "arrival": [1000 * (driver.passed_at - start)]}


def poses(driver: WindowDriver) -> Steps:
    yield lambda: driver.shows(_EVERYONE - 1)
    found = {}
    for number, pose in enumerate(protocol.POSES, 1):
        yield protocol.READING
        _next_line(driver)
        yield protocol.READING
        driver.type(pose)
        yield protocol.READING
        start = driver.press("ENTER")
        yield lambda: driver.shows(_EVERYONE)
        found[f"pose-{number}"] = [1000 * (driver.passed_at - start)]
    return found


def models(driver: WindowDriver) -> Steps:
    driver.stop_looking_ahead()
    yield lambda: driver.shows(2)
    yield protocol.READING
    first, start = len(driver.frames), _next_line(driver)
    yield lambda: driver.shows(3)
    yield protocol.AFTER_ARRIVAL
    longest = max(b - a for a, b in pairwise([start, *driver.frames[first:]]))
    found = {"stall": [1000 * longest], "arrival": [1000 * (driver.passed_at - start)]}
    yield protocol.READING
    poses, start = driver.count_poses(), time.monotonic()
    for _ in range(2):
        _next_line(driver)
        yield protocol.MOVING
    _, slower = (count for _, count in poses.most_common())
    return found | {"fps": [slower / (time.monotonic() - start)]}


def foreseen(driver: WindowDriver) -> Steps:
    driver.stop_looking_ahead()  # until the launch is over
    yield lambda: driver.shows(2)
    yield protocol.READING
    first = len(driver.frames) - 1
    yield from driver.look_ahead()
    start = _next_line(driver)
    yield lambda: driver.shows(3)
    yield protocol.AFTER_ARRIVAL
    longest = max(b - a for a, b in pairwise(driver.frames[first:]))
    return {"stall": [1000 * longest], "arrival": [1000 * (driver.passed_at - start)]}


def crowd(driver: WindowDriver) -> Steps:
    yield lambda: driver.shows(protocol.CROWD)  # all but one, and the background
    start, appeared = time.monotonic(), []
    driver.watch(lambda: driver.pictures > protocol.CROWD and appeared.append(time.monotonic()))
    for _ in range(protocol.CROWD_LINES):
        _next_line(driver)
        yield protocol.READING
    driver.redraw()
    yield lambda: driver.shows(protocol.CROWD + 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"newcomer": [1000 * (appeared[0] - start)], "peak": [peak]}


def read(driver: WindowDriver) -> Steps:
    """Not measured: it leaves the read marks that `long` needs."""
    yield from launch(driver)
    driver.shell.ui.change(skips_unread=True)
    driver.press("N")
    yield lambda: driver.screen.is_asking
    driver.shell.ui.change(skips_unread=False)
    driver.quit()
    return {}


def long(driver: WindowDriver) -> Steps:
    yield from launch(driver)
    yield protocol.READING
    start = driver.press("N")
    yield lambda: driver.screen.is_asking and driver.shows(_EVERYONE)
    found = defaultdict(list, skip=[protocol.SKIPPED_LINES / (driver.passed_at - start)])
    yield protocol.READING
    driver.press("_1")
    for name, save in (("save", driver.save_without_thumbnail), ("thumbnail", driver.quick_save)):
        for _ in range(protocol.SAVES):
            yield protocol.READING
            start = time.monotonic()
            job = save()
            found[f"{name}-frame"].append(1000 * (time.monotonic() - start))
            ends: list[float] = []
            job.add_done_callback(lambda _, ends=ends: ends.append(time.monotonic()))
            while not ends:
                yield 0.1
            job.result()
            found[name].append(1000 * (ends[0] - start))
            _next_line(driver)
    return found


def _next_line(driver: WindowDriver) -> float:
    before, start = driver.shell.player.batch, driver.press("SPACE")
    if driver.shell.player.batch is before:
        raise RuntimeError("the key did not bring the next line")
    return start


_NAMED = (launch, moving, faces, stranger, poses, crowd, models, foreseen, read, long)
TRIALS = {"still": launch} | {trial.__name__: trial for trial in _NAMED}
