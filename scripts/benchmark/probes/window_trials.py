"""Our trials in the real window. `renpy_game.py` has Ren'Py's."""

import os
import time
from collections import defaultdict
from itertools import pairwise

from benchmark import protocol
from benchmark.probes.pilot import Pilot, Steps

_EVERYONE = 4  # three characters and the background


def launch(pilot: Pilot) -> Steps:
    yield lambda: pilot.shows(_EVERYONE)
    return {"launch": [pilot.passed_at - float(os.environ["BENCH_STARTED"])]}


def moving(pilot: Pilot) -> Steps:
    yield from launch(pilot)
    pilot.lift_frame_cap()
    pilot.press("SPACE")
    yield protocol.READING
    first = len(pilot.frames)
    yield protocol.MOVING
    frames = pilot.frames[first:]
    return {"fps": [(len(frames) - 1) / (frames[-1] - frames[0])]}


def faces(pilot: Pilot) -> Steps:
    yield from launch(pilot)
    times = []
    for _ in range(protocol.FACE_CHANGES):
        yield protocol.READING
        start = _next_line(pilot)
        yield lambda: pilot.shows(_EVERYONE)
        times.append(1000 * (pilot.passed_at - start))
    return {"face": times}


def stranger(pilot: Pilot) -> Steps:
    yield lambda: pilot.shows(_EVERYONE - 1)
    pilot.press("SPACE")
    yield protocol.READING
    pilot.type("cy")
    yield protocol.READING
    first, start = len(pilot.frames), pilot.press("ENTER")
    yield lambda: pilot.shows(_EVERYONE)
    yield protocol.AFTERMATH
    longest = max(b - a for a, b in pairwise([start, *pilot.frames[first:]]))
    return {"stall": [1000 * longest], "arrival": [1000 * (pilot.passed_at - start)]}


def read(pilot: Pilot) -> Steps:
    """Not measured: it leaves the read marks that `long` needs."""
    yield from launch(pilot)
    pilot.shell.ui.change(skips_unread=True)
    pilot.press("N")
    yield lambda: pilot.screen.is_asking
    pilot.shell.ui.change(skips_unread=False)
    pilot.quit()
    return {}


def long(pilot: Pilot) -> Steps:
    yield from launch(pilot)
    yield protocol.READING
    start = pilot.press("N")
    yield lambda: pilot.screen.is_asking and pilot.shows(_EVERYONE)
    found = defaultdict(list, skip=[protocol.SKIPPED_LINES / (pilot.passed_at - start)])
    yield protocol.READING
    pilot.press("_1")
    for name, save in (("save", pilot.save_without_thumbnail), ("thumbnail", pilot.quick_save)):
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
            _next_line(pilot)
    return found


def _next_line(pilot: Pilot) -> float:
    before, start = pilot.shell.player.batch, pilot.press("SPACE")
    if pilot.shell.player.batch is before:
        raise RuntimeError("the key did not bring the next line")
    return start


TRIALS = {"still": launch} | {t.__name__: t for t in (launch, moving, faces, stranger, read, long)}
