"""The background loader. Only the frame thread calls it, and it never makes that thread wait."""

from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_THREADS = 2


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

    def __init__(self, count: int) -> None:
        self._count = count
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        for _ in range(count):
            Thread(target=self._work, name="loader", daemon=True).start()

    def submit(self, work: Callable[[], T], /) -> Future[T]:  # type: ignore[override]
        future: Future[T] = Future()
        self._queue.put((future, work))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        for _ in range(self._count):
            self._queue.put(None)

    def _work(self) -> None:
        while job := self._queue.get():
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

    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor or DaemonThreads(_THREADS)
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._claims: Counter[Hashable] = Counter()

    def request(self, key: Hashable, work: Callable[[], T]) -> Ticket[T]:
        if key not in self._jobs:
            self._jobs[key] = self._executor.submit(work)
        self._claims[key] += 1
        return Ticket(self._jobs[key], lambda: self._release(key))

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
