"""The one byte budget that templates, decoded parts and finished pictures share."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from webgal_py.project import limits

K = TypeVar("K")
T = TypeVar("T")
# An object that a value keeps alive, and its size.
Allocation = tuple[object, int]


class ByteCache:
    """Least recently used goes first. An object that several values share is counted once."""

    def __init__(self, budget: int = limits.CACHE_BYTES) -> None:
        self.budget = budget
        self.used = 0
        self._entries: OrderedDict[Hashable, tuple[object, tuple[Allocation, ...]]] = OrderedDict()
        self._holders: Counter[int] = Counter()
        self._lock = threading.Lock()
        self._makers: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def get(self, key: Hashable, kind: type[T]) -> T | None:
        with self._lock:
            value, _ = self._entries.get(key, (None, ()))
            if not isinstance(value, kind):
                return None
            self._entries.move_to_end(key)
            return value

    def put(self, key: Hashable, value: object, allocations: Iterable[Allocation]) -> None:
        held = tuple(allocations)
        with self._lock:
            self._drop(key)
            if sum(size for _, size in held) > self.budget:
                return
            self._entries[key] = (value, held)
            for owner, size in held:
                self._holders[id(owner)] += 1
                if self._holders[id(owner)] == 1:
                    self.used += size
            while self.used > self.budget:
                self._drop(next(iter(self._entries)))

    def entries(self, key_kind: type[K], kind: type[T]) -> list[tuple[K, T]]:
        with self._lock:
            pairs = ((key, value) for key, (value, _) in self._entries.items())
            return [(k, v) for k, v in pairs if isinstance(k, key_kind) and isinstance(v, kind)]

    def forget(self, is_stale: Callable[[Hashable], bool]) -> None:
        """Drop the values under the keys that `is_stale` picks."""
        with self._lock:
            for key in [key for key in self._entries if is_stale(key)]:
                self._drop(key)

    def clear(self) -> None:
        self.forget(lambda key: True)

    @contextmanager
    def making(self, key: Hashable) -> Iterator[None]:
        """Hold off other threads that are about to make the same value."""
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        with maker:
            yield

    def _drop(self, key: Hashable) -> None:
        _, held = self._entries.pop(key, (None, ()))
        for owner, size in held:
            self._holders[id(owner)] -= 1
            if not self._holders[id(owner)]:
                del self._holders[id(owner)]
                self.used -= size
