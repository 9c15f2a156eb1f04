"""Spreads one job's work over the processor's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from functools import cache
from threading import Lock
from typing import TypeVar

from webgal_py.media.loader import DaemonThreads

T = TypeVar("T")
R = TypeVar("R")
# More would mostly wait for the interpreter, each with a decoded file in memory.
_HELPERS = min(os.cpu_count() or 1, 6) - 1


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """The results in order. Each item is taken only when a thread is free for it.

    The calling thread works too, so it never waits for helpers that another job has.
    """
    numbered, lock = enumerate(items), Lock()
    results: dict[int, R] = {}

    def take() -> tuple[int, T] | None:
        with lock:
            return next(numbered, None)

    def work_on() -> None:
        for number, item in iter(take, None):
            results[number] = work(item)

    helpers = [_helpers().submit(work_on) for _ in range(_HELPERS)]
    try:
        work_on()
    finally:
        started = [helper for helper in helpers if not helper.cancel()]
        wait(started)
    for helper in started:
        helper.result()
    return [results.pop(number) for number in sorted(results)]


@cache
def _helpers() -> DaemonThreads:
    return DaemonThreads(_HELPERS)
