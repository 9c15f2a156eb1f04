"""Runs inside Ren'Py. As a module, it stays out of the game's rollback and saves."""

import ctypes
import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

import renpy

from measure.benchmark import Samples, check_window, protocol

_frames: list[float] = []  # when each since the mark was finished
_marks: list[float] = []
_watchers: list[Callable[[], bool]] = []  # called after each frame, until they answer True
_found: Samples = defaultdict(list)


def attach() -> None:
    interface, finish = renpy.display.core.Interface, ctypes.CDLL("libGL.so.1").glFinish
    draw = interface.draw_screen

    def draw_and_look(*arguments: object) -> None:
        draw(*arguments)
        finish()
        _frames.append(time.monotonic())
        _watchers[:] = [watcher for watcher in _watchers if not watcher()]

    def give_up(short: str, full: str, file: str) -> None:
        print(full, file=sys.__stderr__, flush=True)
        os._exit(1)

    interface.draw_screen = draw_and_look
    renpy.config.exception_handler = give_up  # Or it would wait for a click on its error screen.


def mark() -> None:
    _frames.clear()
    _marks.append(time.monotonic())


def report() -> None:
    renderer = renpy.exports.get_renderer_info()["renderer"]
    if renderer != os.environ["RENPY_RENDERER"]:
        raise RuntimeError(f"Ren'Py fell back on its {renderer} renderer")
    check_window(tuple(renpy.exports.get_physical_size()))
    print("FINDINGS", json.dumps(_found), file=sys.__stdout__, flush=True)


def time_launch() -> None:
    def drawn() -> bool:
        _found["launch"].append(_frames[-1] - float(os.environ["BENCH_STARTED"]))
        report()
        return True

    _watchers.append(drawn)


def count_frames() -> None:
    frames = [frame for frame in _frames if frame > _marks[-1] + protocol.READING]
    _found["fps"].append((len(frames) - 1) / (frames[-1] - frames[0]))


def time_change(figure: str) -> None:
    _found[figure].append(1000 * (_frames[0] - _marks[-1]))


def time_stall() -> None:
    # It draws no frame until every picture in it is loaded.
    _found["arrival"].append(1000 * (_frames[0] - _marks[-1]))
    _found["stall"].append(1000 * max(b - a for a, b in pairwise([_marks[-1], *_frames])))


def start_skipping() -> None:
    def at_the_choice() -> bool:
        if renpy.exports.get_screen("choice") is None:
            return False
        _found["skip"].append(protocol.SKIPPED_LINES / (_frames[-1] - _marks[-1]))
        return True

    renpy.game.preferences.skip_unseen = True
    renpy.config.skipping, renpy.config.auto_choice_delay = "fast", protocol.READING
    _watchers.append(at_the_choice)
    mark()


def time_save(*, thumbnail: bool) -> None:
    before_thumbnail = time.monotonic()
    renpy.exports.take_screenshot()
    start = before_thumbnail if thumbnail else time.monotonic()
    renpy.exports.save("1-1")
    took, name = 1000 * (time.monotonic() - start), "thumbnail" if thumbnail else "save"
    _found[name].append(took)
    _found[f"{name}-frame"].append(took)  # It does all of it on that thread.
