"""The background loader. Only the frame thread calls it, and it never makes that thread wait."""

from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Ticket(Generic[T]):
    """A claim on a job's result. Release it when the result is taken or no longer wanted."""

    future: Future[T]
    release: Callable[[], None]


def ready(result: T) -> Ticket[T]:
    future: Future[T] = Future()
    future.set_result(result)
    return Ticket(future, lambda: None)


class Loader:
    """Equal requests share one job; a job that nobody wants any more is dropped unstarted."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor or ThreadPoolExecutor(2, "loader")
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._claims: Counter[Hashable] = Counter()

    def request(self, key: Hashable, work: Callable[[], T]) -> Ticket[T]:
        if key not in self._jobs:
            self._jobs[key] = self._executor.submit(work)
        self._claims[key] += 1
        return Ticket(self._jobs[key], lambda: self._release(key))

    def close(self) -> None:
        """A job under way only fills the cache, so it is not waited for."""
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _release(self, key: Hashable) -> None:
        self._claims[key] -= 1
        if not self._claims[key]:
            del self._claims[key]
            self._jobs.pop(key).cancel()
