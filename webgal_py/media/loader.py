"""The background loader. Only the frame thread calls it, and it never makes that thread wait."""

from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import count
from queue import PriorityQueue
from threading import Thread
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_Job = tuple[Future[Any], Callable[[], Any]]
LOADER_THREADS = 2


@dataclass(frozen=True, slots=True)
class Ticket(Generic[T]):
    """A claim on a job's result. Release it when the result is taken or no longer wanted."""

    future: Future[T]
    release: Callable[[], None]


def ready(result: T) -> Ticket[T]:
    future: Future[T] = Future()
    future.set_result(result)
    return Ticket(future, lambda: None)


class DaemonThreads(Executor):
    """Python waits at exit for a ThreadPoolExecutor's jobs, even one stuck on a slow disk."""

    def __init__(self, threads: int) -> None:
        self._threads, self._turns = threads, count()
        self._queue: PriorityQueue[tuple[bool, int, _Job | None]] = PriorityQueue()
        for _ in range(threads):
            Thread(target=self._work, name="loader", daemon=True).start()

    def submit(self, work: Callable[[], T], /, is_urgent: bool = False) -> Future[T]:  # type: ignore[override]
        future: Future[T] = Future()
        self._queue.put((not is_urgent, next(self._turns), (future, work)))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        for _ in range(self._threads):
            self._queue.put((True, next(self._turns), None))

    def _work(self) -> None:
        while job := self._queue.get()[-1]:
            _run(*job)
            del job  # An idle thread must not keep its last picture alive.


def _run(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


class Loader:
    """Equal requests share one job; a job that nobody wants any more is dropped unstarted."""

    def __init__(self, executor: DaemonThreads | None = None) -> None:
        self._executor = executor or DaemonThreads(LOADER_THREADS)
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._claims: Counter[Hashable] = Counter()

    def request(
        self, key: Hashable, work: Callable[[], T], *, is_urgent: bool = False
    ) -> Ticket[T]:
        """An urgent job starts before all others that wait."""
        if key not in self._jobs:
            self._jobs[key] = self._executor.submit(work, is_urgent)
        self._claims[key] += 1
        return Ticket(self._jobs[key], lambda: self._release(key))

    def is_wanted(self, key: Hashable) -> bool:
        """A long job may ask this, on its own thread."""
        return key in self._jobs

    def close(self) -> None:
        """A job under way only fills the cache, so it is not waited for."""
        for job in self._jobs.values():
            job.cancel()
        self._executor.shutdown(wait=False)

    def _release(self, key: Hashable) -> None:
        self._claims[key] -= 1
        if not self._claims[key]:
            del self._claims[key]
            self._jobs.pop(key).cancel()
