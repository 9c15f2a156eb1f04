"""A stopwatch."""

import time
from collections.abc import Callable


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    result = work(*arguments)  # noqa: F841 - Held, so that freeing it is not timed.
    return (time.perf_counter() - start) * 1000
