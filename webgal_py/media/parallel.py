"""Spreads one job's work over the processor's cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock, Semaphore
from typing import TypeVar

from webgal_py.media.loader import LOADER_THREADS, DaemonThreads

T = TypeVar("T")
R = TypeVar("R")
# More would mostly wait for the interpreter, each with a decoded file in memory.
_HELPERS = min(os.cpu_count() or 1, 6) - 1
# Enough for all that work at once, unless `one_core_free` holds some. One is always left.
_WORKERS = Semaphore(max(1, _HELPERS) + LOADER_THREADS)


@contextmanager
def one_core_free() -> Iterator[None]:
    """For a caller with long work of its own, which would else get only a share of a core."""
    with ExitStack() as held:
        for _ in range(LOADER_THREADS):
            held.enter_context(_WORKERS)
        yield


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
            with _WORKERS:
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
